// The parts from which datasets are made. Every name and expression is ours: a user's input only chooses among them.
import { sql, type RawBuilder } from 'kysely';
import type { Permission } from '#shared/access/permissions';
import type { Sight } from '#shared/access/sight';
import { COMPANY_CATEGORIES } from '#shared/modules/parties/clients/contract';
import type { ColumnKind } from '#shared/reports/contract';
import { inMajorUnits } from '#gateway/platform/db/major-units';
import { localDay } from '../sql.js';

export interface Column {
  readonly header: string;
  readonly kind: ColumnKind;
  readonly value: RawBuilder<unknown>;
  readonly codes?: readonly string[];
  /** For a sum: the key of the column that holds its currency. */
  readonly currency?: string;
}

export interface Dataset {
  readonly title: string;
  readonly dated: string;
  readonly permission: Permission;
  /** Its rows in the period, as `r`, which has a unique `seq`. It ends inside a `where` clause. */
  rows(start: Date, end: Date, sight: Sight): RawBuilder<unknown>;
  readonly columns: Readonly<Record<string, Column>>;
  /** The values of its `status` column that no total counts. */
  readonly notStanding?: readonly string[];
  /** It has only what stood at the period's end. */
  readonly isAsAt?: true;
  readonly usual: readonly string[];
}

const column =
  (kind: ColumnKind) =>
  (header: string, value: string): Column => ({ header, kind, value: sql.raw(value) });
export const [text, date, moment, number] = [
  column('text'),
  column('date'),
  column('moment'),
  column('number'),
];
export const code = (header: string, value: string, codes?: readonly string[]) => ({
  ...column('code')(header, value),
  codes,
});

export function sum(
  header: string,
  minor: string,
  currencyColumn = 'r.currency',
  currency = 'currency',
): Column {
  return { header, kind: 'sum', value: inMajorUnits(minor, currencyColumn), currency };
}

export const when = (at: string, day = localDay(at)) => ({
  day: { ...date('Day', ''), value: day },
  month: { ...text('Month', ''), value: sql`to_char(${day}, 'YYYY-MM')` },
  time: moment('Time', at),
});

export const ofClient = {
  client: text('Client', 'c.name'),
  clientReference: text('Client reference', 'c.reference_no'),
  clientType: code('Client type', 'c.category', COMPANY_CATEGORIES),
  accountManager: text('Account manager', '(select name from users where id = c.account_manager_id)'),
};
export const record = {
  referenceNo: text('Reference', 'r.reference_no'),
  ...when('r.created_at'),
  ...ofClient,
};
export const currency = text('Currency', 'r.currency');

export const created =
  (table: string, joins: RawBuilder<unknown> = sql``) =>
  (start: Date, end: Date) =>
    sql`${sql.table(table)} as r join companies as c on c.id = r.company_id ${joins} where r.created_at >= ${start} and r.created_at < ${end}`;
