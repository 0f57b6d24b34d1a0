// The whole gateway on a copy of the large book, named by the first argument. It works no jobs or schedules until asked.
import { pino } from 'pino';
import { createSandbox } from '#gateway/demo/sandbox';
import { createGateway, prepareDatabase } from '#gateway/main';
import { systemClock as clock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { answer } from './subject.js';

const log = pino({ level: 'error' });
const database = await Database.open({ url: process.argv[2] }, log);
await prepareDatabase(database);
const sandbox = createSandbox(database, clock, { isDemo: true });
const gateway = await createGateway({ database, log, clock, adapters: sandbox, requestsPerTenSeconds: 1e6 });
await gateway.start();
const url = await gateway.listen('127.0.0.1', 0);

// The second tick confirms a jump.
sandbox.rates.tick();
sandbox.rates.tick();
setInterval(() => sandbox.rates.tick(), 1000);
await gateway.runSchedules();
await gateway.settle();

answer({
  url: () => url,
  settle: () => gateway.settle().then(() => true),
  async runSchedule(name) {
    const schedule = gateway.all('schedules').find((each) => each.name === name);
    await schedule.run(gateway.platform.runner, 'harbour');
    return true;
  },
  tick: () => sandbox.rates.tick() ?? true,
  tickFast: () => Boolean(setInterval(() => sandbox.rates.tick(), 50)),
  startWorkers: () => gateway.startWorkers() ?? true,
  cpuMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
});
