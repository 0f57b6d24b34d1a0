import { chunk } from 'es-toolkit/array';
import { sql } from 'kysely';
import { addDays, DAY_MS, type CalendarDate } from '#shared/calendar/date';
import { momentIn } from '#shared/calendar/zone';
import { Decimal } from '#shared/money/money';
import { baseOf, counterOf, rateDecimals, type Pair } from '#shared/money/pair';
import type { Market } from '#shared/money/market';
import type { Clock } from '#gateway/platform/clock';
import type { Json, Sql } from '#gateway/platform/db/tables';

/** Longer than the longest break in publication, which is at Easter. */
const VALID_DAYS = 7;
const DAYS_PER_INSERT = 500;

export interface ReferenceDay {
  readonly day: CalendarDate;
  /** Units of each currency for one euro. */
  readonly perEuro: Readonly<Record<string, string>>;
}

/** One published file of daily rates. */
export interface ReferenceFile {
  readonly name: string;
  readonly everyMs: number;
  fetch(): Promise<ReferenceDay[]>;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    referenceRates: { day: CalendarDate; perEuro: Json<[currency: string, rate: string][]> };
  }
}

export async function saveDays(owner: Sql, days: readonly ReferenceDay[]): Promise<void> {
  for (const some of chunk(days, DAYS_PER_INSERT)) {
    const rows = some.map(({ day, perEuro }) => ({
      day,
      perEuro: JSON.stringify(Object.entries(perEuro).sort()),
    }));
    await owner
      .insertInto('referenceRates')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .column('day')
          .doUpdateSet({ perEuro: sql`excluded.per_euro` })
          .where(sql<boolean>`reference_rates.per_euro <> excluded.per_euro`),
      )
      .execute();
  }
}

/** Gives the rates that stood on any date from one to the other. */
export async function referenceDays(db: Sql, from: CalendarDate, to: CalendarDate) {
  const rows = await db
    .selectFrom('referenceRates')
    .selectAll()
    .where('day', '<=', to)
    .where('day', '>', addDays(from, -VALID_DAYS))
    .orderBy('day', 'desc')
    .execute();
  return (date: CalendarDate): ReferenceDay | undefined => {
    const row = rows.find(({ day }) => day <= date);
    return row && row.day > addDays(date, -VALID_DAYS)
      ? { day: row.day, perEuro: { EUR: '1', ...Object.fromEntries(row.perEuro) } }
      : undefined;
  };
}

export const referenceDayOn = async (db: Sql, date: CalendarDate) =>
  (await referenceDays(db, date, date))(date);

export const fixingTimeOf = ({ day }: ReferenceDay) => momentIn('Europe/Berlin', day, '14:10');

/** EURUSD 1.16 with EURAUD 1.66 gives AUDUSD 0.69880. */
export function referenceRateOf({ perEuro }: ReferenceDay, pair: Pair): string | undefined {
  const [base, counter] = [perEuro[baseOf(pair)], perEuro[counterOf(pair)]];
  return base && counter && Decimal(counter).div(base).toFixed(rateDecimals(pair));
}

export function referenceMarket(rates: ReferenceDay, clock: Clock): Market {
  const atMs = fixingTimeOf(rates).getTime();
  return {
    priceOf(pair) {
      const mid = clock.now().getTime() - atMs < VALID_DAYS * DAY_MS && referenceRateOf(rates, pair);
      return mid ? { pair, bid: mid, ask: mid, atMs, stale: true, isReference: true } : undefined;
    },
  };
}
