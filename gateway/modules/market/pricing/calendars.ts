import { sql, type Generated } from 'kysely';
import { addDays, addMonths, daysBetween, isWeekend, type CalendarDate } from '#shared/calendar/date';
import { isCalendarConfirmed, isShippedHoliday } from '#shared/calendar/holidays';
import { spotDate, valueDate, type IsHoliday } from '#shared/calendar/value-date';
import { tradeDateAt } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import {
  calendarChangesFeed,
  dealingRefusals,
  type changeCalendar as changeCall,
} from '#shared/modules/market/pricing/market-settings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';
import { feedSource } from '#gateway/platform/feeds/source';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    calendarChanges: TableOf<{
      id: Generated<string>;
      currency: string;
      date: CalendarDate;
      closed: boolean;
      name: string;
      changedBy: string;
    }>;
  }
}

const versions = versionsOf('calendarDay');

export const STANDARD_TENORS = ['SPOT', '1W', '2W', '1M', '2M', '3M', '6M', '9M', '1Y', '2Y'];

/** No deal may settle later than this after its trade date, whatever a company's own tenor limit. */
export const MAX_TENOR_MONTHS = 60;

interface Calendar {
  readonly isHoliday: IsHoliday;
  nameOf(currency: string, date: CalendarDate): string | null;
}

const calendarChanges = precompiled((tx) =>
  tx.selectFrom('calendarChanges').select(['currency', 'date', 'closed', 'name']),
);

/** The shipped calendars, with the tenant's changes. */
export async function calendarOf({ tx }: ReadContext): Promise<Calendar> {
  const rows = await calendarChanges(tx);
  const changes = new Map(rows.map((row) => [row.currency + row.date, row]));
  return {
    isHoliday: (currency, date) => changes.get(currency + date)?.closed ?? isShippedHoliday(currency, date),
    nameOf: (currency, date) => changes.get(currency + date)?.name ?? null,
  };
}

/** A change that restores the shipped calendar is simply forgotten. */
export async function changeCalendar(
  context: CommandContext,
  { currencyCode: currency, date, closed, name, expectedVersion }: BodyOf<typeof changeCall>,
): Promise<void> {
  const { tx, actor } = context;
  if (isWeekend(date)) throw dealingRefusals.weekendIsClosed({ date });
  const version = await versions.advance(context, `${currency} ${date}`);
  const before = await tx
    .selectFrom('calendarChanges')
    .select('id')
    .where((where) => where.and({ currency, date }))
    .executeTakeFirst();
  requireVersion(expectedVersion, before ? version : ABSENT);
  const change = { closed, name, changedBy: actor.name };
  const row = await (closed === isShippedHoliday(currency, date)
    ? tx
        .deleteFrom('calendarChanges')
        .where((where) => where.and({ currency, date }))
        .returning('id')
        .executeTakeFirst()
    : tx
        .insertInto('calendarChanges')
        .values({ currency, date, ...change })
        .onConflict((conflict) => conflict.columns(['tenantId', 'currency', 'date']).doUpdateSet(change))
        .returning('id')
        .executeTakeFirst());
  if (row) context.changed({ type: 'calendar.changed', id: row.id, after: { currency, date, closed, name } });
}

export function unconfirmedCalendars(pair: Pair, date: CalendarDate): string[] {
  return [baseOf(pair), counterOf(pair)].filter((currency) => !isCalendarConfirmed(currency, date));
}

export async function datesOfTenor(context: ReadContext, pair: Pair, tradeDate: CalendarDate, tenor: string) {
  const { isHoliday } = await calendarOf(context);
  const date = valueDate(pair, tradeDate, tenor, isHoliday);
  return {
    valueDate: date,
    spotDate: spotDate(pair, tradeDate, isHoliday),
    unconfirmedCalendars: unconfirmedCalendars(pair, date),
  };
}

export async function settlementDaysOf(context: ReadContext, pair: Pair) {
  const calendar = await calendarOf(context);
  const tradeDate = tradeDateAt(context.now);
  const days = Array.from(
    { length: daysBetween(tradeDate, addMonths(tradeDate, MAX_TENOR_MONTHS)) + 1 },
    (_, index) => addDays(tradeDate, index),
  );
  const currencies = [...new Set([baseOf(pair), counterOf(pair), 'USD'])];
  return {
    tradeDate,
    tenors: STANDARD_TENORS.map((tenor) => ({
      tenor,
      date: valueDate(pair, tradeDate, tenor, calendar.isHoliday),
    })),
    holidays: days.flatMap((date) =>
      currencies
        .filter((currency) => calendar.isHoliday(currency, date))
        .map((currencyCode) => ({ date, currencyCode, name: calendar.nameOf(currencyCode, date) })),
    ),
  };
}

export const calendarChangeRows = feedSource({
  feed: calendarChangesFeed,
  scope: 'tenant',
  topics: ['calendar'],
  query(tx, { currencyCode }) {
    const query = tx
      .selectFrom('calendarChanges')
      .selectAll()
      .select(versions.column(sql`currency || to_char(date, ' YYYY-MM-DD')`).as('version'));
    return currencyCode ? query.where('currency', '=', currencyCode) : query;
  },
  present: (change) => ({ ...change, currencyCode: change.currency }),
});
