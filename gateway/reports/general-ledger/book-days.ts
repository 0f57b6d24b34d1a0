// Days are worked out once they end, and kept. A reader works out, by the same sums, any that are not.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { addDays, daysBetween, type CalendarDate } from '#shared/calendar/date';
import { bookRefusals } from '#shared/reports/books';
import type { Basis } from '#shared/reports/general-ledger';
import type { Period } from '#shared/reports/period';
import type { ClosingMarket } from '#shared/reports/valuation';
import { SYSTEM } from '#gateway/platform/actor';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import type { Schedule } from '#gateway/platform/jobs/job';
import { workAhead } from '#gateway/platform/time/rewind';
import { holdBooks, lastClosedDay, lastEndedDay } from '../../modules/money/ledger/index.js';
import { tenantOf, todayOf } from '../../modules/parties/tenants/index.js';
import { closingMarkets, freezeMarkets } from '../valuation/index.js';
import { nextDay } from './day.js';
import { factsOf } from './facts.js';
import { firstDayOf } from './first-day.js';
import { bookDay, standing as standingSchema, type BookDay, type Standing } from './shapes.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    bookDays: TableOf<
      { day: CalendarDate; endsAt: Date; book: unknown; standing: unknown; revenue: unknown },
      'book' | 'standing' | 'revenue'
    >;
  }
}

const DAYS_AT_ONCE = 31;
/** More than this would hold a reader's transaction for too long. */
const MOST_DAYS_BEHIND = 400;

const earlier = (one: CalendarDate, other: CalendarDate) => (one < other ? one : other);

export const booksAhead = workAhead.answer((now) => [sql`delete from book_days where ends_at > ${now}`]);

/** Of the latest kept day up to this one. */
async function keptStanding({ tx }: ReadContext, day: CalendarDate): Promise<Standing | undefined> {
  const row = await tx
    .selectFrom('bookDays')
    .select('standing')
    .where('day', '<=', day)
    .orderBy('day', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row && standingSchema.parse(row.standing);
}

export async function keptStandings({ tx }: ReadContext, { from, to }: Period): Promise<Standing[]> {
  const rows = await tx
    .selectFrom('bookDays')
    .select('standing')
    .where((where) => where.between('day', from, to))
    .orderBy('day')
    .execute();
  return rows.map((row) => standingSchema.parse(row.standing));
}

/** The day after the last that is kept. Null while there has been no business. */
async function firstUnkeptDay(context: ReadContext): Promise<CalendarDate | null> {
  const { last } = await context.tx
    .selectFrom('bookDays')
    .select(sql<CalendarDate | null>`max(day)`.as('last'))
    .executeTakeFirstOrThrow();
  return last === null ? firstDayOf(context) : addDays(last, 1);
}

async function* workOut(
  context: ReadContext,
  { from, to }: Period,
  marketsOf: (period: Period) => Promise<ClosingMarket[]>,
) {
  let before = await keptStanding(context, addDays(from, -1));
  for (let first = from; first <= to; first = addDays(first, DAYS_AT_ONCE)) {
    const markets = await marketsOf({ from: first, to: earlier(to, addDays(first, DAYS_AT_ONCE - 1)) });
    const facts = await factsOf(context, markets, before?.endsAt);
    for (const market of markets) {
      const day = await nextDay(before, market, facts);
      before = day.standing;
      const revenue = facts.movements.filter(
        (each) => each.day === market.day && each.account.endsWith('Revenue'),
      );
      yield { ...day, revenue };
      // A large book takes a while, and rates must keep flowing.
      await nextTurn();
    }
  }
}

/** Freezes the markets of the ended days up to this one, and keeps their books. Says whether it stopped short. */
export async function keepDays(context: CommandContext, last: CalendarDate, mostDays = Infinity) {
  await holdBooks(context);
  const from = await firstUnkeptDay(context);
  if (from === null || from > last) return false;
  const to = daysBetween(from, last) < mostDays ? last : addDays(from, mostDays - 1);
  const rows = [];
  for await (const { book, standing, revenue } of workOut(context, { from, to }, (days) =>
    freezeMarkets(context, days),
  )) {
    rows.push({
      day: book.day,
      endsAt: new Date(standing.endsAt),
      book: toJson(book),
      standing: toJson(standing),
      revenue: toJson(revenue),
    });
    if (rows.length === DAYS_AT_ONCE || book.day === to)
      await context.tx.insertInto('bookDays').values(rows.splice(0)).execute();
  }
  return to < last;
}

export async function discardDays({ tx }: CommandContext, from: CalendarDate): Promise<void> {
  await tx.deleteFrom('bookDays').where('day', '>=', from).execute();
}

export const keepEndedDays: Schedule = {
  name: 'keep the books of ended days',
  everyMs: 60_000,
  async run(runner, tenantId) {
    let isBehind = await runner.read(tenantId, SYSTEM, async (context) => {
      const from = await firstUnkeptDay(context);
      return from !== null && from <= (await lastEndedDay(context));
    });
    while (isBehind)
      isBehind = await runner.runAsSystem(tenantId, this.name, async (context) =>
        keepDays(context, await lastEndedDay(context), DAYS_AT_ONCE),
      );
  },
};

export interface Books extends Period {
  /** At the end of the day before, and of the last day. Undefined before there was any business. */
  readonly opening: Standing | undefined;
  readonly closing: Standing | undefined;
  readonly days: readonly BookDay[];
  readonly basis: Basis;
}

/** Days that are still to come are left out. */
export async function booksOf(context: ReadContext, period: Period): Promise<Books> {
  const today = await todayOf(context);
  const [from, to] = [earlier(period.from, addDays(today, 1)), earlier(period.to, today)];
  const unkept = await firstUnkeptDay(context);
  if (unkept !== null && daysBetween(unkept, to) > MOST_DAYS_BEHIND)
    throw bookRefusals.booksBehind({ day: unkept });

  const rows = await context.tx
    .selectFrom('bookDays')
    .select('book')
    .where((where) => where.between('day', from, to))
    .orderBy('day')
    .execute();
  const days = rows.map((row) => bookDay.parse(row.book));
  let [opening, closing] = [await keptStanding(context, addDays(from, -1)), await keptStanding(context, to)];
  if (unkept !== null && unkept <= to)
    for await (const day of workOut(context, { from: unkept, to }, (some) => closingMarkets(context, some))) {
      closing = day.standing;
      if (day.book.day < from) opening = closing;
      else days.push(day.book);
    }

  const basis = {
    currencyCode: (await tenantOf(context)).baseCurrency,
    closedTo: (await lastClosedDay(context)) ?? null,
    isLive: from <= today && to === today,
    estimatedDays: days.filter(({ isEstimated }) => isEstimated).map(({ day }) => day),
    unpriced: [...new Set(days.flatMap(({ unpriced }) => unpriced))].sort(),
  };
  return { from, to, opening, closing, days, basis };
}
