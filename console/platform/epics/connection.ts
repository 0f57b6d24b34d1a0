import { defer, exhaustMap, finalize, map, merge, retry, switchMap, tap, timer } from 'rxjs';
import { getProfile } from '#shared/modules/parties/identity/contract';
import type { AppEpic } from '../services';
import { connectionChanged } from '../state/live';
import { profileChanged } from '../state/session';
import { whileSignedIn } from './signed-in';

const RECONNECT_AFTER_MS = 1000;

/**
 * Keeps the socket open for as long as the user is signed in. When the server dismisses it, reading the profile
 * tells why: a sign-in that has ended is refused, and a changed role brings its new permissions.
 */
export const connectionEpic: AppEpic = (_, state$, { api, transport, scheduler, retries$ }) =>
  whileSignedIn(state$, () => {
    transport.connect();
    const profile$ = defer(() => api.call(getProfile, {})).pipe(
      retry({ delay: () => timer(3 * RECONNECT_AFTER_MS, scheduler) }),
    );
    const readmitted$ = transport.dismissed$.pipe(
      exhaustMap(() => timer(RECONNECT_AFTER_MS, scheduler).pipe(switchMap(() => profile$))),
      tap(() => transport.connect()),
      map((profile) => profileChanged(profile)),
    );
    return merge(
      transport.connected$.pipe(
        tap((connected) => connected && retries$.next()),
        map((connected) => connectionChanged(connected)),
      ),
      readmitted$,
    ).pipe(finalize(() => transport.disconnect()));
  });
