// The whole gateway without its workers, on the database named by the first argument. --history adds the demo's.
import { pino } from 'pino';
import { createSandboxTables } from '#gateway/demo/sandbox';
import { populateTenants, seed } from '#gateway/demo/seed';
import { createGateway, prepareDatabase } from '#gateway/main';
import { systemClock as clock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { answer } from './subject.js';

const log = pino({ level: 'error' });
const database = await Database.open({ url: process.argv[2] }, log);
await prepareDatabase(database);
if (process.argv.includes('--history')) {
  await createSandboxTables(database);
  await seed(database, log, clock.now());
}
const gateway = await createGateway({ database, log, clock, adapters: {} });
await gateway.start();
await populateTenants(gateway);
const url = await gateway.listen('127.0.0.1', 0);

let peakBytes = 0;
setInterval(() => (peakBytes = Math.max(peakBytes, process.memoryUsage.rss())), 20);

answer({
  url: () => url,
  settle: () => gateway.settle().then(() => true),
  /** Since it was last asked. */
  peakMegabytes() {
    const megabytes = peakBytes / 2 ** 20;
    peakBytes = 0;
    return megabytes;
  },
});
