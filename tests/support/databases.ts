import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { pino } from 'pino';
import { Database } from '#gateway/platform/db/database';
import { scratchFolder } from '../../scripts/scratch.js';
import { query } from './query';

const serverUrl = process.env.TEST_DATABASE_URL;

/** True under `npm run test:postgres`. Otherwise tests run on the embedded database. */
export const onPostgres = Boolean(serverUrl);

const PGLITE = 'node_modules/@electric-sql/pglite';
const BLANK = `.cache/pglite-${JSON.parse(fs.readFileSync(`${PGLITE}/package.json`, 'utf8')).version}`;

/** V8 shares compiled code for as long as anyone holds it, so each embedded database need not compile its own. */
if (!onPostgres)
  globalThis.compiledPglite ??= await WebAssembly.compile(fs.readFileSync(`${PGLITE}/dist/pglite.wasm`));

/** A template with no tables. Creating an embedded database takes seconds, so one is kept between runs. */
export async function blank() {
  if (onPostgres) return undefined;
  if (!fs.existsSync(`${BLANK}/postgres`)) await (await Database.open({ dataDir: BLANK }, pino())).close();
  return BLANK;
}

/** A new database, empty or a copy of `template`. `env` points a `crossrate` process at it. */
export async function createDatabase(template?) {
  if (!serverUrl) {
    const dataDir = scratchFolder('crossrate-test-');
    if (template) fs.cpSync(template, dataDir, { recursive: true });
    return {
      name: dataDir,
      location: { dataDir },
      env: { DATA_DIR: dataDir },
      drop: async () => fs.rmSync(dataDir, { recursive: true, force: true }),
    };
  }
  const name = `crossrate_${randomUUID().replaceAll('-', '')}`;
  await query(serverUrl, `create database ${name} ${template ? `template ${template}` : ''}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return {
    name,
    location: { url },
    env: { DATABASE_URL: url },
    drop: () => query(serverUrl, `drop database ${name} with (force)`),
  };
}
