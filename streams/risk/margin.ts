import { money, parseMoney } from '#shared/money/money';
import type { MarginPosition } from '#shared/modules/dealing/margin/contract';
import type { Market } from '#shared/money/market';
import { amountOrNull, isStale, rateThatLoses, spotLegsOf, worthOf } from './holdings.js';

/** A client's open deals at the market. The gateway calls for margin by the same sums as the console shows. */
export function markToMarket(position: MarginPosition, market: Market) {
  const { currencyCode: currency, deals, maxLoss, collateral } = position;
  const minorOf = (amount: string) => parseMoney(amount, currency).minor;
  const result = worthOf(deals.flatMap(spotLegsOf), market, currency);
  const headroom =
    result && maxLoss !== null
      ? money(currency, result.minor + minorOf(maxLoss) + minorOf(collateral))
      : undefined;

  return {
    ...position,
    /** Negative for a loss. Null while a price is missing. */
    result: amountOrNull(result),
    /** How much more may be lost before a call. Negative when a call is due. */
    headroom: amountOrNull(headroom),
    stale: isStale(deals, market, currency),
    deals: deals.map((deal) => ({
      ...deal,
      result: amountOrNull(worthOf(spotLegsOf(deal), market, currency)),
    })),
    callRates: [...new Set(deals.map((deal) => deal.currencyPair))].map((currencyPair) => ({
      currencyPair,
      rate: headroom ? rateThatLoses(headroom, currencyPair, deals, market) : null,
    })),
  };
}

export type MarkedPosition = ReturnType<typeof markToMarket>;

/** The loss as a share of the maximum plus the collateral. It is only for display, so floats will do. */
export function allowanceUsedPercent({ result, maxLoss, collateral }: MarkedPosition): number {
  return Math.round((100 * Math.max(0, -Number(result))) / Math.max(1, Number(maxLoss) + Number(collateral)));
}
