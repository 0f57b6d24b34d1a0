import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pg from 'pg';

const serverUrl = process.env.TEST_DATABASE_URL;

/** True under `npm run test:postgres`. Otherwise tests run on the embedded database. */
export const onPostgres = Boolean(serverUrl);

async function onServer(statement) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A new database, empty or a copy of `template`. `env` points a `crossrate` process at it. */
export async function createDatabase(template?) {
  if (!serverUrl) {
    const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-test-'));
    if (template) fs.cpSync(template, dataDir, { recursive: true });
    return {
      name: dataDir,
      location: { dataDir },
      env: { DATA_DIR: dataDir },
      drop: async () => fs.rmSync(dataDir, { recursive: true, force: true }),
    };
  }
  const name = `crossrate_${randomUUID().replaceAll('-', '')}`;
  await onServer(`create database ${name} ${template ? `template ${template}` : ''}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return {
    name,
    location: { url },
    env: { DATABASE_URL: url },
    drop: () => onServer(`drop database ${name} with (force)`),
  };
}
