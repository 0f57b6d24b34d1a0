// Statements for many rows at once. The rows travel as one value, so a set of any size has the same text and plan.
import { sql, type RawBuilder, type Selectable } from 'kysely';
import { toJson } from '../commands/audit.js';
import { camelCaseRows } from './snake-case.js';
import type { Sql, Tables } from './tables.js';
import { writeLater } from './write-later.js';

/** Every row has the first one's columns. A `jsonb` column takes its value, not that value's text. */
interface Rows<Table extends keyof Tables> {
  readonly table: Table;
  readonly rows: readonly { readonly [Column in keyof Selectable<Tables[Table]>]?: unknown }[];
}

/** One id is compared as one, which lets the planner see that it finds a single row. */
export const isAmong = (column: string, ids: readonly string[]) =>
  ids.length === 1
    ? sql<boolean>`${sql.ref(column)} = ${ids[0]}`
    : sql<boolean>`${sql.ref(column)} = any(${ids}::uuid[])`;

/** Half of a character becomes U+FFFD, as it does in a value that is sent by itself. */
const wholeText = (value: unknown) =>
  typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\ufffd') : value;

function given(
  table: string,
  columns: readonly string[],
  rows: readonly Readonly<Record<string, unknown>>[],
) {
  if (rows.some((row) => Object.keys(row).some((column) => !columns.includes(column))))
    throw new Error(`A row of ${table} has a column that the first lacks`);
  const names = columns.map((column) => [camelCaseRows.snakeCase(column), column] as const);
  const json = toJson(
    rows.map((row) => Object.fromEntries(names.map(([name, column]) => [name, wholeText(row[column])]))),
  );
  return sql`json_populate_recordset(null::${sql.table(table)}, ${json}::json) with ordinality as given`;
}

/** They get their `seq` in the order given. Like any `writeLater`, it fails with a later statement. */
export async function insertAll<Table extends keyof Tables>(tx: Sql, { table, rows }: Rows<Table>) {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]);
  const names = sql.join(columns.map((column) => sql.ref(column)));
  await writeLater(
    tx,
    sql`insert into ${sql.table(table)} (${names}) select ${names} from ${given(table, columns, rows)}`,
  );
}

/** By `id`. Gives how many it changed. `condition` can use `given.ordinality`, a row's place from 1. */
export async function updateAll(
  tx: Sql,
  { table, rows }: { readonly table: keyof Tables; readonly rows: readonly { readonly id: string }[] },
  condition: RawBuilder<boolean>,
): Promise<number> {
  if (!rows[0]) return 0;
  const columns = Object.keys(rows[0]);
  const assignments = columns
    .filter((column) => column !== 'id')
    .map((column) => sql`${sql.ref(column)} = ${sql.ref(`given.${column}`)}`);
  const ids = rows.map(({ id }) => id);
  const { numAffectedRows } = await sql`
    update ${sql.table(table)} as stored set ${sql.join(assignments)} from ${given(table, columns, rows)}
    where stored.id = given.id and ${isAmong('stored.id', ids)} and ${condition}`.execute(tx);
  return Number(numAffectedRows);
}
