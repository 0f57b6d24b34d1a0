import { Migrator, sql, type Migration } from 'kysely';
import { OperatorError } from '../operator-error.js';
import { SHARED_ROLE } from './application-role.js';
import type { Database } from './database.js';

/** SQL by name. Names sort in the order in which they apply. */
export type Migrations = Readonly<Record<string, string>>;

/** Indexing years of history takes longer than any other statement may. */
const UNHURRIED = 'set local statement_timeout = 0;';

async function appliedNames({ owner }: Database): Promise<string[]> {
  const { rows } = await sql<{
    found: boolean;
  }>`select to_regclass('kysely_migration') is not null as found`.execute(owner);
  if (!rows[0]?.found) return [];
  return (await sql<{ name: string }>`select name from kysely_migration`.execute(owner)).rows.map(
    (row) => row.name,
  );
}

/** Refuses a database that a newer release has migrated, without touching it. */
export async function pendingMigrations(database: Database, migrations: Migrations): Promise<string[]> {
  const applied = await appliedNames(database);
  const unknown = applied.filter((name) => !(name in migrations));
  if (unknown.length > 0) {
    throw new OperatorError(
      `This database was written by a newer Crossrate (${unknown.join(', ')}). Upgrade to open it.`,
    );
  }
  return Object.keys(migrations).filter((name) => !applied.includes(name));
}

/** Applies what is pending in one transaction, under a lock, and returns the names applied. */
export async function migrate(database: Database, migrations: Migrations): Promise<string[]> {
  if ((await pendingMigrations(database, migrations)).length === 0) return [];

  // So that a migration which takes a grant away takes it from the role that holds it.
  const role = database.role === SHARED_ROLE ? SHARED_ROLE : `"${database.role.replaceAll('"', '""')}"`;
  const steps = Object.entries(migrations).map(([name, text]): [string, Migration] => [
    name,
    { up: async (db) => void (await sql.raw(UNHURRIED + text.replaceAll(SHARED_ROLE, role)).execute(db)) },
  ]);
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(steps)) };
  const migrator = new Migrator({
    db: database.owner.withoutPlugins(),
    provider,
    allowUnorderedMigrations: true,
  });
  const { error, results = [] } = await migrator.migrateToLatest();
  if (error)
    throw new Error(
      `Migrating failed at ${results.find((each) => each.status === 'Error')?.migrationName ?? 'the start'}`,
      {
        cause: error,
      },
    );
  return results.map((result) => result.migrationName);
}
