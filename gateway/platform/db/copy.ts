// A whole database as a stream of JSON lines. Values travel as SQL text, which both databases read back exactly.
import { PG_BOSS_TABLES } from '../jobs/pg-boss-tables.js';
import type { Connection } from './pool.js';

export type Part =
  | { readonly table: string; readonly columns: string[] }
  | { readonly rows: (string | null)[][] }
  | { readonly rowCount: number };

const ROWS_PER_PART = 200;
const MAX_PART_CHARACTERS = 1_000_000;

async function ask<Row>(connection: Connection, text: string, ...values: unknown[]): Promise<Row[]> {
  return (await connection.query(text, values)).rows as Row[];
}

/** Each table's quoted name, with its columns' quoted names and types. */
async function tablesOf(connection: Connection): Promise<Map<string, Map<string, string>>> {
  const columns = await ask<Record<'table' | 'name' | 'type', string>>(
    connection,
    `select c.oid::regclass::text as table, quote_ident(attname) as name, format_type(atttypid, atttypmod) as type
     from pg_class as c join pg_attribute on attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
     where (relnamespace = 'public'::regnamespace and relkind = 'r' and relname not like 'kysely%') or c.oid in (select to_regclass(unnest($1::text[])))
     order by 1, attnum`,
    PG_BOSS_TABLES,
  );
  const tables = new Map<string, Map<string, string>>();
  for (const { table, name, type } of columns)
    tables.set(table, (tables.get(table) ?? new Map<string, string>()).set(name, type));
  return tables;
}

/** As at one moment, so it is safe while gateways are writing. */
export async function* copyOut(connection: Connection): AsyncGenerator<Part> {
  await ask(
    connection,
    'begin isolation level repeatable read read only; set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0',
  );
  try {
    let rowCount = 0;
    for (const [table, types] of await tablesOf(connection)) {
      const columns = [...types.keys()];
      yield { table, columns };
      const values = columns.map((column) => `${column}::text`).join(', ');
      await ask(
        connection,
        `declare copied cursor for select to_json(array[${values}]) as row from ${table} ${PG_BOSS_TABLES.includes(table) ? "where state <> 'completed'" : ''}`,
      );
      // A few rows tell how large they are, since one can hold a file.
      for (let count = 2; ;) {
        const rows = (await ask<{ row: (string | null)[] }>(connection, `fetch ${count} from copied`)).map(
          ({ row }) => row,
        );
        if (rows.length === 0) break;
        rowCount += rows.length;
        yield { rows };
        const characters = rows.flat().reduce((sum, value) => sum + (value?.length ?? 0), 0);
        count =
          characters > MAX_PART_CHARACTERS
            ? 2
            : Math.min(ROWS_PER_PART, [...types.values()].includes('bytea') ? 10 : count * 10);
      }
      await ask(connection, 'close copied');
    }
    yield { rowCount };
  } finally {
    await ask(connection, 'rollback');
  }
}

/** Replaces every table's rows in one transaction. Foreign keys are checked at the end, and triggers do not fire again. */
export async function copyIn(connection: Connection, parts: AsyncIterable<Part>): Promise<number> {
  await ask(
    connection,
    'begin; set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0',
  );
  try {
    const tables = await tablesOf(connection);
    const own = [...tables.keys()].filter((table) => !PG_BOSS_TABLES.includes(table));
    const keys = await ask<Record<'table' | 'name' | 'definition', string>>(
      connection,
      `select conrelid::regclass::text as table, quote_ident(conname) as name, pg_get_constraintdef(oid) as definition
       from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace`,
    );
    const triggers = (verb: string) => own.map((table) => `alter table ${table} ${verb} trigger user`);
    await ask(
      connection,
      [
        ...keys.map(({ table, name }) => `alter table ${table} drop constraint ${name}`),
        ...triggers('disable'),
        `truncate ${own.join(', ')}`,
      ].join('; '),
    );

    let [insert, copied, expected] = ['', 0, -1];
    for await (const part of parts) {
      if ('table' in part) insert = insertInto(part, tables.get(part.table));
      else if ('rows' in part)
        copied += (await connection.query(insert, [JSON.stringify(part.rows)])).rowCount ?? 0;
      else expected = part.rowCount;
    }
    if (copied !== expected) throw new Error('it is incomplete');

    const counters = own
      .filter((table) => tables.get(table)?.has('seq'))
      .map((table) => `select setval(pg_get_serial_sequence('${table}', 'seq'), max(seq)) from ${table}`);
    await ask(
      connection,
      [
        ...keys.map(
          ({ table, name, definition }) => `alter table ${table} add constraint ${name} ${definition}`,
        ),
        ...triggers('enable'),
        ...counters,
        'commit',
        'analyze',
      ].join('; '),
    );
    return copied;
  } catch (error) {
    await ask(connection, 'rollback');
    throw error;
  }
}

/** Only names that the database itself gave are ever written into SQL. */
function insertInto(
  { table, columns }: { table: string; columns: string[] },
  types: Map<string, string> | undefined,
): string {
  if (!types || columns.some((column) => !types.has(column)))
    throw new Error(`its table ${table} does not fit this release`);
  const values = columns.map((column, index) => `(r ->> ${index})::${types.get(column)}`);
  return `insert into ${table} (${columns.join(', ')}) overriding system value select ${values.join(', ')} from json_array_elements($1::json) as r`;
}
