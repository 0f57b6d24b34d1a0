import { useMemo } from 'react';
import { map, merge, switchMap, timer, type Observable } from 'rxjs';
import {
  getMarginPosition,
  listMarginPositions,
  marginCallsFeed,
  type MarginPosition,
} from '#shared/modules/dealing/margin/contract';
import { valuationPairs } from '#streams/risk/holdings';
import { markToMarket, type MarkedPosition } from '#streams/risk/margin';
import { useServices } from '#console/platform/hooks/context';
import { useFrames } from '#console/platform/hooks/use-feed';
import { useWithMarket } from '#console/platform/hooks/use-prices';

const RELOAD_EVERY_MS = 5000;

const pairsOf = (positions: readonly MarginPosition[]) =>
  positions.flatMap(({ deals, currencyCode }) => valuationPairs(deals, currencyCode));

/** Every client's for staff, and its own for a client. Each tick revalues them, while the deals themselves are reloaded. */
export function useMarkedPositions(): Observable<MarkedPosition[]> {
  const { api, app, outcomes$ } = useServices();
  const calls$ = useFrames(marginCallsFeed, { status: ['open', 'met'] });
  const positions$ = useMemo(() => {
    const load = async (): Promise<readonly MarginPosition[]> =>
      app === 'staff' ? api.call(listMarginPositions, {}) : [await api.call(getMarginPosition, {})];
    return merge(calls$, outcomes$, timer(RELOAD_EVERY_MS, RELOAD_EVERY_MS)).pipe(switchMap(() => load()));
  }, [api, app, calls$, outcomes$]);
  const priced$ = useWithMarket(positions$, pairsOf);
  return useMemo(
    () =>
      priced$.pipe(map(([positions, market]) => positions.map((position) => markToMarket(position, market)))),
    [priced$],
  );
}
