import { chunk } from 'es-toolkit/array';
import type { Logger } from 'pino';
import type { Runner } from '../commands/runner.js';
import type { Database } from '../db/database.js';
import type { StorageWatch } from '../db/storage-watch.js';
import type { Sql } from '../db/tables.js';
import { writeLater } from '../db/write-later.js';
import type { DomainEvent } from '../events.js';
import { Pump } from '../pump.js';
import { ClockInDoubt, type ClockGuard } from '../time/clock-guard.js';
import { Dispatcher } from './dispatcher.js';
import type { Job, JobRunner } from './job.js';
import { LANES, NOBODY, QUEUES, type Line, type Queue } from './lanes.js';
import { Lease, waitingLines, type StoredJob } from './lease.js';
import { LockWaits, type Waiter } from './lock-waits.js';
import { messageOf, performAll } from './perform.js';
import { workFor, type Work } from './work.js';

const POLL_MS = 2000;
const ROWS_PER_INSERT = 1000;
const DRAINED_AT_ONCE = 20;
/** A failure to read every lane at once is shown as this one's. */
const ANY_LANE: Queue = 'reactions';

interface Commit {
  readonly tenantId: string;
  readonly events: readonly DomainEvent[];
}

export class JobQueue {
  /** How often a queue itself could not be read or written, since this gateway started. */
  failures = 0;
  /** The queues whose latest turn failed so, with the cause. */
  readonly failing = new Map<Queue, string>();
  readonly lockWaits: LockWaits;

  private readonly jobs = new Map<string, Job>();
  private workers: { readonly dispatcher: Dispatcher; readonly poll: Pump } | undefined;
  /** Work that this process has committed and woken a line for, which the outbox has yet to repeat. */
  private readonly foretold = new Set<string>();
  private isLeading = false;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
    private readonly storage?: Pick<StorageWatch, 'fault'>,
    private readonly clockGuard?: Pick<ClockGuard, 'doubt'>,
  ) {
    this.lockWaits = new LockWaits(database.pool.embedded);
  }

  register(job: Job): void {
    if (this.jobs.has(job.name)) throw new Error(`Two jobs are named ${job.name}`);
    this.jobs.set(job.name, job);
  }

  enqueueFor(tx: Sql, events: readonly DomainEvent[]): Promise<void> {
    return this.enqueue(tx, workFor([...this.jobs.values()], events));
  }

  /** Through the command's own transaction, so that the jobs exist exactly when the command commits. */
  async enqueue(tx: Sql, work: readonly Work[]): Promise<void> {
    const rows = work.map(({ job, event, party = event.ownerId ?? NOBODY }) => ({
      job,
      party,
      queue: this.jobNamed(job).queue,
      event: JSON.stringify(event),
    }));
    for (const some of chunk(rows, ROWS_PER_INSERT)) await writeLater(tx, tx.insertInto('jobs').values(some));
  }

  /** With `leadersOnly`, it leaves to other processes all that they can do. */
  startWorkers(runner: Runner, { leadersOnly = false } = {}): void {
    const report = (err: unknown, queue?: Queue) =>
      this.log.error({ err, queue }, 'A job queue could not be worked');
    const dispatcher = new Dispatcher(
      (queue) => this.isOpen(queue) && (LANES[queue].isLeaders ? this.isLeading : !leadersOnly),
      (line, waiter) =>
        this.counting(line.queue, () => this.serve(runner, line, waiter)).catch((error: unknown) => {
          report(error, line.queue);
          return false;
        }),
    );
    // It finds what no event announces: a back-off that has ended, a dead worker's jobs, a retry.
    const poll = new Pump(async () => {
      this.foretold.clear();
      if (this.storage?.fault) return;
      await this.counting(ANY_LANE, async () => {
        const lines = await waitingLines(this.database.owner);
        for (const queue of this.failing.keys())
          if (!lines.some((line) => line.queue === queue)) this.failing.delete(queue);
        dispatcher.wake(lines);
        return false;
      });
    }, report);
    this.workers = { dispatcher, poll };
    poll.pollEvery(POLL_MS);
    runner.committed$.subscribe((events) => {
      const [first] = events;
      if (first) this.wakeFor({ tenantId: first.tenantId, events }, (key) => Boolean(this.foretold.add(key)));
    });
  }

  /** On giving up the lead, it resolves once the leader's jobs in hand are done. */
  async setLeading(isLeading: boolean): Promise<void> {
    this.isLeading = isLeading;
    if (isLeading) this.workers?.poll.wake();
    else await this.workers?.dispatcher.idle((queue) => LANES[queue].isLeaders === true);
  }

  /** A job that another process made need not wait for a poll. */
  notice(commits: readonly Commit[]): void {
    for (const commit of commits) this.wakeFor(commit, (key) => !this.foretold.delete(key));
  }

  /** Runs every job, one at a time and without waiting out back-offs. Says whether there was any. */
  async drain(runner: Runner): Promise<boolean> {
    let worked = false;
    while (await this.counting(ANY_LANE, () => this.drainOldest(runner))) worked = true;
    return worked;
  }

  async stop(): Promise<void> {
    await Promise.all([this.workers?.poll.stop(), this.workers?.dispatcher.stop()]);
  }

  private readonly jobNamed = (name: string): Job => {
    const job = this.jobs.get(name);
    if (!job) throw new Error(`No job is named ${name}`);
    return job;
  };

  /** While nothing can be saved, a job could not record what it did, and would do it again. */
  private isOpen(queue: Queue): boolean {
    return !this.storage?.fault && (!this.clockGuard?.doubt || LANES[queue].isMessage === true);
  }

  private wakeFor({ tenantId, events }: Commit, isNews: (key: string) => boolean): void {
    this.workers?.dispatcher.wake(
      workFor([...this.jobs.values()], events)
        .filter(({ job, event }) => isNews(`${job} ${event.id}`))
        .map(({ job, party }) => ({ queue: this.jobNamed(job).queue, tenantId, party })),
    );
  }

  private async counting(queue: Queue, work: () => Promise<boolean>): Promise<boolean> {
    try {
      const result = await work();
      this.failing.delete(queue);
      return result;
    } catch (error) {
      if (error instanceof ClockInDoubt) return false;
      this.failures++;
      this.failing.set(queue, messageOf(error));
      throw error;
    }
  }

  /** One turn. Says whether the line has more. */
  private async serve(runner: Runner, line: Line, waiter: Waiter): Promise<boolean> {
    const lease = new Lease(this.database);
    const taken = await lease.takeTurn(line);
    if (taken.length === 0) return false;
    const { isMessage, isOfHouse } = LANES[line.queue];
    if (isMessage) return this.perform(lease, runner.atAnyTime, taken, line);
    return this.perform(lease, isOfHouse ? runner : this.lockWaits.runnerFor(runner, waiter), taken, line);
  }

  private async drainOldest(runner: Runner): Promise<boolean> {
    const [lease, open] = [new Lease(this.database), QUEUES.filter((queue) => this.isOpen(queue))];
    const taken = open.length > 0 ? await lease.takeOldest(open, DRAINED_AT_ONCE) : [];
    const queue = QUEUES.find((each) => taken.some((stored) => stored.queue === each));
    if (!queue) return false;
    // Nothing goes out before all that could stop it has run.
    const { callsOut, isMessage } = LANES[queue];
    const due = taken.filter((stored) => (callsOut ? stored.queue === queue : !LANES[stored.queue].callsOut));
    await this.perform(lease, isMessage ? runner.atAnyTime : runner, due);
    return true;
  }

  private perform(lease: Lease, runner: JobRunner, taken: readonly StoredJob[], line?: Line) {
    return performAll({ lease, runner, log: this.log, jobNamed: this.jobNamed }, taken, line);
  }
}
