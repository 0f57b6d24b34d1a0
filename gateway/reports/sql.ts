import { sql, type RawBuilder } from 'kysely';
import { addDays } from '#shared/calendar/date';
import { momentIn } from '#shared/calendar/zone';
import { CURRENCIES, decimalsOf } from '#shared/money/currency';
import type { Period } from '#shared/reports/period';

export const localDay = (column: string) =>
  sql<string>`(${sql.ref(column)} at time zone (select time_zone from tenants))::date`;

/** The period's first moment, and the first after it. */
export function boundsOf({ from, to }: Period, timeZone: string): [start: Date, end: Date] {
  return [momentIn(timeZone, from, '00:00'), momentIn(timeZone, addDays(to, 1), '00:00')];
}

const UNUSUAL_DECIMALS = [...new Set(CURRENCIES.map(decimalsOf))].filter((decimals) => decimals !== 2);

/** Minor units as an exact amount, with its currency's decimals. */
export function inMajorUnits(minor: string, currencyColumn: string): RawBuilder<string> {
  const cases = UNUSUAL_DECIMALS.map((decimals) => {
    const codes = CURRENCIES.filter((code) => decimalsOf(code) === decimals).join(',');
    return `when ${currencyColumn} = any('{${codes}}') then ${(10 ** -decimals).toFixed(decimals)}`;
  });
  return sql.raw(`((${minor}) * case ${cases.join(' ')} else 0.01 end)`);
}
