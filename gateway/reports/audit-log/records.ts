// What the ids in audit entries stand for. The log keeps ids, which never change, and is read with today's names.
import { camelCase } from 'es-toolkit/string';
import { sql } from 'kysely';
import { isAmong } from '#gateway/platform/db/sets';
import type { Sql } from '#gateway/platform/db/tables';

interface Known {
  readonly referenceNo?: string;
  readonly name?: string;
  readonly companyId?: string;
  /** Its pair and currencies, by field. */
  readonly [field: string]: unknown;
}

export type Records = ReadonlyMap<string, Known>;

export const IDS = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Every table in which an index finds an id, with those of its columns that say what a row is. */
const NAMED_TABLES = sql<{ table: string; columns: string[] }>`
  select relname::text as table, json_agg(named.attname order by named.attname) as columns
  from pg_class
  join pg_attribute as key on key.attrelid = pg_class.oid and key.attname = 'id' and key.atttypid = 'uuid'::regtype
  join pg_attribute as named on named.attrelid = pg_class.oid and named.attname ~ '^(reference_no|name|company_id|pair|(.*_)?currency)$'
  where relnamespace = 'public'::regnamespace and relkind = 'r' and relrowsecurity and has_table_privilege(pg_class.oid, 'select')
    and exists (select from pg_index where indrelid = pg_class.oid and indkey[indnkeyatts - 1] = key.attnum and indnkeyatts <= 2 and indisunique)
  group by relname order by relname`;

async function rowsWith(tx: Sql, ids: readonly string[]) {
  const { rows: tables } = await NAMED_TABLES.execute(tx);
  const selects = tables.map(({ table, columns }) => {
    const fields = columns.map((column) => sql`${sql.lit(camelCase(column))}, ${sql.ref(column)}`);
    return sql`select id, json_build_object(${sql.join(fields)}) as known from ${sql.table(table)} where id = any((select ids from asked)::uuid[])`;
  });
  const { rows } = await sql<{ id: string; known: Known }>`
    with asked as materialized (select ${ids}::uuid[] as ids)
    select id, json_strip_nulls(known) as known from (
      ${sql.join(selects, sql` union all `)} union all
      select id, json_build_object('referenceNo', reference, 'name', summary, 'figures', figures) from proposals where ${isAmong('id', ids)}
    ) as found`.execute(tx);
  return rows;
}

/** The records that this text names by id, and their clients. */
export async function recordsIn(tx: Sql, text: string): Promise<Records> {
  const records = new Map<string, Known>();
  const ids = [...new Set(text.match(IDS))];
  if (ids.length === 0) return records;
  for (const { id, known } of await rowsWith(tx, ids)) records.set(id, { ...known, ...records.get(id) });
  const ownerIds = [...records].map(([id, { companyId }]) => companyId ?? id);
  const owners = await tx
    .selectFrom('companies')
    .select(['id', 'referenceNo', 'name'])
    .where(isAmong('id', ownerIds))
    .execute();
  for (const { id, ...owner } of owners) records.set(id, { ...records.get(id), ...owner, companyId: id });
  return records;
}

export function nameOfRecord(id: string, records: Records): string | undefined {
  const { name, referenceNo } = records.get(id) ?? {};
  return name && referenceNo ? `${name} (${referenceNo})` : (name ?? referenceNo);
}
