import type { Action } from '@reduxjs/toolkit';
import {
  catchError,
  distinctUntilChanged,
  EMPTY,
  filter,
  ignoreElements,
  map,
  mergeMap,
  startWith,
  takeUntil,
  tap,
  timer,
  type Observable,
} from 'rxjs';
import type { Frame } from '#shared/contract/feed';
import { foldFrames, followFeed } from '#streams/live/follow';
import { problemOf } from '../api';
import { asLoaded, LOADING, RETRY_AFTER_MS } from '../loaded';
import type { AppEpic } from '../services';
import { counted, countOpened, feedClosed, feedOpened, type FeedRequest } from '../state/live';
import type { Transport } from '../transport';

export function follow(transport: Transport, request: FeedRequest): Observable<Frame> {
  return followFeed(transport.connected$, (cursor) => transport.frames({ ...request, cursor }));
}

function untilClosed<Value>(action$: Observable<Action>, key: string) {
  return takeUntil<Value>(
    action$.pipe(filter((action) => feedClosed.match(action) && action.payload === key)),
  );
}

/** Serves every screen's feeds. Rows go straight to the screen that asked, and never into Redux. */
export const feedEpic: AppEpic = (action$, _, { transport, feedEvents$ }) =>
  action$.pipe(
    filter(feedOpened.match),
    mergeMap(({ payload: request }) =>
      follow(transport, request).pipe(
        tap((frame) => feedEvents$.next({ key: request.key, frame })),
        catchError((error: unknown) => {
          feedEvents$.next({ key: request.key, problem: problemOf(error) });
          return EMPTY;
        }),
        untilClosed(action$, request.key),
      ),
    ),
    ignoreElements(),
  );

/** Keeps the menu's counts live. */
export const countEpic: AppEpic = (action$, _, { transport, retries$, scheduler }) =>
  action$.pipe(
    filter(countOpened.match),
    mergeMap(({ payload: request }) =>
      follow(transport, request).pipe(
        foldFrames(),
        map((rows) => rows.length),
        distinctUntilChanged(),
        asLoaded(retries$, timer(RETRY_AFTER_MS, scheduler)),
        startWith(LOADING),
        map((count) => counted({ key: request.key, count })),
        untilClosed(action$, request.key),
      ),
    ),
  );
