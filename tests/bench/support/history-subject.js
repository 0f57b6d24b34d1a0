// The whole gateway without its workers, on a copy of the large book that the first argument names.
import { pino } from 'pino';
import { createSandbox } from '#gateway/demo/sandbox';
import { createGateway, prepareDatabase } from '#gateway/main';
import { indexAuditLog } from '#gateway/modules/parties/audit/index';
import { systemClock as clock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { keepEndedDays } from '#gateway/reports/general-ledger/index';
import { answer } from './subject.js';

const log = pino({ level: 'error' });
const database = await Database.open({ url: process.argv[2] }, log);
await prepareDatabase(database);
const sandbox = createSandbox(database, clock, { isDemo: true });
const gateway = await createGateway({ database, log, clock, adapters: sandbox, requestsPerTenSeconds: 1e6 });
await gateway.start();
const url = await gateway.listen('127.0.0.1', 0);
const { runner } = gateway.platform;

// The second tick confirms a jump.
sandbox.rates.tick();
sandbox.rates.tick();

answer({
  url: () => url,
  keepDays: () => keepEndedDays.run(runner, 'harbour').then(() => true),
  async indexAuditLog() {
    while (await indexAuditLog(runner, 'harbour'));
    return true;
  },
  tickFast: () => Boolean(setInterval(() => sandbox.rates.tick(), 50)),
  cpuMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
});
