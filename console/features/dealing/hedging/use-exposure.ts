import { useCallback, useMemo } from 'react';
import {
  combineLatest,
  defer,
  distinctUntilChanged,
  filter,
  map,
  retry,
  shareReplay,
  switchMap,
  timer,
  type Observable,
} from 'rxjs';
import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import { datedPositionsFeed, getForwardFactors } from '#shared/modules/dealing/hedging/contract';
import { foldFrames } from '#streams/live/follow';
import { liveExposure, valuationPairs, type Exposure, type Position } from '#streams/risk/exposure';
import { useServices, useTenant } from '#console/platform/hooks/context';
import { useFrames } from '#console/platform/hooks/use-feed';
import { useWithMarket } from '#console/platform/hooks/use-prices';
import { useQuery } from '#console/platform/hooks/use-query';

const FACTORS_EVERY_MS = 60_000;
const RETRY_AFTER_MS = 2000;
const shared = <Value>() => shareReplay<Value>({ bufferSize: 1, refCount: true });

/** The house's book, revalued at each trade and each tick. Forward factors move only with the curves and the date. */
export function useExposure(): Observable<Exposure> {
  const { api } = useServices();
  const currency = useTenant().baseCurrencyCode;
  const from = useQuery(getForwardFactors, {}).value?.tradeDate;
  const frames$ = useFrames(datedPositionsFeed, from ? { from, limit: MAX_WINDOW_ROWS } : null);

  const positions$ = useMemo(() => {
    const rows$ = frames$.pipe(foldFrames(), shared());
    const factors$ = rows$.pipe(
      map((rows) => rows.length),
      distinctUntilChanged(),
      switchMap(() => timer(0, FACTORS_EVERY_MS)),
      switchMap(() => defer(() => api.call(getForwardFactors, {})).pipe(retry({ delay: RETRY_AFTER_MS }))),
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
  }, [api, frames$]);

  const pairsOf = useCallback(
    (positions: readonly Position[]) => valuationPairs(positions, currency),
    [currency],
  );
  const priced$ = useWithMarket(positions$, pairsOf);
  return useMemo(() => priced$.pipe(liveExposure(currency), shared()), [priced$, currency]);
}
