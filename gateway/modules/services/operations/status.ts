import { getStatus } from '#shared/modules/services/operations/contract';
import type { Sql } from '#gateway/platform/db/tables';
import { confidential, type Route } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import { booksAfter } from '../../money/ledger/index.js';

async function waitingIn(db: Sql): Promise<number> {
  const { count } = await db
    .selectFrom('jobs')
    .select((each) => each.fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  return Number(count);
}

/** What can stop a gateway's work: its clock, its storage and its queues. */
export function status(platform: Platform): Route {
  const { metrics, database, clock, clockGuard, storage, jobs } = platform;
  const databaseAheadSeconds = () =>
    clockGuard.databaseAheadMs === null ? null : Math.round(clockGuard.databaseAheadMs / 1000);

  metrics.gauge('clock_in_doubt', 'Whether work waits for the clock to be corrected or confirmed', () =>
    Number(clockGuard.doubt !== undefined),
  );
  metrics.gauge(
    'database_clock_ahead_seconds',
    "How far the database server's clock is ahead of this gateway's",
    () => databaseAheadSeconds() ?? 0,
  );
  metrics.gauge('writes_failing', 'Whether the database is full or read-only', () =>
    Number(storage.fault !== undefined),
  );
  metrics.gauge('waiting_jobs', 'Background work that is queued or running, in all tenants', () =>
    waitingIn(database.owner),
  );
  metrics.gauge(
    'job_queue_failures',
    'Times that a job queue could not be read or written',
    () => jobs.failures,
  );

  async function booksAhead(tenantIds: readonly string[], now: Date) {
    const ahead = { journals: 0, closedDays: 0 };
    for (const tenantId of tenantIds) {
      const { journals, closedDays } = await booksAfter(database.owner, tenantId, now);
      ahead.journals += journals;
      ahead.closedDays += closedDays;
    }
    return ahead;
  }

  return confidential(getStatus, async (call) => {
    const tenantIds = await platform.tenantIds();
    const isOperator = tenantIds[0] === call.actor.tenantId;
    const [now, { doubt }] = [clock.now(), clockGuard];
    return {
      time: now.toISOString(),
      clockDoubt: doubt
        ? {
            reason: doubt.reason,
            aheadSeconds: Math.round(doubt.aheadMs / 1000),
            isYoursToConfirm: isOperator,
            later: await booksAhead(isOperator ? tenantIds : [call.tenantId], now),
          }
        : null,
      databaseAheadSeconds: databaseAheadSeconds(),
      writeFault: storage.fault ?? null,
      waitingJobs: await call.read(({ tx }) => waitingIn(tx)).catch(() => null),
      queueFailures: jobs.failures,
      failingQueues: [...jobs.failing].map(([queue, error]) => ({ queue, error })),
    };
  });
}
