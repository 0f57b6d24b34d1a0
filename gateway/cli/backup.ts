import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { createSandboxTables } from '../demo/index.js';
import { prepareDatabase } from '../main.js';
import { MIGRATIONS } from '../migrations/index.js';
import { suspendConnections } from '../modules/connections/index.js';
import { listTenants } from '../modules/tenants/index.js';
import { copyIn, copyOut, type Part } from '../platform/db/copy.js';
import { migrate, pendingMigrations } from '../platform/db/migrate.js';
import { createPgBossTables } from '../platform/jobs/pg-boss-tables.js';
import { OperatorError } from '../platform/operator-error.js';
import { inEnvironment } from './environment.js';

const header = z.object({
  crossrateBackup: z.literal(1),
  migrations: z.array(z.string()),
  isDemo: z.boolean(),
});

const MAY_RESEND =
  'Switched off by a restore. Compare the waiting payments with those that the bank has, and then save these settings again.';

function fileIn(args: string[], command: string): string {
  const [file, another] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!file || another) throw new OperatorError(`Name one file: crossrate ${command} FILE`);
  return file;
}

const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function backup(args: string[]): Promise<void> {
  const file = fileIn(args, 'backup');
  if (fs.existsSync(file)) throw new OperatorError(`${file} already exists. Choose another name.`);
  return inEnvironment({ mustExist: true }, async ({ database }) => {
    const pending = await pendingMigrations(database, MIGRATIONS);
    const migrations = Object.keys(MIGRATIONS).filter((name) => !pending.includes(name));
    if (migrations.length === 0)
      throw new OperatorError('This database is empty, so there is nothing to back up.');
    const isDemo = (await listTenants(database.owner)).some((tenant) => tenant.simulated);

    const connection = await database.connect();
    async function* lines() {
      yield `${JSON.stringify({ crossrateBackup: 1, migrations, isDemo } satisfies z.output<typeof header>)}\n`;
      for await (const part of copyOut(connection)) yield `${JSON.stringify(part)}\n`;
    }
    // It gets its name only once it is whole.
    const partial = `${file}.partial`;
    try {
      await pipeline(lines, createGzip(), fs.createWriteStream(partial, { mode: 0o600, flush: true }));
      fs.renameSync(partial, file);
    } catch (error) {
      fs.rmSync(partial, { force: true });
      throw new OperatorError(`The backup failed: ${causeOf(error)}`);
    } finally {
      connection.release();
    }
    console.log(`Wrote ${file}. It holds everything, password hashes too, so keep it safe.`);
  });
}

async function* linesOf(file: string): AsyncGenerator<unknown> {
  const text = createGunzip();
  fs.createReadStream(file)
    .on('error', (error) => text.destroy(error))
    .pipe(text);
  for await (const line of createInterface({ input: text })) yield JSON.parse(line);
}

export async function restore(args: string[]): Promise<void> {
  const file = fileIn(args, 'restore');
  const unreadable = (error: unknown) =>
    Promise.reject(
      new OperatorError(`${file} cannot be restored: ${causeOf(error)}. Nothing from it was kept.`),
    );
  const lines = linesOf(file);
  const { data: given } = header.safeParse((await lines.next().catch(unreadable)).value);
  if (!given) return unreadable('it is not a Crossrate backup');
  if (given.migrations.some((name) => !(name in MIGRATIONS))) return unreadable('a newer Crossrate wrote it');

  await inEnvironment({}, async ({ database }) => {
    const pending = await pendingMigrations(database, MIGRATIONS);
    const applied = Object.keys(MIGRATIONS).filter((name) => !pending.includes(name));
    if (
      applied.some((name) => !given.migrations.includes(name)) ||
      (applied.length > 0 && (await listTenants(database.owner)).length > 0)
    )
      throw new OperatorError('Restore into an empty database. This one is in use, and was not changed.');

    // The rows go into the schema that they came from, and later migrations then bring both up to date.
    await migrate(
      database,
      Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => given.migrations.includes(name))),
    );
    await createPgBossTables(database.owner, given.migrations);
    if (given.isDemo) await createSandboxTables(database);
    const connection = await database.connect();
    const rows = await copyIn(connection, lines as AsyncIterable<Part>)
      .catch(unreadable)
      .finally(() => connection.release());
    await prepareDatabase(database);
    // A backup does not know of the files sent since, so their payments would go to the bank again.
    const suspended = await suspendConnections(database.owner, 'sftp', MAY_RESEND, new Date());
    console.log(`Restored ${rows} rows. Check them with \`crossrate verify\`.`);
    if (suspended > 0) console.log(`SFTP connections: ${suspended}. ${MAY_RESEND}`);
  });
}
