// Two backups that version 0.1.0 wrote of one real installation, without and with SECRETS_KEY. Its administrator had
// turned an authenticator on, and was signed in.
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { pino } from 'pino';
import { createSandboxTables } from '#gateway/demo/sandbox';
import { MIGRATIONS } from '#gateway/migrations/index';
import { copyIn } from '#gateway/platform/db/copy';
import { Database } from '#gateway/platform/db/database';
import { migrate } from '#gateway/platform/db/migrate';
import { createPgBossTables } from '#gateway/platform/jobs/pg-boss-tables';

export const FIRST_RELEASE = {
  backup: 'tests/compatibility/backups/0.1.0.gz',
  backupWithKey: 'tests/compatibility/backups/0.1.0-with-key.gz',
  key: 'k'.repeat(44),
  password: 'A-long-first-password-7',
  authAppSecret: '234CGE35PRMPZM33EUPJILA3HLUOTKZM',
  recoveryCode: '87J8M-VWKJN',
};

const linesOf = (file) =>
  gunzipSync(fs.readFileSync(file))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** What anyone who holds the backup can read of its keys. */
export function keysInBackup() {
  const lines = linesOf(FIRST_RELEASE.backup);
  return Object.fromEntries(lines[lines.findIndex(({ table }) => table === 'secrets') + 1].rows);
}

export async function onDatabase(location, work) {
  const database = await Database.open(location, pino({ level: 'silent' }));
  return work(database).finally(() => database.close());
}

/** Leaves an empty database as 0.1.0 would have, with no later migration. */
export function installFirstRelease(location, file = FIRST_RELEASE.backup) {
  const [{ migrations, isDemo }, ...parts] = linesOf(file);
  return onDatabase(location, async (database) => {
    await migrate(database, Object.fromEntries(migrations.map((name) => [name, MIGRATIONS[name]])));
    await createPgBossTables(database.owner, migrations);
    if (isDemo) await createSandboxTables(database);
    const connection = await database.connect();
    await copyIn(connection, parts).finally(() => connection.release());
  });
}
