// A market for each day's end. Once it is stored, its rates never change.
import { sql } from 'kysely';
import { addDays, daysFrom, type CalendarDate } from '#shared/calendar/date';
import { momentIn } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { pairOf } from '#shared/money/pair';
import { bookRefusals } from '#shared/reports/books';
import type { Period } from '#shared/reports/period';
import { valuationRefusals, type ClosingMarket, type giveClosingRate } from '#shared/reports/valuation';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { workAhead } from '#gateway/platform/time/rewind';
import { volatilities } from '../../modules/dealing/options/index.js';
import { calendarOf, closesBefore, curves } from '../../modules/market/pricing/index.js';
import { referenceDays } from '../../modules/market/rate-sources/index.js';
import { closingMids, holdBooks, lastEndedDay, requireOpenDay } from '../../modules/money/ledger/index.js';
import { tenantOf, todayOf } from '../../modules/parties/tenants/index.js';
import { closingRates, liveRates, rateOf } from './rates.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    closingMarkets: TableOf<{ day: CalendarDate; endsAt: Date; market: ClosingMarket }, 'market'>;
  }
}

/** No run of holidays puts a spot date further off. */
const SPOT_WITHIN_DAYS = 16;

export const marketsAhead = workAhead.answer((now) => [
  sql`delete from closing_markets where ends_at > ${now}`,
]);

async function storedMarkets({ tx }: ReadContext, { from, to }: Period) {
  const rows = await tx
    .selectFrom('closingMarkets')
    .select('market')
    .where((where) => where.between('day', from, to))
    .execute();
  return new Map(rows.map(({ market }) => [market.day, market]));
}

/** Gives the function that lists the holidays which could move a spot date from one of these days. */
async function holidaysAfter(context: ReadContext, { from, to }: Period) {
  const { isHoliday } = await calendarOf(context);
  const dates = daysFrom(from, addDays(to, SPOT_WITHIN_DAYS));
  const known = new Map<string, CalendarDate[]>();
  return (day: CalendarDate, currencies: readonly string[]) => {
    const last = addDays(day, SPOT_WITHIN_DAYS);
    const near = currencies.map((currency): [string, CalendarDate[]] => {
      const all = known.get(currency) ?? dates.filter((date) => isHoliday(currency, date));
      known.set(currency, all);
      return [currency, all.filter((date) => date >= day && date <= last)];
    });
    return Object.fromEntries(near.filter(([, holidays]) => holidays.length > 0));
  };
}

/** Adds the days that are not among the markets, which hold the day before each if it has one. */
async function workOut(
  context: ReadContext,
  markets: Map<CalendarDate, ClosingMarket>,
  days: CalendarDate[],
) {
  const [[from], to] = [days, days.at(-1)];
  if (!from || !to) return;
  const { now } = context;
  const { timeZone, baseCurrency } = await tenantOf(context);
  const ends = days.map((day) => momentIn(timeZone, addDays(day, 1), '00:00'));
  const [candlesAt, referenceOn] = [
    await closesBefore(context, ends),
    await referenceDays(context.tx, from, to),
  ];
  const [curvesAt, volatilitiesAt] = [
    await curves.before(context, ends),
    await volatilities.before(context, ends),
  ];
  const [closings, holidaysOf] = [
    await closingMids(context, from),
    await holidaysAfter(context, { from, to }),
  ];
  const live = liveRates(baseCurrency, context.market);

  ends.forEach((endsAt, index) => {
    const day = days[index] ?? from;
    const dayBefore = markets.get(addDays(day, -1))?.rates ?? {};
    const rates =
      endsAt > now
        ? { ...dayBefore, ...live }
        : closingRates(baseCurrency, {
            endsAt,
            now,
            live,
            candles: candlesAt(endsAt),
            reference: referenceOn(day),
            dayBefore,
            closing: closings.find((closing) => closing.day >= day),
          });
    const [curve, volatility] = [curvesAt(endsAt), volatilitiesAt(endsAt)];
    markets.set(day, {
      day,
      endsAt: endsAt.toISOString(),
      asAt: (endsAt > now ? now : endsAt).toISOString(),
      currencyCode: baseCurrency,
      rates,
      curves: curve.figures,
      volatilities: volatility.figures,
      laterTables: [...curve.later, ...volatility.later],
      holidays: holidaysOf(day, [baseCurrency, ...Object.keys(rates)]),
    });
  });
}

async function marketsOf(context: ReadContext, { from, to }: Period) {
  const [markets, days] = [await storedMarkets(context, { from: addDays(from, -1), to }), daysFrom(from, to)];
  const missing = days.filter((day) => !markets.has(day));
  await workOut(context, markets, missing);
  const of = (some: CalendarDate[]) => some.flatMap((day) => markets.get(day) ?? []);
  return { all: of(days), unstored: of(missing) };
}

/** One for each day, in order. A day that has not ended has the market now. */
export const closingMarkets = async (context: ReadContext, period: Period) =>
  (await marketsOf(context, period)).all;

/** A day that is still to come is taken as today. */
export async function closingMarketOn(context: ReadContext, wanted: CalendarDate): Promise<ClosingMarket> {
  const today = await todayOf(context);
  const day = wanted < today ? wanted : today;
  const [market] = await closingMarkets(context, { from: day, to: day });
  if (!market) throw new RangeError(`There is no market for ${day}`);
  return market;
}

/** For days that have ended, while the books are held. */
export async function freezeMarkets(context: CommandContext, period: Period): Promise<ClosingMarket[]> {
  const { all, unstored } = await marketsOf(context, period);
  const rows = unstored.map((market) => ({
    day: market.day,
    endsAt: new Date(market.endsAt),
    market: JSON.stringify(market),
  }));
  if (rows.length > 0) await context.tx.insertInto('closingMarkets').values(rows).execute();
  return all;
}

/** It fills a gap, or replaces a rate that was given. The caller works the books out again from that day. */
export async function giveRate(
  context: CommandContext,
  { day, currencyCode: currency, mid }: BodyOf<typeof giveClosingRate>,
): Promise<void> {
  await holdBooks(context);
  await requireOpenDay(context, day);
  const to = await lastEndedDay(context);
  if (day > to) throw bookRefusals.dayNotOver({ day });
  const [first] = await freezeMarkets(context, { from: day, to: day });
  if (!first || first.currencyCode === currency || (first.rates[currency]?.evidence ?? 'given') !== 'given')
    throw valuationRefusals.dayHasRate({ currency, day });

  const rate = rateOf(pairOf(currency, first.currencyCode), mid, 'given', Date.parse(first.endsAt) - 1);
  if (Number(rate.mid) === 0) throw valuationRefusals.rateTooSmall({ pair: rate.currencyPair });
  const stored = sql`market -> 'rates' -> ${currency}::text`;
  await sql`
    update closing_markets set market = jsonb_set(market, array['rates', ${currency}::text], ${JSON.stringify(rate)}::jsonb)
    where day >= ${day} and (${stored} is null or (${stored} ->> 'evidence' = 'given' and ${stored} ->> 'at' <= ${rate.at}))`.execute(
    context.tx,
  );
  context.changed({
    type: 'closingRate.given',
    id: context.tenantId,
    staffOnly: true,
    after: { day, ...rate },
  });
}
