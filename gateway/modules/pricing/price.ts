import { addMargin, exchange, sideOf, type Rate } from '#shared/money/exchange';
import { Decimal, exceedsCapacity, parseMoney } from '#shared/money/money';
import { pairOf, type Pair } from '#shared/money/pair';
import { fixedCurrencyOf, pricingRefusals, type DealRequest } from '#shared/pricing/contract';
import { directionOf, rateOn, type Deal } from '#shared/pricing/deal';
import type { Market, Price } from '#shared/pricing/market';

export interface PricedDeal extends Deal {
  readonly costRate: string;
  readonly marginPercent: string;
}

export function knownPrice(market: Market, pair: Pair): Price {
  const price = market.priceOf(pair);
  if (!price) throw pricingRefusals.unsupportedPair({ pair });
  return price;
}

export function livePrice(market: Market, pair: Pair): Price {
  const price = knownPrice(market, pair);
  if (price.stale) throw pricingRefusals.rateUnavailable({ pair });
  return price;
}

export function dealAt(request: DealRequest, rate: Rate): Deal {
  const { sell, buy } = exchange(
    parseMoney(request.amount, fixedCurrencyOf(request)),
    request.fixedSide,
    rate,
  );
  if (buy.minor === 0n) throw pricingRefusals.amountTooSmall();
  if (exceedsCapacity(sell) || exceedsCapacity(buy)) throw pricingRefusals.amountTooLarge();
  return {
    pair: rate.pair,
    rate: rate.value,
    fixedSide: request.fixedSide,
    sellCurrency: sell.currency,
    sellMinor: sell.minor,
    buyCurrency: buy.currency,
    buyMinor: buy.minor,
  };
}

export function priceDeal(market: Market, request: DealRequest, marginPercent: string): PricedDeal {
  const pair = pairOf(request.sellCurrencyCode, request.buyCurrencyCode);
  const side = sideOf(pair, request.sellCurrencyCode);
  const cost = rateOn(livePrice(market, pair), side);
  return { ...dealAt(request, addMargin(cost, side, marginPercent)), costRate: cost.value, marginPercent };
}

/** A quote is honoured until the market has moved against the house by more than its margin plus the tolerance. */
export function requireMarketNear(market: Market, deal: PricedDeal, tolerancePercent: string): void {
  const side = directionOf(deal);
  const change = Decimal(rateOn(livePrice(market, deal.pair), side).value)
    .div(deal.costRate)
    .minus(1);
  const againstHousePercent = change.times(side === 'sell' ? -100 : 100);
  if (againstHousePercent.gt(Decimal(deal.marginPercent).plus(tolerancePercent)))
    throw pricingRefusals.marketMoved();
}
