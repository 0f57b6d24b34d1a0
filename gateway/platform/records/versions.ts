// The versions of records and settings that have no timeline to count.
import { sql, type Expression, type RawBuilder } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import type { CommandContext, ReadContext } from '../commands/context.js';
import type { Sql, TableOf } from '../db/tables.js';

declare module '../db/tables.js' {
  interface Tables {
    versions: TableOf<{ kind: string; key: string; version: number }>;
  }
}

/** What does not exist yet is at version 0, so that two people cannot both add it. */
export const ABSENT = 0;
export const FIRST_VERSION = 1;

export function requireVersion(expectedVersion: number | undefined, version: number): void {
  if (expectedVersion !== undefined && expectedVersion !== version) throw refusals.changedSinceRead();
}

/** For each command, the version at which it found each thing that it has changed. */
const found = new WeakMap<Sql, Map<string, number>>();

/**
 * Counts the edits of one kind of thing. Only what calls `advance` moves a version, so a change that a reader may not
 * know of, or that no form could overwrite, leaves it alone.
 */
export function versionsOf(kind: string) {
  /** For a query's select list. The key is a column, or an expression. */
  function column(key: string | Expression<unknown>): RawBuilder<number> {
    return sql<number>`coalesce((
      select versions.version from versions
      where versions.kind = ${sql.lit(kind)} and versions.key = (${typeof key === 'string' ? sql.ref(key) : key})::text
    ), ${sql.lit(FIRST_VERSION)})`;
  }

  async function read({ tx }: ReadContext, key: string): Promise<number> {
    const row = await tx
      .selectFrom('versions')
      .select('version')
      .where((where) => where.and({ kind, key }))
      .executeTakeFirst();
    return row?.version ?? FIRST_VERSION;
  }

  /**
   * Locks the version, refuses a stale one, and moves it on, once in a command. It gives the version that it found.
   * Call it after the company's lock, if any, and otherwise before reading the record. The command must announce a
   * change, or open screens keep the old version.
   */
  async function advance(context: CommandContext, key: string, expectedVersion?: number): Promise<number> {
    const known = found.get(context.tx) ?? new Map<string, number>();
    const name = `${kind} ${key}`;
    const version = known.get(name) ?? (await increment(context, key)) - 1;
    found.set(context.tx, known.set(name, version));
    requireVersion(expectedVersion, version);
    return version;
  }

  async function increment({ tx }: CommandContext, key: string): Promise<number> {
    const { version } = await tx
      .insertInto('versions')
      .values({ kind, key, version: FIRST_VERSION + 1 })
      .onConflict((conflict) =>
        conflict.columns(['tenantId', 'kind', 'key']).doUpdateSet({ version: sql`versions.version + 1` }),
      )
      .returning('version')
      .executeTakeFirstOrThrow();
    return version;
  }

  return { column, read, advance };
}
