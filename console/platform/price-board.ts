import { Subject } from 'rxjs';
import type { Pair } from '#shared/money/pair';
import type { Market, Price } from '#shared/money/market';

/** The latest prices. They change far too often for Redux, so the rates epic writes them here. */
export class PriceBoard implements Market {
  readonly changed$ = new Subject<ReadonlySet<Pair>>();

  private readonly prices = new Map<Pair, Price>();

  priceOf(pair: Pair): Price | undefined {
    return this.prices.get(pair);
  }

  post(prices: readonly Price[]): void {
    for (const price of prices) this.prices.set(price.pair, price);
    this.changed$.next(new Set(prices.map((price) => price.pair)));
  }

  /** Marks as stale every price that is no longer being followed. */
  keepLive(pairs: readonly Pair[]): void {
    const dropped = [...this.prices.values()].filter((price) => !price.stale && !pairs.includes(price.pair));
    if (dropped.length > 0) this.post(dropped.map((price) => ({ ...price, stale: true })));
  }
}
