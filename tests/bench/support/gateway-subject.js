// The whole gateway, with its workers, on the database named by the first argument. The rest name its clients.
import { pino } from 'pino';
import { createSandbox, createSandboxTables } from '#gateway/demo/sandbox';
import { populateTenants } from '#gateway/demo/seed';
import { createGateway, prepareDatabase } from '#gateway/main';
import { createCompany } from '#gateway/modules/clients/index';
import { createUser, hashPassword } from '#gateway/modules/identity/index';
import { changeSettings } from '#gateway/modules/tenants/index';
import { systemClock as clock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { answer, sharedNowMs } from './subject.js';

const log = pino({ level: 'error' });
const database = await Database.open({ url: process.argv[2] }, log);
await prepareDatabase(database);
await createSandboxTables(database);
const sandbox = createSandbox(database, clock);
const gateway = await createGateway({ database, log, clock, adapters: sandbox, requestsPerTenSeconds: 1e6 });
await gateway.start();
await populateTenants(gateway);
// The quotes are all taken beforehand.
await gateway.platform.runner.runAsSystem('harbour', 'bench', (context) =>
  changeSettings(context, { quoteFirmSeconds: 300 }),
);
const passwordHash = await hashPassword('Demo-pass-1');
await gateway.platform.runner.runAsSystem('harbour', 'bench', async (context) => {
  for (const name of process.argv.slice(3)) {
    const { id: companyId } = await createCompany(context, {
      name,
      category: 'enterprise',
      countryCode: 'AU',
    });
    await createUser(context, {
      username: name,
      name,
      email: `${name}@example.com`,
      role: 'Admin',
      companyId,
      passwordHash,
    });
  }
});
await gateway.startWorkers();
const url = await gateway.listen('127.0.0.1', 0);
sandbox.rates.tick();
setInterval(() => sandbox.rates.tick(), 1000);

const committedAtMs = {};
gateway.platform.runner.committed$.subscribe((events) => {
  for (const { type, id } of events) if (type === 'conversion.booked') committedAtMs[id] = sharedNowMs();
});

answer({
  url: () => url,
  committedAtMs: () => committedAtMs,
  tickFast: () => Boolean(setInterval(() => sandbox.rates.tick(), 50)),
});
