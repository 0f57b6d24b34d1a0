import fs from 'node:fs';
import { pino } from 'pino';
import { createSandboxTables } from '#gateway/demo/sandbox';
import { populateTenants } from '#gateway/demo/seed';
import { createGateway, prepareDatabase } from '#gateway/main';
import { ManualClock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { createDatabase, onPostgres } from './databases';

const log = pino({ level: 'error' });
const { dependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const BLANK = `.cache/pglite-${dependencies['@electric-sql/pglite']}`;

/** Creating an embedded database takes seconds, so an empty one is kept between runs. */
async function blankEmbedded() {
  if (!fs.existsSync(`${BLANK}/postgres`)) await (await Database.open({ dataDir: BLANK }, log)).close();
  return BLANK;
}

/** Makes the database that every test file copies: the demo's tenants and people, with no money and no history. */
export default async function setup(project) {
  const template = await createDatabase(onPostgres ? undefined : await blankEmbedded());
  const database = await Database.open(template.location, log);
  await prepareDatabase(database);
  await createSandboxTables(database);
  const gateway = await createGateway({
    database,
    log,
    clock: new ManualClock(new Date('2026-01-05T00:00:00Z')),
    adapters: {},
  });
  await gateway.start();
  await populateTenants(gateway);
  await gateway.settle();
  await gateway.stop();
  await database.close();
  project.provide('template', template.name);
  return template.drop;
}
