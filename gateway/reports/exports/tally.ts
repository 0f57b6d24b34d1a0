import { uniqBy } from 'es-toolkit/array';
import { Totals } from '#shared/files/sheet/summary';
import type { Field } from './fields.js';
import { SUMS } from './sums.js';

/** Adds up a feed's rows as they are written. A filter that asks only for what does not stand gets the totals of that. */
export function tallyOf(feedName: string, fields: readonly Field[], { status }: { status?: unknown }) {
  const { amounts = {}, notStanding = [] } = SUMS[feedName] ?? {};
  const stands = (each: unknown) => !notStanding.some((other) => other === each);
  const countsAll = Array.isArray(status) && !status.some(stands);
  const summed = uniqBy(fields, ({ key }) => key).flatMap((field) => {
    const currency = amounts[field.key];
    return currency ? [{ field, currency }] : [];
  });
  const totals = new Totals();

  function count(row: Readonly<Record<string, unknown>>): void {
    if (!countsAll && !stands(row.status)) return void totals.leftOut++;
    for (const { field, currency } of summed) {
      const [[key, read = String], amount] = [currency, field.valueIn(row)];
      const within = row[key];
      if (amount !== null && typeof within === 'string')
        totals.add({ header: field.header, currencyCode: read(within), amount });
    }
  }
  return { totals, count };
}
