import { distinctUntilChanged, EMPTY, map, switchMap, type Observable } from 'rxjs';
import type { RootState } from '../state/root';

/** Runs a stream for each sign-in, and ends it with the sign-in. One that awaits an authenticator has no socket. */
export function whileSignedIn<Value>(
  state$: Observable<RootState>,
  start: () => Observable<Value>,
): Observable<Value> {
  return state$.pipe(
    map(({ session }) => (session.profile?.mustEnrol ? undefined : session.profile?.id)),
    distinctUntilChanged(),
    switchMap((userId) => (userId === undefined ? EMPTY : start())),
  );
}
