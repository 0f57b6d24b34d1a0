// Runs the jobs of one lease, and deals with those that fail.
import type { Logger } from 'pino';
import { Pump } from '../pump.js';
import { hasTriesLeft, RETRY_WAITS } from '../retry.js';
import { isOutage, type Job, type JobRunner } from './job.js';
import type { Line } from './lanes.js';
import { RENEW_EVERY_MS, type Lease, type StoredJob } from './lease.js';

interface Hand {
  readonly lease: Lease;
  readonly runner: JobRunner;
  readonly log: Logger;
  readonly jobNamed: (name: string) => Job;
}

export const messageOf = (error: unknown) =>
  (error instanceof Error ? error.message : 'Unknown error').slice(0, 500);

function park(runner: JobRunner, { seq, job, tenantId, event }: StoredJob, error: unknown): Promise<void> {
  return runner.runAsSystem(tenantId, 'park job', async (context) => {
    const { tx, now } = context;
    if (!(await tx.deleteFrom('jobs').where('seq', '=', seq).returning('seq').executeTakeFirst())) return;
    const { id } = await tx
      .insertInto('parkedJobs')
      .values({ job, event: JSON.stringify(event), error: messageOf(error), createdAt: now })
      .returning('id')
      .executeTakeFirstOrThrow();
    context.changed({ type: 'job.parked', id, staffOnly: true });
  });
}

/** Says whether it was done. */
async function attempt({ lease, runner, log, jobNamed }: Hand, stored: StoredJob): Promise<boolean> {
  const { job, tenantId, event, failures } = stored;
  try {
    await jobNamed(job).perform(runner, tenantId, event);
    return true;
  } catch (err) {
    // An outage costs the job none of its tries.
    if (isOutage(err)) throw err;
    log.warn({ err, job, failures }, 'A job failed');
    if (event.ids) await lease.split(stored);
    else await (hasTriesLeft(RETRY_WAITS.job, failures) ? lease.backOff(stored) : park(runner, stored, err));
    return false;
  }
}

/** Ends the lease, and says whether the line has more. */
export async function performAll(hand: Hand, taken: readonly StoredJob[], line?: Line): Promise<boolean> {
  const { lease, log } = hand;
  const renewing = new Pump(
    () => lease.renew(),
    (err) => log.warn({ err }, 'The hold on running jobs could not be renewed'),
  );
  const timer = setInterval(() => renewing.wake(), RENEW_EVERY_MS);
  const done: StoredJob[] = [];
  let hasMore: boolean;
  try {
    for (const stored of taken) if (lease.begin(stored) && (await attempt(hand, stored))) done.push(stored);
  } finally {
    clearInterval(timer);
    await renewing.stop();
    hasMore = await lease.end(done, line);
  }
  return hasMore;
}
