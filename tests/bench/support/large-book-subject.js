// The steps in making the large book that need the gateway's own code, on the database named by the first argument.
import { sql } from 'kysely';
import { pino } from 'pino';
import { addDays } from '#shared/calendar/date';
import { TENANTS } from '#gateway/demo/cast';
import { createSandbox, createSandboxTables } from '#gateway/demo/sandbox';
import { seed } from '#gateway/demo/seed';
import { Stage } from '#gateway/demo/stage';
import { createGateway, prepareDatabase } from '#gateway/main';
import { lastEndedDay } from '#gateway/modules/money/ledger/index';
import { indexAuditLog } from '#gateway/modules/parties/audit/index';
import { systemClock as clock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { closeBooks, keepEndedDays } from '#gateway/reports/general-ledger/index';
import { answer } from './subject.js';

const log = pino({ level: 'error' });
const database = await Database.open({ url: process.argv[2] }, log);
await prepareDatabase(database);

/** As if each day had been closed the next morning. Checkpoints take in what that posted. */
const SPREAD_CLOSINGS = `
  set local statement_timeout = 0; set local session_replication_role = replica;
  update journals set posted_at = (value_date + 1 + time '09:00') at time zone 'Australia/Sydney'
  where tenant_id = 'harbour' and cause_kind = 'dayEnd' and value_date < current_date - 2;
  update transfers as t set posted_at = j.posted_at from journals as j
  where j.id = t.journal_id and j.tenant_id = 'harbour' and j.cause_kind = 'dayEnd';
  insert into house_checkpoints as c (tenant_id, as_of, kind, currency, minor)
  select 'harbour', as_of, kind, currency, sum(minor)
  from (select distinct as_of from house_checkpoints where tenant_id = 'harbour') as moments
  join (select p.* from postings as p join journals as j on j.id = journal_id where j.tenant_id = 'harbour' and cause_kind = 'dayEnd') as p
    on posted_at < as_of
  group by 2, 3, 4 on conflict (tenant_id, as_of, kind, currency, account_id) do update set minor = c.minor + excluded.minor`;

answer({
  /** Starting has done it, in case the demo's template is from an earlier release. */
  migrate: () => true,

  async seed() {
    await createSandboxTables(database);
    await seed(database, log, clock.now());
    return database.close().then(() => true);
  },

  /** Keeps the general ledger's days, closes all but the last that has ended, and lets every schedule catch up. */
  async closeHistory() {
    const sandbox = createSandbox(database, clock, { isDemo: true });
    const gateway = await createGateway({ database, log, clock, adapters: sandbox });
    await gateway.start();
    await keepEndedDays.run(gateway.platform.runner, 'harbour');
    const stage = new Stage(gateway.platform, sandbox, TENANTS[0], 1);
    const closeUpTo = (daysBack) =>
      stage.as('treasury', async (context) =>
        closeBooks(context, addDays(await lastEndedDay(context), -daysBack)),
      );
    await closeUpTo(2);
    await sql.raw(SPREAD_CLOSINGS).execute(database.owner);
    await closeUpTo(1);
    while (await indexAuditLog(gateway.platform.runner, 'harbour'));
    // The second tick confirms a jump.
    sandbox.rates.tick();
    sandbox.rates.tick();
    await gateway.runSchedules();
    await gateway.settle();
    await gateway.stop();
    return database.close().then(() => true);
  },
});
