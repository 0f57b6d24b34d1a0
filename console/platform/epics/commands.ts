import { catchError, defer, filter, map, merge, mergeMap, of, share, takeUntil, tap, timer } from 'rxjs';
import { problemOf } from '../api';
import type { AppEpic } from '../services';
import { commandRequested, commandSettled, commandSlow, type CommandOutcome } from '../state/commands';
import { toastShown } from '../state/display';

const SLOW_AFTER_MS = 3000;

/** Serves every screen's commands. */
export const commandEpic: AppEpic = (action$, _, { api, outcomes$, scheduler }) =>
  action$.pipe(
    filter(commandRequested.match),
    mergeMap(({ payload: { id, endpoint, input, done } }) => {
      const settled$ = defer(() => api.call(endpoint, input as never, id)).pipe(
        map((reply): CommandOutcome => ({ id, reply })),
        catchError((error: unknown) => of<CommandOutcome>({ id, problem: problemOf(error) })),
        tap((outcome) => outcomes$.next(outcome)),
        mergeMap((outcome) => [
          commandSettled(id),
          ...(done && 'reply' in outcome ? [toastShown({ text: done, tone: 'success' })] : []),
        ]),
        share(),
      );
      return merge(
        settled$,
        timer(SLOW_AFTER_MS, scheduler).pipe(
          map(() => commandSlow(id)),
          takeUntil(settled$),
        ),
      );
    }),
  );
