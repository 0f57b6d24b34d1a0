import {
  debounceTime,
  filter,
  groupBy,
  map,
  merge,
  mergeMap,
  type MonoTypeOperatorFunction,
  type SchedulerLike,
} from 'rxjs';
import { STALE_AFTER_MS, type Price } from '#shared/money/market';

/** Repeats a pair's last price, marked stale, once that pair has been silent for too long. */
export function markStale(
  scheduler: SchedulerLike,
  staleAfterMs = STALE_AFTER_MS,
): MonoTypeOperatorFunction<Price> {
  return (prices$) =>
    prices$.pipe(
      groupBy((price) => price.pair),
      mergeMap((pair$) =>
        merge(
          pair$,
          pair$.pipe(
            debounceTime(staleAfterMs, scheduler),
            filter((price) => !price.stale),
            map((price) => ({ ...price, stale: true })),
          ),
        ),
      ),
    );
}
