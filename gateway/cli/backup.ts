import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { createSandboxTables } from '../demo/index.js';
import { MIGRATIONS } from '../migrations/index.js';
import { suspendConnections } from '../modules/parties/connections/index.js';
import { listTenants } from '../modules/parties/tenants/index.js';
import { readConfig, type Config } from '../platform/config.js';
import { copyIn, copyOut, type Part } from '../platform/db/copy.js';
import type { Database } from '../platform/db/database.js';
import { migrate, pendingMigrations } from '../platform/db/migrate.js';
import { createPgBossTables } from '../platform/jobs/pg-boss-tables.js';
import { causeOf, OperatorError } from '../platform/operator-error.js';
import { storedKeyring } from '../platform/vault.js';
import { holdUnfinished } from '../workflows/after-restore.js';
import { NoKeyOpensIt, readLines, writeLines } from './backup-file.js';
import { inEnvironment } from './environment.js';
import { upgrade } from './migrate.js';
import { givenKey, keyNeeded, makeKey, requireKeyTo } from './operator-key.js';

const header = z.object({
  crossrateBackup: z.literal(1),
  migrations: z.array(z.string()),
  isDemo: z.boolean(),
});

const MAY_RESEND =
  'Switched off by a restore. Compare the waiting payments with those that the bank has, and then save these settings again.';
const MAY_REPEAT =
  'They wait until a settlement officer has compared them with the bank, under Complete payments.';

/** A backup does not know what has gone to the bank since, so it would go again. Gives what to tell the operator. */
async function holdBack({ owner }: Database): Promise<string[]> {
  const held = await holdUnfinished(owner);
  const suspended = await suspendConnections(owner, 'sftp', MAY_RESEND, new Date());
  return [
    ...(held > 0 ? [`Unfinished payments, refunds and direct debits: ${held}. ${MAY_REPEAT}`] : []),
    ...(suspended > 0 ? [`SFTP connections: ${suspended}. ${MAY_RESEND}`] : []),
  ];
}

function fileIn(args: string[], command: string): string {
  const [file, another] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!file || another) throw new OperatorError(`Name one file: crossrate ${command} FILE`);
  return file;
}

export function backup(args: string[]): Promise<void> {
  const file = fileIn(args, 'backup');
  if (fs.existsSync(file)) throw new OperatorError(`${file} already exists. Choose another name.`);
  return inEnvironment({ mustExist: true }, async ({ config, database }) => {
    const pending = await pendingMigrations(database, MIGRATIONS);
    const migrations = Object.keys(MIGRATIONS).filter((name) => !pending.includes(name));
    if (migrations.length === 0)
      throw new OperatorError('This database is empty, so there is nothing to back up.');
    const isDemo = (await listTenants(database.owner)).some((tenant) => tenant.simulated);

    // One key must open both the file and the secrets in it.
    const withOneKey = { ...config, SECRETS_KEY_PREVIOUS: undefined };
    requireKeyTo(withOneKey, await storedKeyring(database.owner), 'This database');
    const key = givenKey(config) ?? (await makeKey(config));

    const connection = await database.connect();
    async function* lines() {
      yield { crossrateBackup: 1, migrations, isDemo } satisfies z.output<typeof header>;
      yield* copyOut(connection);
    }
    await writeLines(file, key.value, lines())
      .catch((error: unknown) => {
        throw new OperatorError(`The backup failed: ${causeOf(error)}`);
      })
      .finally(() => connection.release());
    console.log(
      `Wrote ${file}, encrypted in the age format. It opens only with ${key.description}. Keep that key for as long as the backup, in another place.`,
    );
  });
}

/** A backup from 0.1.0 is not encrypted, but the secrets in it can be. */
async function* requiringKey(config: Config, parts: AsyncIterable<Part>): AsyncGenerator<Part> {
  let table = '';
  for await (const part of parts) {
    if ('table' in part) table = part.table;
    if (table === 'secrets' && 'rows' in part)
      for (const [, value] of part.rows)
        requireKeyTo(config, value ?? undefined, 'Each secret in this backup');
    yield part;
  }
}

export async function restore(args: string[]): Promise<void> {
  const file = fileIn(args, 'restore');
  const config = readConfig(process.env);
  function unreadable(error: unknown): never {
    if (error instanceof NoKeyOpensIt) throw keyNeeded(config, file);
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`${file} cannot be restored: ${causeOf(error)}. Nothing from it was kept.`);
  }
  const keys = [givenKey(config)?.value, config.SECRETS_KEY_PREVIOUS].filter((key) => key !== undefined);
  const lines = readLines(file, keys);
  const { data: given } = header.safeParse((await lines.next().catch(unreadable)).value);
  if (!given) return unreadable('it is not a Crossrate backup');
  if (given.migrations.some((name) => !(name in MIGRATIONS))) return unreadable('a newer Crossrate wrote it');

  await inEnvironment({}, async ({ database }) => {
    const pending = await pendingMigrations(database, MIGRATIONS);
    const applied = Object.keys(MIGRATIONS).filter((name) => !pending.includes(name));
    if (applied.length > 0 && (await listTenants(database.owner)).length > 0)
      throw new OperatorError('Restore into an empty database. This one is in use, and was not changed.');
    if (applied.some((name) => !given.migrations.includes(name)))
      throw new OperatorError(
        "This database holds no data, but its tables are newer than the backup's. Restore into one that nothing has migrated.",
      );

    // The rows go into the schema that they came from, and later migrations then bring both up to date.
    await migrate(
      database,
      Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => given.migrations.includes(name))),
    );
    await createPgBossTables(database.owner, given.migrations);
    if (given.isDemo) await createSandboxTables(database);
    const connection = await database.connect();
    const rows = await copyIn(connection, requiringKey(config, lines as AsyncIterable<Part>))
      .catch(unreadable)
      .finally(() => connection.release());
    await upgrade(config, database);
    const notices = await holdBack(database);
    console.log(`Restored ${rows} rows. Check them with \`crossrate verify\`.`);
    for (const notice of notices) console.log(notice);
  });
}

/** For a database that was taken back by other means, such as `pg_restore`. */
export function afterRestore(): Promise<void> {
  return inEnvironment({ mustExist: true }, async ({ config, database }) => {
    await upgrade(config, database);
    console.log((await holdBack(database)).join('\n') || 'Nothing was on its way to a bank.');
  });
}
