import { chunk } from 'es-toolkit/array';
import type { Logger } from 'pino';
import type { Runner } from '../commands/runner.js';
import type { Database } from '../db/database.js';
import { DatabaseAway } from '../db/pool.js';
import type { StorageWatch } from '../db/storage-watch.js';
import type { Sql } from '../db/tables.js';
import type { DomainEvent } from '../events.js';
import { Pump } from '../pump.js';
import { hasTriesLeft, RETRY_WAITS } from '../retry.js';
import { ClockInDoubt, type ClockGuard } from '../time/clock-guard.js';
import { QUEUES, type Job, type Queue } from './job.js';
import { Lease, RENEW_EVERY_MS, type StoredJob } from './lease.js';

interface Work {
  readonly job: string;
  readonly event: DomainEvent;
}

const BATCH_SIZES: Record<Queue, number> = { reactions: 20, bank: 1, mail: 1, sms: 1, provider: 1 };
/** Only the leader has the sessions on which orders go out. */
const LEADERS_QUEUE: Queue = 'provider';
/** These go on while the clock is in doubt, to tell the operator and to let people sign in. */
const MESSAGE_QUEUES: readonly Queue[] = ['mail', 'sms'];
const POLL_MS = 2000;
const ROWS_PER_INSERT = 1000;

const messageOf = (error: unknown) =>
  (error instanceof Error ? error.message : 'Unknown error').slice(0, 500);

export class JobQueue {
  /** How often a queue itself could not be read or written, since this gateway started. */
  failures = 0;
  /** The queues whose latest turn failed so, with the cause. */
  readonly failing = new Map<Queue, string>();

  private readonly jobs = new Map<string, Job>();
  private readonly workers = new Map<Queue, Pump>();
  private isLeading = false;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
    private readonly storage?: Pick<StorageWatch, 'fault'>,
    private readonly clockGuard?: Pick<ClockGuard, 'doubt'>,
  ) {}

  register(job: Job): void {
    if (this.jobs.has(job.name)) throw new Error(`Two jobs are named ${job.name}`);
    this.jobs.set(job.name, job);
  }

  enqueueFor(tx: Sql, events: readonly DomainEvent[]): Promise<void> {
    const work = [...this.jobs.values()].flatMap(({ name, on }) => {
      const oncePerRecord = new Map(
        events.filter((event) => on.includes(event.type)).map((event) => [event.id, event]),
      );
      return [...oncePerRecord.values()].map((event) => ({ job: name, event }));
    });
    return this.enqueue(tx, work);
  }

  /** Through the command's own transaction, so that the jobs exist exactly when the command commits. */
  async enqueue(tx: Sql, work: readonly Work[]): Promise<void> {
    const rows = work.map(({ job, event }) => ({
      job,
      queue: this.jobNamed(job).queue,
      event: JSON.stringify(event),
    }));
    for (const some of chunk(rows, ROWS_PER_INSERT)) await tx.insertInto('jobs').values(some).execute();
  }

  startWorkers(runner: Runner): void {
    for (const queue of QUEUES) {
      const worker = new Pump(
        async () => (queue !== LEADERS_QUEUE || this.isLeading) && this.workBatch(runner, queue, false),
        (err) => this.log.error({ err, queue }, 'A job queue could not be worked'),
      );
      this.workers.set(queue, worker);
      worker.pollEvery(POLL_MS);
    }
    runner.committed$.subscribe((events) => {
      for (const job of this.jobs.values()) {
        if (events.some((event) => job.on.includes(event.type))) this.workers.get(job.queue)?.wake();
      }
    });
  }

  /** On giving up the lead, it resolves once the leader's job in hand is done. */
  async setLeading(isLeading: boolean): Promise<void> {
    this.isLeading = isLeading;
    const worker = this.workers.get(LEADERS_QUEUE);
    if (isLeading) worker?.wake();
    else await worker?.idle();
  }

  /** A job that another gateway made for the leader need not wait for a poll. */
  notice(events: readonly DomainEvent[]): void {
    for (const { queue, on } of this.jobs.values())
      if (queue === LEADERS_QUEUE && events.some((event) => on.includes(event.type)))
        this.workers.get(queue)?.wake();
  }

  /** Works every queue until it is empty, without waiting out back-offs. Says whether there was any work. */
  async drain(runner: Runner): Promise<boolean> {
    let worked = false;
    for (const queue of QUEUES) while (await this.workBatch(runner, queue, true)) worked = true;
    return worked;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.workers.values()].map((worker) => worker.stop()));
  }

  private jobNamed(name: string): Job {
    const job = this.jobs.get(name);
    if (!job) throw new Error(`No job is named ${name}`);
    return job;
  }

  private async workBatch(runner: Runner, queue: Queue, ignoreBackOff: boolean): Promise<boolean> {
    // A job that could not record what it did would do it again.
    if (this.storage?.fault) return false;
    const isMessage = MESSAGE_QUEUES.includes(queue);
    if (this.clockGuard?.doubt && !isMessage) return false;
    const lease = new Lease(this.database.owner);
    try {
      const batch = await lease.take(queue, BATCH_SIZES[queue], ignoreBackOff);
      if (batch.length > 0) await this.workThrough(isMessage ? runner.atAnyTime : runner, lease, batch);
      this.failing.delete(queue);
      return batch.length > 0;
    } catch (error) {
      if (error instanceof ClockInDoubt) return false;
      this.failures++;
      this.failing.set(queue, messageOf(error));
      throw error;
    }
  }

  private async workThrough(runner: Runner, lease: Lease, batch: readonly StoredJob[]): Promise<void> {
    const renewing = new Pump(
      () => lease.renew(),
      (err) => this.log.warn({ err }, 'The hold on running jobs could not be renewed'),
    );
    const timer = setInterval(() => renewing.wake(), RENEW_EVERY_MS);
    const done: StoredJob[] = [];
    try {
      for (const stored of batch)
        if (lease.begin(stored) && (await this.attempt(runner, lease, stored))) done.push(stored);
    } finally {
      clearInterval(timer);
      await renewing.stop();
      await lease.end(done);
    }
  }

  /** Says whether it was done. */
  private async attempt(runner: Runner, lease: Lease, stored: StoredJob): Promise<boolean> {
    const { job, tenantId, event, failures } = stored;
    try {
      await this.jobNamed(job).perform(runner, tenantId, event);
      return true;
    } catch (err) {
      // That is no fault of the job's, so it costs none of its tries.
      if (err instanceof DatabaseAway || err instanceof ClockInDoubt) throw err;
      this.log.warn({ err, job, failures }, 'A job failed');
      await (hasTriesLeft(RETRY_WAITS.job, failures) ? lease.backOff(stored) : park(runner, stored, err));
      return false;
    }
  }
}

function park(runner: Runner, { seq, job, tenantId, event }: StoredJob, error: unknown): Promise<void> {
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
