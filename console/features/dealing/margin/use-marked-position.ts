import { useMemo } from 'react';
import { exhaustMap, map, merge, startWith, switchMap, timer, type Observable } from 'rxjs';
import {
  getMarginPosition,
  marginCallsFeed,
  type MarginPosition,
} from '#shared/modules/dealing/margin/contract';
import { valuationPairs } from '#streams/risk/holdings';
import { markToMarket, type MarkedPosition } from '#streams/risk/margin';
import { useServices } from '#console/platform/hooks/context';
import { useFrames } from '#console/platform/hooks/use-feed';
import { useWithMarket } from '#console/platform/hooks/use-prices';

const RELOAD_EVERY_MS = 5000;

const pairsOf = ({ deals, currencyCode }: MarginPosition) => valuationPairs(deals, currencyCode);

/** The client's own. Each tick revalues it, while its deals are reloaded. Only a change abandons a slow answer. */
export function useMarkedPosition(): Observable<MarkedPosition> {
  const { api, outcomes$ } = useServices();
  const calls$ = useFrames(marginCallsFeed, { status: ['open', 'met'] });
  const position$ = useMemo(() => {
    const polled$ = timer(0, RELOAD_EVERY_MS).pipe(exhaustMap(() => api.call(getMarginPosition, {})));
    return merge(calls$, outcomes$).pipe(
      startWith(null),
      switchMap(() => polled$),
    );
  }, [api, calls$, outcomes$]);
  const priced$ = useWithMarket(position$, pairsOf);
  return useMemo(() => priced$.pipe(map(([position, market]) => markToMarket(position, market))), [priced$]);
}
