import { amountOf, Decimal, money, parseMoney, roundMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf, pairOf, rateDecimals, type Pair } from '#shared/money/pair';
import { midFractionOf, valueIn, type Market, type Price } from '#shared/money/market';

/** What someone gets (or, negative, gives) of each currency of a pair on one date. */
export interface Holding {
  readonly currencyPair: Pair;
  readonly baseAmount: string;
  readonly counterAmount: string;
  /** The forward rate for its date divided by spot. It does not move with spot, so ticks alone revalue a holding. */
  readonly forwardFactor?: string;
}

export function legsOf({ currencyPair, baseAmount, counterAmount }: Holding): [base: Money, counter: Money] {
  return [parseMoney(baseAmount, baseOf(currencyPair)), parseMoney(counterAmount, counterOf(currencyPair))];
}

/** The legs that are worth at spot what the holding is worth at its forward rate. */
export function spotLegsOf(holding: Holding): Money[] {
  const { currencyPair, baseAmount, counterAmount, forwardFactor = '1' } = holding;
  return [
    roundMoney(Decimal(baseAmount).times(forwardFactor), baseOf(currencyPair), 'nearest'),
    parseMoney(counterAmount, counterOf(currencyPair)),
  ];
}

type InPair = Pick<Holding, 'currencyPair'>;

/** The pairs whose prices are needed to value these holdings. */
export function valuationPairs(holdings: readonly InPair[], reportingCurrency: string): Pair[] {
  const currencies = new Set(
    holdings.flatMap(({ currencyPair }) => [baseOf(currencyPair), counterOf(currencyPair)]),
  );
  currencies.delete(reportingCurrency);
  return [...currencies].map((currency) => pairOf(currency, reportingCurrency));
}

export function isStale(holdings: readonly InPair[], market: Market, reportingCurrency: string): boolean {
  return valuationPairs(holdings, reportingCurrency).some((pair) => market.priceOf(pair)?.stale ?? true);
}

/** At the mid, or undefined while a price is missing. */
export function worthOf(amounts: readonly Money[], market: Market, currency: string): Money | undefined {
  let minor = 0n;
  for (const amount of amounts) {
    if (amount.minor === 0n) continue;
    const value = valueIn(currency, amount, market);
    if (!value) return undefined;
    minor += value.minor;
  }
  return money(currency, minor);
}

export const amountOrNull = (value: Money | undefined) => (value ? amountOf(value) : null);

/** Each price stays as it was first asked for, so that long sums agree with one another and work out each cross once. */
export function heldStill(market: Market): Market {
  const prices = new Map<Pair, Price | undefined>();
  return {
    priceOf(pair) {
      if (!prices.has(pair)) prices.set(pair, market.priceOf(pair));
      return prices.get(pair);
    },
  };
}

/** The market after each named currency has gained that percentage against all the others. */
export function shocked(market: Market, percents: Readonly<Record<string, string>>): Market {
  const level = (currency: string) => Decimal(percents[currency] ?? 0).plus(100);
  return {
    priceOf(pair) {
      const price = market.priceOf(pair);
      const move = (rate: string) =>
        level(baseOf(pair))
          .times(rate)
          .div(level(counterOf(pair)))
          .toFixed(12);
      return price && { ...price, bid: move(price.bid), ask: move(price.ask) };
    },
  };
}

/**
 * The pair's spot rate at which these legs would have lost `cushion` more, if only its foreign currency moved.
 * Short USD worth AUD 1,000,000 at AUDUSD 0.65, with a cushion of AUD 50,000: USD must gain 5%, so 0.65 / 1.05.
 * Null when no rate would do it.
 */
export function rateThatLoses(
  cushion: Money,
  pair: Pair,
  spotLegs: readonly Money[],
  market: Market,
): string | null {
  const moving = baseOf(pair) === cushion.currency ? counterOf(pair) : baseOf(pair);
  const exposed = spotLegs.filter((leg) => leg.currency === moving);
  const [exposure, price] = [worthOf(exposed, market, cushion.currency), market.priceOf(pair)];
  if (!price || !exposure || exposure.minor === 0n) return null;
  const sign = exposure.minor < 0n ? -1n : 1n;
  const [now, then] = [sign * exposure.minor, sign * (exposure.minor - cushion.minor)];
  if (then <= 0n) return null;
  const [[over, under], decimals] = [midFractionOf(price), rateDecimals(pair)];
  const [top, bottom] = moving === baseOf(pair) ? [over * then, under * now] : [over * now, under * then];
  const halfUp = (2n * top * 10n ** BigInt(decimals) + bottom) / (2n * bottom);
  const digits = String(halfUp).padStart(decimals + 1, '0');
  return `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}
