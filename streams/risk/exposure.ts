import { map, type OperatorFunction } from 'rxjs';
import type { RowOf } from '#shared/contract/feed';
import { amountOf, money, parseMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf, pairOf, type Pair } from '#shared/money/pair';
import { valueIn, type Market } from '#shared/pricing/market';
import type { positionsFeed } from '#shared/treasury/contract';

export type Position = RowOf<typeof positionsFeed>;

/** Values are in the reporting currency, and null while a price is missing. */
export interface PairExposure extends Position {
  readonly tradingProfit: string | null;
  readonly salesProfit: string | null;
  readonly totalProfit: string | null;
  readonly stale: boolean;
}

export interface CurrencyExposure {
  readonly id: string;
  readonly amount: string;
  readonly value: string | null;
}

export interface Exposure {
  readonly pairs: readonly PairExposure[];
  readonly currencies: readonly CurrencyExposure[];
  readonly tradingProfit: string | null;
  readonly salesProfit: string | null;
  readonly totalProfit: string | null;
}

const legs = ({ currencyPair, baseAmount, counterAmount }: Position) => [
  parseMoney(baseAmount, baseOf(currencyPair)),
  parseMoney(counterAmount, counterOf(currencyPair)),
];

const spreads = ({ currencyPair, baseSpread, counterSpread }: Position) => [
  parseMoney(baseSpread, baseOf(currencyPair)),
  parseMoney(counterSpread, counterOf(currencyPair)),
];

/** The pairs whose prices are needed to value these positions. */
export function valuationPairs(positions: readonly Position[], reportingCurrency: string): Pair[] {
  const currencies = new Set(positions.flatMap(legs).map((leg) => leg.currency));
  currencies.delete(reportingCurrency);
  return [...currencies].map((currency) => pairOf(currency, reportingCurrency));
}

/**
 * Profit is what both legs are worth together at the mid. Long AUD 100,000 against USD 65,000, with AUDUSD at
 * 0.66, is AUD 100,000 - 65,000 / 0.66 = AUD 1,515.15.
 */
export function valueExposure(
  positions: readonly Position[],
  market: Market,
  reportingCurrency: string,
): Exposure {
  function worth(amounts: readonly Money[]): string | null {
    let minor = 0n;
    for (const amount of amounts) {
      const value = valueIn(reportingCurrency, amount, market);
      if (!value) return null;
      minor += value.minor;
    }
    return amountOf(money(reportingCurrency, minor));
  }

  const profitOf = (some: readonly Position[]) => ({
    tradingProfit: worth(some.flatMap(legs)),
    salesProfit: worth(some.flatMap(spreads)),
    totalProfit: worth([...some.flatMap(legs), ...some.flatMap(spreads)]),
  });

  const net = new Map<string, bigint>();
  for (const leg of positions.flatMap(legs)) net.set(leg.currency, (net.get(leg.currency) ?? 0n) + leg.minor);

  return {
    ...profitOf(positions),
    pairs: positions.map((position) => ({
      ...position,
      ...profitOf([position]),
      stale: valuationPairs([position], reportingCurrency).some(
        (pair) => market.priceOf(pair)?.stale ?? true,
      ),
    })),
    currencies: [...net].map(([currency, minor]) => ({
      id: currency,
      amount: amountOf(money(currency, minor)),
      value: worth([money(currency, minor)]),
    })),
  };
}

/** Revalues whenever a position or a price changes. */
export function liveExposure(
  reportingCurrency: string,
): OperatorFunction<[readonly Position[], Market], Exposure> {
  return map(([positions, market]) => valueExposure(positions, market, reportingCurrency));
}
