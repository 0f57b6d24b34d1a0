import { money, parseMoney, type Money } from '#shared/money/money';
import type { Pair } from '#shared/money/pair';
import type { MarginPosition } from '#shared/modules/dealing/margin/contract';
import type { Market } from '#shared/money/market';
import { amountOrNull, isStale, rateThatLoses, spotLegsOf, worthOf } from './holdings.js';

/** A deal as its `spotLegsOf`. */
export interface SpotDeal {
  readonly currencyPair: Pair;
  readonly legs: readonly Money[];
}

/** The gateway and the console mark by these same sums. `allowedMinor` is the maximum loss and the collateral together. */
export function marksOf(
  deals: readonly SpotDeal[],
  allowedMinor: bigint | undefined,
  market: Market,
  currency: string,
) {
  const [legs, pairs] = [[] as Money[], new Set<Pair>()];
  for (const deal of deals) {
    legs.push(...deal.legs);
    pairs.add(deal.currencyPair);
  }
  const result = worthOf(legs, market, currency);
  const headroom =
    result && allowedMinor !== undefined ? money(currency, result.minor + allowedMinor) : undefined;
  const callRates = [...pairs].map((currencyPair) => ({
    currencyPair,
    rate: headroom ? rateThatLoses(headroom, currencyPair, legs, market) : null,
  }));

  return {
    /** Negative for a loss. Null while a price is missing. */
    result: amountOrNull(result),
    /** How much more may be lost before a call. Negative when a call is due. */
    headroom: amountOrNull(headroom),
    stale: isStale(callRates, market, currency),
    callRates,
  };
}

/** A client's open deals at the market. */
export function markToMarket(position: MarginPosition, market: Market) {
  const { currencyCode: currency, maxLoss, collateral } = position;
  const minorOf = (amount: string) => parseMoney(amount, currency).minor;
  const deals = position.deals.map((deal) => ({ ...deal, legs: spotLegsOf(deal) }));
  return {
    ...position,
    ...marksOf(
      deals,
      maxLoss === null ? undefined : minorOf(maxLoss) + minorOf(collateral),
      market,
      currency,
    ),
    deals: deals.map(({ legs, ...deal }) => ({
      ...deal,
      result: amountOrNull(worthOf(legs, market, currency)),
    })),
  };
}

export type MarkedPosition = ReturnType<typeof markToMarket>;

/** The loss as a share of the maximum plus the collateral. It is only for display, so floats will do. */
export function allowanceUsedPercent({
  result,
  maxLoss,
  collateral,
}: Pick<MarkedPosition, 'result' | 'maxLoss' | 'collateral'>): number {
  return Math.round((100 * Math.max(0, -Number(result))) / Math.max(1, Number(maxLoss) + Number(collateral)));
}
