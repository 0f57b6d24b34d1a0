import { sql } from 'kysely';
import type { Logger } from 'pino';
import { DAY_MS } from '#shared/calendar/date';
import { createGateway } from '../main.js';
import { hashPassword } from '../modules/parties/identity/index.js';
import { listTenants } from '../modules/parties/tenants/index.js';
import { ManualClock } from '../platform/clock.js';
import type { Database } from '../platform/db/database.js';
import type { Gateway } from '../platform/gateway.js';
import { DEMO_PASSWORD, TENANTS } from './cast.js';
import { History, playHistories } from './history.js';
import { recordSimulatedCloses, recordSimulatedSeconds } from './market-record.js';
import { populate } from './populate.js';
import { createSandbox, sandboxPartners } from './sandbox.js';
import { Stage } from './stage.js';

export async function populateTenants({ platform }: Gateway): Promise<void> {
  const existing = (await listTenants(platform.database.owner)).map((tenant) => tenant.id);
  const passwordHash = await hashPassword(DEMO_PASSWORD);
  for (const tenant of TENANTS.filter(({ id }) => !existing.includes(id))) {
    await platform.runner.runAsSystem(tenant.id, 'demo', (context) =>
      populate(context, tenant, passwordHash),
    );
  }
}

export async function isSeeded({ owner }: Database): Promise<boolean> {
  return (
    (await owner.selectFrom('demoProgress').select('step').where('step', '=', 'today').execute()).length >=
    TENANTS.length
  );
}

/** Makes the demo tenants and their history, on a gateway of its own whose clock it moves. */
export async function seed(database: Database, log: Logger, now: Date): Promise<void> {
  const clock = new ManualClock(new Date(now.getTime() - 60 * DAY_MS));
  const sandbox = createSandbox(database, clock, { isDemo: true });
  const adapters = { ...sandbox, ...sandboxPartners(clock) };
  const gateway = await createGateway({ database, clock, log, adapters });
  const setDurable = (value: 'on' | 'off') =>
    sql`set synchronous_commit = ${sql.raw(value)}`.execute(database.owner);

  // History that a crash loses is simply played again, so it need not wait for the disk.
  if (database.pool.embedded) await setDurable('off');
  await gateway.start();
  try {
    await populateTenants(gateway);
    await recordSimulatedCloses(database.owner, sandbox.rates, now);
    const histories = TENANTS.map((tenant, index) => {
      const stage = new Stage(gateway.platform, sandbox, tenant, 20_260_101 + index);
      return new History(gateway, clock, stage, index === 0 ? 5 : 1);
    });
    // The default tenant goes last, so that its work is the freshest.
    await playHistories(histories.reverse(), now);
    await recordSimulatedSeconds(database.owner, sandbox.rates, now);
  } finally {
    await gateway.stop();
    if (database.pool.embedded) await setDurable('on');
  }
  await sql`analyze`.execute(database.owner);
}
