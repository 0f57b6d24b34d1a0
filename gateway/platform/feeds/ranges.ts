import { sql, type RawBuilder } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import type { Ranges } from '#shared/contract/ranges';
import { inMajorUnits } from '../db/major-units.js';

export interface RangeColumns {
  /** `sell` stands for `sell_currency` and `sell_minor`. With no sides, they are `currency` and `minor`. */
  readonly sides?: readonly string[];
  readonly valueDate?: string;
}

/** In the tenant's time zone. */
export const startOf = (day: CalendarDate) => sql<Date>`start_of_day(${day})`;

const all = (conditions: readonly (RawBuilder<unknown> | '' | undefined)[]) =>
  sql`(${sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `)})`;

function sideFits(prefix: string, { currencyCode, minAmount, maxAmount }: Ranges): RawBuilder<unknown> {
  const currency = `r.${prefix}currency`;
  const amount = inMajorUnits(`r.${prefix}minor`, currency);
  return all([
    currencyCode && sql`${sql.raw(currency)} = ${currencyCode}`,
    minAmount && sql`${amount} >= ${minAmount}::numeric`,
    maxAmount && sql`${amount} <= ${maxAmount}::numeric`,
  ]);
}

/** Further conditions on the record `r`. */
export function withinRanges(ranges: Ranges, columns: RangeColumns): RawBuilder<unknown> {
  const { from, to, valueDate } = ranges;
  const prefixes = columns.sides?.map((side) => `${side}_`) ?? [''];
  const sides = prefixes.map((prefix) => sideFits(prefix, ranges));
  return sql`and ${all([
    from && sql`r.created_at >= ${startOf(from)}`,
    to && sql`r.created_at < ${startOf(addDays(to, 1))}`,
    valueDate && columns.valueDate && sql`${sql.ref(`r.${columns.valueDate}`)} = ${valueDate}`,
    sql`(${sql.join(sides, sql` or `)})`,
  ])}`;
}
