import Big from 'big.js';
import { amountOf, Decimal, roundMoney, type Money } from './money.js';
import { baseOf, counterOf, rateDecimals, type Pair } from './pair.js';

export interface Rate {
  readonly pair: Pair;
  /** Units of the counter currency for one unit of the base. */
  readonly value: string;
}

/** What the client does with the pair's base currency. A seller deals on the bid and a buyer on the ask. */
export type Side = 'buy' | 'sell';

export function sideOf(pair: Pair, sellCurrency: string): Side {
  return baseOf(pair) === sellCurrency ? 'sell' : 'buy';
}

export function roundRate(pair: Pair, value: Decimal, rounding: 'down' | 'up'): string {
  return value.toFixed(rateDecimals(pair), rounding === 'down' ? Big.roundDown : Big.roundUp);
}

function marginFactor(side: Side, marginPercent: string): Decimal {
  const margin = Decimal(marginPercent).div(100);
  return side === 'sell' ? Decimal(1).minus(margin) : margin.plus(1);
}

/** Moves a cost rate against the client: with 0.5%, a bid of 0.65000 becomes 0.64675. */
export function addMargin(cost: Rate, side: Side, marginPercent: string): Rate {
  const value = marginFactor(side, marginPercent).times(cost.value);
  return { pair: cost.pair, value: roundRate(cost.pair, value, side === 'sell' ? 'down' : 'up') };
}

/** The nearest market rate that still gives the client this rate after the margin. */
export function removeMargin(client: Rate, side: Side, marginPercent: string): Rate {
  const value = Decimal(client.value).div(marginFactor(side, marginPercent));
  return { pair: client.pair, value: roundRate(client.pair, value, side === 'sell' ? 'up' : 'down') };
}

export function convert(amount: Money, rate: Rate, rounding: 'down' | 'up' | 'nearest'): Money {
  const value = Decimal(amountOf(amount));
  if (amount.currency === baseOf(rate.pair))
    return roundMoney(value.times(rate.value), counterOf(rate.pair), rounding);
  if (amount.currency === counterOf(rate.pair))
    return roundMoney(value.div(rate.value), baseOf(rate.pair), rounding);
  throw new RangeError(`${rate.pair} cannot convert ${amount.currency}`);
}

/**
 * Both sides of a deal from its exact side. The other is rounded once, against the client: rounding to
 * nearest would let a one-cent round trip print money.
 */
export function exchange(fixed: Money, fixedSide: Side, rate: Rate): { sell: Money; buy: Money } {
  return fixedSide === 'sell'
    ? { sell: fixed, buy: convert(fixed, rate, 'down') }
    : { sell: convert(fixed, rate, 'up'), buy: fixed };
}

export const isOffBy = (percent: number | string, rate: string, market: string) =>
  Decimal(rate).div(market).minus(1).abs().times(100).gt(percent);
