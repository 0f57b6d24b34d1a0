import { useMemo } from 'react';
import { useDispatch } from 'react-redux';
import { NEVER, Observable } from 'rxjs';
import type { Audience } from '#shared/access/permissions';
import type { Feed, FilterOf, Frame, RowOf } from '#shared/contract/feed';
import { foldFrames } from '#streams/live/follow';
import { ApiError } from '../api';
import { feedClosed, feedOpened } from '../state/live';
import { useServices } from './context';
import { useObservable, useStable, type Loaded } from './use-observable';

let opened = 0;

/** The feed's frames. Subscribing asks the feed epic to follow it. A null filter follows nothing. */
export function useFrames<F extends Feed, For extends Audience = 'client'>(
  feed: F,
  filter: FilterOf<F> | null,
): Observable<Frame<RowOf<F, For>>> {
  const dispatch = useDispatch();
  const { feedEvents$ } = useServices();
  const stableFilter = useStable(filter as Record<string, unknown> | null);

  return useMemo(() => {
    if (stableFilter === null) return NEVER;
    return new Observable<Frame<RowOf<F, For>>>((subscriber) => {
      const key = String(++opened);
      const events = feedEvents$.subscribe((event) => {
        if (event.key !== key) return;
        if ('frame' in event) subscriber.next(event.frame as Frame<RowOf<F, For>>);
        else subscriber.error(new ApiError(event.problem));
      });
      dispatch(feedOpened({ key, feed: feed.name, filter: stableFilter }));
      return () => {
        events.unsubscribe();
        dispatch(feedClosed(key));
      };
    });
  }, [dispatch, feedEvents$, feed.name, stableFilter]);
}

/** The feed's rows as React state, for short lists. A grid takes the frames instead. */
export function useRows<F extends Feed, For extends Audience = 'client'>(
  feed: F,
  filter: FilterOf<F> | null,
): Loaded<readonly RowOf<F, For>[]> {
  const frames$ = useFrames<F, For>(feed, filter);
  return useObservable(useMemo(() => frames$.pipe(foldFrames()), [frames$]));
}
