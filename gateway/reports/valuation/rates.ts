// Each currency's rate at the end of a day, from the best evidence that there is.
import { DAY_MS, HOUR_MS, isWeekend } from '#shared/calendar/date';
import { rollTo } from '#shared/calendar/value-date';
import { endOfTradeDate, tradeDateAt } from '#shared/calendar/zone';
import { CURRENCIES } from '#shared/money/currency';
import { midOf, type Market } from '#shared/money/market';
import { Decimal } from '#shared/money/money';
import { baseOf, pairOf, rateDecimals, type Pair } from '#shared/money/pair';
import type { ClosingMarket, ClosingRate, Evidence } from '#shared/reports/valuation';
import { crossOfMids, type StoredMid } from '../../modules/market/pricing/index.js';
import { fixingTimeOf, referenceRateOf, type ReferenceDay } from '../../modules/market/rate-sources/index.js';

/** The last moment before this at which the market was open: Friday's close, in a weekend. */
function lastOpenMs(moment: Date): number {
  const day = tradeDateAt(moment);
  return isWeekend(day)
    ? endOfTradeDate(rollTo((date) => !isWeekend(date), day, -1)).getTime()
    : moment.getTime();
}

type Rates = ClosingMarket['rates'];

export interface Sources {
  readonly endsAt: Date;
  readonly now: Date;
  readonly live: Rates;
  /** The last that were stored before the end, for the pairs that have ticks of their own. */
  readonly candles: ReadonlyMap<Pair, StoredMid>;
  readonly reference: ReferenceDay | undefined;
  readonly dayBefore: Rates;
  /** What a closing kept of its own moment, before days had closing markets. */
  readonly closing: { readonly mids: Readonly<Record<Pair, string>>; readonly createdAt: Date } | undefined;
}

export function rateOf(
  pair: Pair,
  mid: Decimal | string | number,
  evidence: Evidence,
  atMs: number,
): ClosingRate {
  const at = new Date(atMs).toISOString();
  return { currencyPair: pair, mid: Decimal(mid).toFixed(rateDecimals(pair) + 1), evidence, at };
}

function perCurrency(base: string, find: (pair: Pair, currency: string) => ClosingRate | undefined): Rates {
  return Object.fromEntries(
    CURRENCIES.flatMap((currency) => {
      const found = currency === base ? undefined : find(pairOf(currency, base), currency);
      return found ? [[currency, found]] : [];
    }),
  );
}

export const liveRates = (base: string, market: Market): Rates =>
  perCurrency(base, (pair) => {
    const price = market.priceOf(pair);
    return price && rateOf(pair, midOf(price), price.isReference ? 'reference' : 'live', price.atMs);
  });

/** The latest that is known from before the end, and failing that the earliest from after it. */
export function closingRates(base: string, sources: Sources): Rates {
  const { endsAt, now, live, candles, reference, dayBefore, closing } = sources;
  const endMs = endsAt.getTime();
  const timeOf = ({ at }: ClosingRate) => Date.parse(at);
  const [isPrompt, lastHourMs] = [now.getTime() - endMs < DAY_MS, lastOpenMs(endsAt) - HOUR_MS];
  // A day's fixing may come just after the tenant's midnight. It gives way to any price of the last hour.
  const fixedMs = reference && Math.min(fixingTimeOf(reference).getTime(), endMs - HOUR_MS);

  return perCurrency(base, (pair, currency) => {
    const candle = candles.get(pair) ?? crossOfMids(pair, (leg) => candles.get(leg), 'before');
    const [daily, kept] = [reference && referenceRateOf(reference, pair), closing?.mids[pair]];
    const known = [
      live[currency],
      candle && rateOf(pair, candle.mid, 'candle', candle.minuteMs),
      daily && fixedMs ? rateOf(pair, daily, 'reference', fixedMs) : undefined,
      dayBefore[currency],
      kept && closing ? rateOf(pair, kept, 'later', closing.createdAt.getTime()) : undefined,
    ]
      .filter((each) => each !== undefined)
      .sort((one, other) => timeOf(one) - timeOf(other));

    const best = known.findLast((each) => timeOf(each) < endMs);
    if (!best) return known[0] && { ...known[0], evidence: 'later' };
    if (best.evidence === 'reference' || best.evidence === 'given') return best;
    return { ...best, evidence: isPrompt && timeOf(best) >= lastHourMs ? 'close' : 'candle' };
  });
}

/** Units of the base currency for one of this, or undefined if it has no rate. */
export function unitWorthOf(market: ClosingMarket, currency: string): Decimal | undefined {
  if (currency === market.currencyCode) return Decimal(1);
  const rate = market.rates[currency];
  return rate && (baseOf(rate.currencyPair) === currency ? Decimal(rate.mid) : Decimal(1).div(rate.mid));
}
