import { exchange, type Rate } from '#shared/money/exchange';
import { exceedsCapacity, parseMoney } from '#shared/money/money';
import type { Pair } from '#shared/money/pair';
import { fixedCurrencyOf, pricingRefusals, type DealRequest } from '#shared/modules/market/pricing/contract';
import type { Deal } from '#shared/money/deal';
import type { Market, Price } from '#shared/money/market';

export interface PricedDeal extends Deal {
  readonly costRate: string;
  readonly marginPercent: string;
}

export function knownPrice(market: Market, pair: Pair): Price {
  const price = market.priceOf(pair);
  if (!price || price.isReference) throw pricingRefusals.unsupportedPair({ pair });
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
