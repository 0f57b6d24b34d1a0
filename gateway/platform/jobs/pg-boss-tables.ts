// Version 0.1.0 kept its jobs in pg-boss's tables, so its databases and backups hold them there until they are migrated.
import { sql } from 'kysely';
import type { Sql } from '../db/tables.js';

export const PG_BOSS_TABLES = ['pgboss.job', 'pgboss.archive'];
const MOVED_BY = '031-jobs';

const UNREAD_COLUMNS =
  `id priority retry_limit retry_count retry_delay retry_backoff start_after started_on singleton_key
  singleton_on expire_in completed_on keep_until output dead_letter policy archived_on`.split(/\s+/);

/** Gives a backup's jobs somewhere to land, if it was made before they moved. */
export async function createPgBossTables(owner: Sql, migrations: readonly string[]): Promise<void> {
  if (migrations.includes(MOVED_BY)) return;
  const columns = `name text, data jsonb, state text, created_on timestamptz, ${UNREAD_COLUMNS.map((name) => `${name} text`).join(', ')}`;
  const tables = PG_BOSS_TABLES.map((table) => `create table if not exists ${table} (${columns})`);
  await sql.raw(['create schema if not exists pgboss', ...tables].join('; ')).execute(owner);
}
