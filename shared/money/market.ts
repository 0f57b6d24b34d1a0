import { decimalsOf } from './currency.js';
import { Decimal, money, quotientOf, type Money } from './money.js';
import { baseOf, pairOf, type Pair } from './pair.js';

/** What the market charges the house. */
export interface Tick {
  readonly pair: Pair;
  readonly bid: string;
  readonly ask: string;
  readonly atMs: number;
  /** The name of the source that sent it, or of each that had a part in it. */
  readonly source?: string;
}

/** What a source sends. */
export interface SourceTick extends Tick {
  /** A repeat says that the last price still stands, and so confirms nothing. A withdrawal says that it does not. */
  readonly kind?: 'repeat' | 'withdrawal';
}

export interface Price extends Tick {
  /** A stale price may be shown and used for valuation, but never dealt on. */
  readonly stale: boolean;
  /** A daily reference rate, standing in for a pair that has no newer price. It is always stale. */
  readonly isReference?: true;
}

export interface Market {
  priceOf(pair: Pair): Price | undefined;
}

export const STALE_AFTER_MS = 10_000;

export function midOf(tick: Pick<Tick, 'bid' | 'ask'>): Decimal {
  return Decimal(tick.bid).plus(tick.ask).div(2);
}

const fractions = new WeakMap<Price, readonly [bigint, bigint]>();

/** The mid as one whole number over another. Dividing those is many times quicker than dividing decimals. */
export function midFractionOf(price: Price): readonly [over: bigint, under: bigint] {
  let fraction = fractions.get(price);
  if (!fraction) {
    const [whole = '', decimals = ''] = midOf(price).toFixed().split('.');
    fraction = [BigInt(whole + decimals), 10n ** BigInt(decimals.length)];
    fractions.set(price, fraction);
  }
  return fraction;
}

/** An amount's worth in another currency at the mid, or undefined when that pair has never been priced. */
export function valueIn(currency: string, amount: Money, market: Market): Money | undefined {
  if (amount.currency === currency) return amount;
  const price = market.priceOf(pairOf(amount.currency, currency));
  if (!price) return undefined;
  const [over, under] = midFractionOf(price);
  const [times, by] = baseOf(price.pair) === amount.currency ? [over, under] : [under, over];
  const unitOf = (each: string) => BigInt(10 ** decimalsOf(each));
  return money(currency, quotientOf(amount.minor * times * unitOf(currency), by * unitOf(amount.currency)));
}
