import { useCallback, useMemo } from 'react';
import {
  combineLatest,
  defer,
  distinctUntilChanged,
  filter,
  map,
  shareReplay,
  switchMap,
  timer,
  type Observable,
} from 'rxjs';
import { MAX_WINDOW_ROWS, type RowOf } from '#shared/contract/feed';
import { datedPositionsFeed, getForwardFactors } from '#shared/modules/dealing/hedging/contract';
import { foldFrames } from '#streams/live/follow';
import { liveExposure, valuationPairs, type Exposure, type Position } from '#streams/risk/exposure';
import { useServices, useTenant } from '#console/platform/hooks/context';
import { useFollow } from '#console/platform/hooks/use-feed';
import { useWithMarket } from '#console/platform/hooks/use-prices';

const FACTORS_EVERY_MS = 60_000;
const shared = <Value>() => shareReplay<Value>({ bufferSize: 1, refCount: true });

/** The house's book, revalued at each trade and each tick. Forward factors move only with the curves and the date. */
export function useExposure(): Observable<Exposure> {
  const { api } = useServices();
  const currency = useTenant().baseCurrencyCode;
  const follow = useFollow();

  const positions$ = useMemo(() => {
    const read$ = defer(() => api.call(getForwardFactors, {}));
    const rows$ = read$.pipe(
      switchMap(({ tradeDate: from }) =>
        follow<RowOf<typeof datedPositionsFeed>>({
          feed: datedPositionsFeed.name,
          filter: { from, limit: MAX_WINDOW_ROWS },
        }),
      ),
      foldFrames(),
      shared(),
    );
    const factors$ = rows$.pipe(
      map((rows) => rows.length),
      distinctUntilChanged(),
      switchMap(() => timer(0, FACTORS_EVERY_MS)),
      switchMap(() => read$),
    );
    return combineLatest([rows$, factors$]).pipe(
      // A new forward date waits for its factor, or its points would flash up as profit.
      filter(([rows, { tradeDate, factors }]) =>
        rows.every(({ id, valueDate }) => id in factors || (valueDate ?? '') < tradeDate),
      ),
      map(([rows, { factors }]): readonly Position[] =>
        rows.map((row) => ({ ...row, forwardFactor: factors[row.id] })),
      ),
    );
  }, [api, follow]);

  const pairsOf = useCallback(
    (positions: readonly Position[]) => valuationPairs(positions, currency),
    [currency],
  );
  const priced$ = useWithMarket(positions$, pairsOf);
  return useMemo(() => priced$.pipe(liveExposure(currency), shared()), [priced$, currency]);
}
