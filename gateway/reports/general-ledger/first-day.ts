import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { Period } from '#shared/reports/period';
import type { ReadContext } from '#gateway/platform/commands/context';
import { localDay } from '../sql.js';

/** An old statement, or a slip in a year, must not open years of empty days. */
const MOST_DAYS_BEFORE_USE = 92;

/** The books begin with the first posting or trade, and no earlier than a quarter before anything was recorded. */
export async function firstDayOf({ tx }: ReadContext): Promise<CalendarDate | null> {
  const { rows } = await sql<{ day: CalendarDate | null }>`
    select least(greatest(valued, ${localDay('posted')} - ${sql.lit(MOST_DAYS_BEFORE_USE)}), ${localDay('traded')}) as day
    from (select min(value_date) as valued, min(posted_at) as posted from transfers) as postings,
      (select min(created_at) as traded from trades) as deals`.execute(tx);
  return rows[0]?.day ?? null;
}

/** Of a transfer `t`: its day in the books, and whether that is in the period. The first day takes in all before it. */
export async function bookedIn(context: ReadContext, { from, to }: Period) {
  const first = (await firstDayOf(context)) ?? from;
  return {
    day: sql<CalendarDate>`greatest(t.value_date, ${first}::date)`,
    isWithin: sql<boolean>`t.value_date between ${first < from ? from : '-infinity'} and ${first > to ? '-infinity' : to}`,
  };
}
