import { useCallback, useContext, useMemo } from 'react';
import { useDispatch } from 'react-redux';
import { NEVER, Observable } from 'rxjs';
import type { Audience } from '#shared/access/permissions';
import type { Feed, FilterOf, Frame, Row, RowOf } from '#shared/contract/feed';
import { foldFrames } from '#streams/live/follow';
import { ApiError } from '../api';
import { RETRY_AFTER_MS, type Loaded } from '../loaded';
import { feedClosed, feedOpened, type FeedRequest } from '../state/live';
import { useServices, VisitedTenant } from './context';
import { useLoaded } from './use-loaded';
import { useStable } from './use-observable';

let opened = 0;

/** Returns a function that streams a feed's frames. Subscribing asks the feed epic to follow it. */
export function useFollow(): <R extends Row>(request: Omit<FeedRequest, 'key'>) => Observable<Frame<R>> {
  const dispatch = useDispatch();
  const { feedEvents$ } = useServices();
  return useCallback(
    <R extends Row>(request: Omit<FeedRequest, 'key'>) =>
      new Observable<Frame<R>>((subscriber) => {
        const key = String(++opened);
        const events = feedEvents$.subscribe((event) => {
          if (event.key !== key) return;
          if ('frame' in event) subscriber.next(event.frame as Frame<R>);
          else subscriber.error(new ApiError(event.problem));
        });
        dispatch(feedOpened({ ...request, key }));
        return () => {
          events.unsubscribe();
          dispatch(feedClosed(key));
        };
      }),
    [dispatch, feedEvents$],
  );
}

/** The feed's frames. A null filter follows nothing. */
export function useFrames<F extends Feed, For extends Audience = 'client'>(
  feed: F,
  filter: FilterOf<F> | null,
): Observable<Frame<RowOf<F, For>>> {
  const follow = useFollow();
  const crossTenantId = useContext(VisitedTenant);
  const stableFilter = useStable(filter as Record<string, unknown> | null);
  return useMemo(
    () =>
      stableFilter === null
        ? NEVER
        : follow<RowOf<F, For>>({ feed: feed.name, filter: stableFilter, crossTenantId }),
    [follow, feed.name, stableFilter, crossTenantId],
  );
}

/** The feed's rows as React state, for short lists. A grid takes the frames instead. */
export function useRows<F extends Feed, For extends Audience = 'client'>(
  feed: F,
  filter: FilterOf<F> | null,
): Loaded<readonly RowOf<F, For>[]> {
  const frames$ = useFrames<F, For>(feed, filter);
  const rows$ = useMemo(() => frames$.pipe(foldFrames()), [frames$]);
  return useLoaded(filter === null ? null : rows$, { retryAfterMs: RETRY_AFTER_MS });
}
