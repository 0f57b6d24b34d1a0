// The whole gateway on the database named by the first argument. The rest name the clients that it takes on.
// With --second it joins a database that another has filled. With --idle it works no jobs or schedules.
import { parseArgs } from 'node:util';
import { pino } from 'pino';
import { createSandbox, createSandboxTables } from '#gateway/demo/sandbox';
import { populateTenants } from '#gateway/demo/seed';
import { createGateway, prepareDatabase } from '#gateway/main';
import { createCompany } from '#gateway/modules/parties/clients/index';
import { createUser, hashPassword } from '#gateway/modules/parties/identity/index';
import { changeSettings } from '#gateway/modules/parties/tenants/index';
import { systemClock as clock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { answer, sharedNowMs } from './subject.js';

const {
  values: { second, idle },
  positionals: [databaseUrl, ...clients],
} = parseArgs({
  options: { second: { type: 'boolean' }, idle: { type: 'boolean' } },
  allowPositionals: true,
});

const log = pino({ level: 'error' });
const database = await Database.open({ url: databaseUrl }, log);
await prepareDatabase(database);
await createSandboxTables(database);
const sandbox = createSandbox(database, clock);
const gateway = await createGateway({
  database,
  log,
  clock,
  adapters: sandbox,
  electionUrl: databaseUrl,
  requestsPerTenSeconds: 1e6,
});
await gateway.start();

async function populate(context) {
  // The quotes are all taken beforehand.
  await changeSettings(context, { quoteFirmSeconds: 300 });
  const passwordHash = await hashPassword('Demo-pass-1');
  for (const name of clients) {
    const { id: companyId } = await createCompany(context, {
      name,
      category: 'enterprise',
      countryCode: 'AU',
    });
    const email = `${name}@example.com`;
    await createUser(context, { username: name, name, email, role: 'Admin', companyId, passwordHash });
  }
}

if (!second) {
  await populateTenants(gateway);
  await gateway.platform.runner.runAsSystem('harbour', 'bench', populate);
  sandbox.rates.tick();
  setInterval(() => sandbox.rates.tick(), 1000);
}
if (!idle) gateway.startWorkers();
const url = await gateway.listen('127.0.0.1', 0);

let committedAtMs;
gateway.platform.runner.committed$.subscribe((events) => {
  for (const { type, id } of events)
    if (committedAtMs && type.startsWith('order.') && !(id in committedAtMs))
      committedAtMs[id] = sharedNowMs();
});

/** Adds each statement from now on to `statements`, until the function that it gives is called. */
function record(statements) {
  const { pool } = database;
  const { connect } = pool;
  pool.connect = async () => {
    const connection = await connect();
    const transaction = [];
    statements.push(transaction);
    return {
      ...connection,
      query(text, values) {
        transaction.push({ text, values });
        return connection.query(text, values);
      },
    };
  };
  return () => (pool.connect = connect);
}
let [recorded, stopRecording] = [];

answer({
  url: () => url,
  timeCommits: () => (committedAtMs = {}),
  committedAtMs: () => committedAtMs,
  tickFast: () => Boolean(setInterval(() => sandbox.rates.tick(), 50)),
  record: () => Boolean((stopRecording = record((recorded = [])))),
  /** For each use of a connection, its statements. */
  recorded: () => stopRecording() && recorded,
  heapMegabytes() {
    globalThis.gc();
    return process.memoryUsage().heapUsed / 2 ** 20;
  },
});
