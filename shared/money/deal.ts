import { addMargin, convert, roundRate, sideOf, type Rate, type Side } from './exchange.js';
import { amountOf, Decimal, money, type Money } from './money.js';
import type { Pair } from './pair.js';
import type { Tick } from './market.js';

/** What a quote, an order and a conversion have in common, from the client's side. */
export interface Deal {
  readonly pair: Pair;
  readonly fixedSide: Side;
  readonly sellCurrency: string;
  readonly sellMinor: bigint;
  readonly buyCurrency: string;
  readonly buyMinor: bigint;
  readonly rate: string;
}

export function dealOf({
  pair,
  fixedSide,
  sellCurrency,
  sellMinor,
  buyCurrency,
  buyMinor,
  rate,
}: Deal): Deal {
  return { pair, fixedSide, sellCurrency, sellMinor, buyCurrency, buyMinor, rate };
}

export const soldIn = (deal: Deal): Money => money(deal.sellCurrency, deal.sellMinor);
export const boughtIn = (deal: Deal): Money => money(deal.buyCurrency, deal.buyMinor);
export const fixedIn = (deal: Deal): Money => (deal.fixedSide === 'sell' ? soldIn(deal) : boughtIn(deal));
export const directionOf = (deal: Deal): Side => sideOf(deal.pair, deal.sellCurrency);

/** The side of a price on which a client who trades this way deals. */
export function rateOn(price: Omit<Tick, 'atMs'>, side: Side): Rate {
  return { pair: price.pair, value: side === 'sell' ? price.bid : price.ask };
}

/**
 * The cost with the margin added. A negative margin gives away at most half of the market's own spread, so that a
 * client's bid never exceeds its ask.
 */
export function clientRateOf(
  cost: Rate,
  side: Side,
  marginPercent: string,
  spot: Pick<Tick, 'bid' | 'ask'>,
): Rate {
  const rate = addMargin(cost, side, marginPercent);
  if (!marginPercent.startsWith('-')) return rate;
  const halfSpread = Decimal(spot.ask).minus(spot.bid).div(2);
  if (Decimal(rate.value).minus(cost.value).abs().lte(halfSpread)) return rate;
  const mid = side === 'sell' ? halfSpread.plus(cost.value) : halfSpread.neg().plus(cost.value);
  return { pair: cost.pair, value: roundRate(cost.pair, mid, side === 'sell' ? 'down' : 'up') };
}

/** What the house keeps, in the currency that was not fixed. It is negative for a deal done through the market. */
export function spreadOf(deal: Deal, costRate: string): Money {
  const atCost = convert(fixedIn(deal), { pair: deal.pair, value: costRate }, 'nearest');
  return money(
    atCost.currency,
    deal.fixedSide === 'sell' ? atCost.minor - deal.buyMinor : deal.sellMinor - atCost.minor,
  );
}

export function presentSides(deal: Deal) {
  return {
    currencyPair: deal.pair,
    fixedSide: deal.fixedSide,
    sellCurrencyCode: deal.sellCurrency,
    sellAmount: amountOf(soldIn(deal)),
    buyCurrencyCode: deal.buyCurrency,
    buyAmount: amountOf(boughtIn(deal)),
  };
}
