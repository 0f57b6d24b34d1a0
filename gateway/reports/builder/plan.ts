import { sql, type RawBuilder } from 'kysely';
import type { Sight } from '#shared/access/sight';
import { date } from '#shared/contract/fields';
import { isDecimal, wallClockIn, type SheetRow } from '#shared/files/sheet/sheet';
import { Totals } from '#shared/files/sheet/summary';
import type { ReportColumn, ReportDefinition } from '#shared/reports/contract';
import type { Period } from '#shared/reports/period';
import { wordsOf } from '#shared/text/words';
import type { ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import { InvalidInput } from '#gateway/platform/http/input';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { boundsOf } from '../sql.js';
import type { Column, Dataset } from './columns.js';
import { DATASET } from './datasets.js';

type Keyed = Column & { readonly key: string };
export type Reader = <Result>(query: (context: ReadContext) => Promise<Result>) => Promise<Result>;

const PAGE_ROWS = 1001;
const COMPARISONS = { is: '=', isNot: 'is distinct from', atLeast: '>=', atMost: '<=' };
const COUNT: Keyed = { key: 'count', header: 'Count', kind: 'number', value: sql`count(*)` };

function columnOf({ columns, title }: Dataset, key: string, field: string): Keyed {
  const column = Object.hasOwn(columns, key) ? columns[key] : undefined;
  if (!column) throw new InvalidInput({ [field]: [`${title} has no column "${key}"`] });
  return { ...column, key };
}

function conditionOf(
  dataset: Dataset,
  { column: key, operator, value }: ReportDefinition['filters'][number],
  index: number,
): RawBuilder<unknown> {
  const column = columnOf(dataset, key, `filters.${index}.column`);
  const refuse = (part: string, problem: string) =>
    new InvalidInput({ [`filters.${index}.${part}`]: [`${column.header} ${problem}`] });
  const isText = column.kind === 'text' || column.kind === 'code';
  if (column.kind === 'moment') throw refuse('column', 'cannot be filtered. Use the day');
  if (operator === 'contains') {
    if (!isText) throw refuse('operator', 'is not text');
    return sql`${contains([column.value], value)}`;
  }
  const comparison = sql.raw(COMPARISONS[operator]);
  if (isText)
    return sql`lower(${column.value}) ${comparison} lower(${column.kind === 'code' ? value.replaceAll(' ', '') : value})`;
  if (column.kind === 'date' && !date.safeParse(value).success)
    throw refuse('value', 'takes a date, as YYYY-MM-DD');
  if (column.kind !== 'date' && !isDecimal(value)) throw refuse('value', 'takes a number, such as 1250.00');
  return sql`${column.value} ${comparison} ${value}::${sql.raw(column.kind === 'date' ? 'date' : 'numeric')}`;
}

/** Whether totals count a row. Whoever asks for one status is given the totals of that. */
function standingOf({ columns: { status }, notStanding }: Dataset, { filters }: ReportDefinition) {
  const isAsked = filters.some(({ column, operator }) => column === 'status' && operator === 'is');
  return !status || !notStanding || isAsked ? sql`true` : sql`${status.value} <> all(${notStanding})`;
}

/** A checked definition, ready to run in any tenant. */
export class ReportPlan {
  readonly dataset: Dataset;
  readonly columns: readonly ReportColumn[];
  private readonly selected: readonly Keyed[];
  private readonly groupCount: number;
  private readonly conditions: readonly RawBuilder<unknown>[];
  private readonly sums: readonly Keyed[];
  private readonly stands: RawBuilder<unknown>;

  constructor(definition: ReportDefinition) {
    const dataset = (this.dataset = DATASET[definition.dataset]);
    const named = (keys: readonly string[], field: string) =>
      [...new Set(keys)].map((key) => columnOf(dataset, key, field));
    const chosen = named(definition.columns, 'columns');
    const sums = chosen.filter(({ key, kind }) => kind === 'sum' && !definition.groupBy.includes(key));
    // Amounts in different currencies are never added together.
    const groups = named(
      [...definition.groupBy, ...sums.flatMap(({ currency }) => currency ?? [])],
      'groupBy',
    );

    this.groupCount = definition.groupBy.length > 0 ? groups.length : 0;
    this.selected =
      this.groupCount > 0
        ? [...groups, COUNT, ...sums.map((each) => ({ ...each, value: sql`sum(${each.value})` }))]
        : chosen;
    this.columns = this.selected.map(({ key, header, kind }) => ({ key, header, kind }));
    this.conditions = definition.filters.map((filter, index) => conditionOf(dataset, filter, index));
    this.sums = chosen.filter(({ kind }) => kind === 'sum');
    this.stands = standingOf(dataset, definition);
  }

  private matching(period: Period, timeZone: string, sight: Sight): RawBuilder<unknown> {
    return sql.join(
      [this.dataset.rows(...boundsOf(period, timeZone), sight), ...this.conditions],
      sql` and `,
    );
  }

  /** Each chosen amount in each currency, added to `totals`. */
  async addUp(read: Reader, period: Period, sight: Sight, totals = new Totals()): Promise<Totals> {
    const { sums, stands, dataset } = this;
    if (sums.length === 0) return totals;
    const currencies = sums.map(({ currency = '' }) => columnOf(dataset, currency, 'columns').value);
    const values = sums.map(
      ({ value }, index) =>
        sql`${currencies[index]} as ${sql.id(`c${index}`)}, sum(${value}) filter (where ${stands}) as ${sql.id(`s${index}`)}`,
    );
    const { rows } = await read(async (context) =>
      sql<Record<string, string | null>>`
        select ${sql.join(values)}, (count(*) filter (where not (${stands})))::text as left_out
        from ${this.matching(period, (await tenantOf(context)).timeZone, sight)} group by ${sql.join(currencies)}`.execute(
        context.tx,
      ),
    );
    for (const row of rows) {
      totals.leftOut += Number(row.leftOut);
      sums.forEach(({ header }, index) => {
        const [currencyCode, amount] = [row[`c${index}`], row[`s${index}`]];
        if (currencyCode && amount) totals.add({ header, currencyCode, amount });
      });
    }
    return totals;
  }

  /** Oldest first, or in the order of the groups. Each page is a transaction of its own, and times are the tenant's. */
  async *pages(read: Reader, period: Period, sight: Sight): AsyncGenerator<SheetRow[]> {
    const { timeZone } = await read(tenantOf);
    const showMoment = wallClockIn(timeZone);
    // Without its status beside it, a record that does not stand could not be told from one that does.
    const showsStatus = this.selected.some(({ key }) => key === 'status');
    const rows = sql`${this.matching(period, timeZone, sight)} and ${showsStatus ? sql`true` : this.stands}`;
    const values = sql.join(this.selected.map(({ value }, index) => sql`${value} as ${sql.id(`c${index}`)}`));
    const groups = sql.raw(Array.from({ length: this.groupCount }, (_, index) => index + 1).join(', '));

    for (let [offset, after] = [0, 0n]; ; offset += PAGE_ROWS) {
      type Found = Record<string, string | bigint | Date | null> & { seq?: bigint };
      const query =
        this.groupCount > 0
          ? sql<Found>`select ${values} from ${rows} group by ${groups} order by ${groups} limit ${PAGE_ROWS} offset ${offset}`
          : sql<Found>`select ${values}, r.seq from ${rows} and r.seq > ${after} order by r.seq limit ${PAGE_ROWS}`;
      const found = (await read(({ tx }) => query.execute(tx))).rows;
      yield found.map((row) =>
        this.selected.map(({ kind }, index) => {
          const value = row[`c${index}`] ?? null;
          if (value === null) return null;
          return value instanceof Date
            ? showMoment(value)
            : kind === 'code'
              ? wordsOf(String(value))
              : String(value);
        }),
      );
      if (found.length < PAGE_ROWS) return;
      after = found.at(-1)?.seq ?? after;
    }
  }
}
