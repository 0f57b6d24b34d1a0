import { sql } from 'kysely';
import { addDays } from '#shared/calendar/date';
import { momentIn } from '#shared/calendar/zone';
import type { Period } from '#shared/reports/period';

export const localDay = (column: string) =>
  sql<string>`(${sql.ref(column)} at time zone (select time_zone from tenants))::date`;

/** The period's first moment, and the first after it. */
export function boundsOf({ from, to }: Period, timeZone: string): [start: Date, end: Date] {
  return [momentIn(timeZone, from, '00:00'), momentIn(timeZone, addDays(to, 1), '00:00')];
}
