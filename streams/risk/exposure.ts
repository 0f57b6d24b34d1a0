import { map, type OperatorFunction } from 'rxjs';
import type { RowOf } from '#shared/contract/feed';
import { amountOf, money, parseMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { Market } from '#shared/money/market';
import type { positionsFeed } from '#shared/modules/dealing/hedging/contract';
import { amountOrNull, isStale, legsOf, spotLegsOf, worthOf, type Holding } from './holdings.js';

export { valuationPairs } from './holdings.js';

/** A pair's whole position, or one value date's part of it. */
export type Position = RowOf<typeof positionsFeed> & Holding & { readonly valueDate?: string | null };

/** In the reporting currency, and null while a price is missing. */
interface Profit {
  readonly tradingProfit: string | null;
  readonly salesProfit: string | null;
  readonly totalProfit: string | null;
}

export interface PairExposure extends Position, Profit {
  readonly stale: boolean;
}

export interface CurrencyExposure {
  readonly id: string;
  readonly amount: string;
  readonly value: string | null;
}

export interface Exposure extends Profit {
  readonly pairs: readonly PairExposure[];
  /** The positions as they were given, each valued. */
  readonly dates: readonly PairExposure[];
  readonly currencies: readonly CurrencyExposure[];
}

const spreadsOf = ({ currencyPair, baseSpread, counterSpread }: Position) => [
  parseMoney(baseSpread, baseOf(currencyPair)),
  parseMoney(counterSpread, counterOf(currencyPair)),
];

function totalOf(currencyPair: string, parts: readonly Position[]): Position {
  const sum = (key: (keyof Position & `${'base' | 'counter'}${string}`) | 'optionDelta', currency: string) =>
    amountOf(
      money(
        currency,
        parts.reduce((total, part) => total + parseMoney(part[key] ?? '0', currency).minor, 0n),
      ),
    );
  return {
    id: currencyPair,
    currencyPair,
    deals: parts.reduce((total, part) => total + part.deals, 0),
    baseAmount: sum('baseAmount', baseOf(currencyPair)),
    optionDelta: sum('optionDelta', baseOf(currencyPair)),
    baseSpread: sum('baseSpread', baseOf(currencyPair)),
    counterAmount: sum('counterAmount', counterOf(currencyPair)),
    counterSpread: sum('counterSpread', counterOf(currencyPair)),
  };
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
  const worth = (amounts: readonly Money[]) => amountOrNull(worthOf(amounts, market, reportingCurrency));
  const worthsOf = (legsIn: (position: Position) => Money[]) =>
    new Map(positions.map((position) => [position, worthOf(legsIn(position), market, reportingCurrency)]));
  const [tradingOf, salesOf] = [worthsOf(spotLegsOf), worthsOf(spreadsOf)];
  const total = (parts: readonly (Money | undefined)[]) =>
    parts.every((part) => part !== undefined) ? worth(parts) : null;
  function profitOf(some: readonly Position[]): Profit {
    const [trading, sales] = [some.map((each) => tradingOf.get(each)), some.map((each) => salesOf.get(each))];
    return {
      tradingProfit: total(trading),
      salesProfit: total(sales),
      totalProfit: total([...trading, ...sales]),
    };
  }
  const valued = (position: Position, parts: readonly Position[]) => ({
    ...position,
    ...profitOf(parts),
    stale: isStale(parts, market, reportingCurrency),
  });

  const net = new Map<string, bigint>();
  for (const leg of positions.flatMap(legsOf))
    net.set(leg.currency, (net.get(leg.currency) ?? 0n) + leg.minor);

  return {
    ...profitOf(positions),
    dates: positions.map((position) => valued(position, [position])),
    pairs: [...new Set(positions.map((position) => position.currencyPair))].map((pair) => {
      const parts = positions.filter((position) => position.currencyPair === pair);
      return valued(totalOf(pair, parts), parts);
    }),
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
