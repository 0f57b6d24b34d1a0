import { CompiledQuery } from 'kysely';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import type { Runner } from '../commands/runner.js';
import type { Database } from '../db/database.js';
import type { Sql } from '../db/tables.js';
import type { DomainEvent } from '../events.js';
import { Pump } from '../pump.js';
import { QUEUES, type Job, type Queue } from './job.js';

interface Payload {
  readonly job: string;
  readonly tenantId: string;
  readonly event: DomainEvent;
}

const BATCH_SIZES: Record<Queue, number> = { reactions: 20, bank: 1, mail: 1, sms: 1, provider: 1 };
/** Only the leader has the sessions on which orders go out. */
const LEADERS_QUEUE: Queue = 'provider';
const RETRIES_BEFORE_PARKING = 6;
const POLL_MS = 2000;

const SEND_OPTIONS = {
  // A job that was active at a crash is retried after this long.
  expireInSeconds: 30,
  // pg-boss must never give a job up, or drop one that waits: `park` does that, where people can see it.
  retryLimit: 1000,
  retentionDays: 3650,
  retryDelay: 1,
  retryBackoff: true,
  // pg-boss wants a start strictly before now, and the embedded database's clock counts whole milliseconds.
  startAfter: new Date(Date.UTC(2020, 0)),
};

/** Creates or upgrades pg-boss's own schema, and lets commands enqueue through their transaction. */
export async function installJobQueue(database: Database): Promise<void> {
  const boss = new PgBoss({ db: asOwner(database), schedule: false, supervise: false });
  await boss.start();
  for (const queue of QUEUES) if (!(await boss.getQueue(queue))) await boss.createQueue(queue);
  await boss.stop({ graceful: false });
  await asOwner(database).executeSql(
    `begin;
     select pg_advisory_xact_lock(hashtext('crossrate job grants'));
     grant usage on schema pgboss to crossrate_app;
     grant select on pgboss.queue to crossrate_app;
     grant insert, select (id) on pgboss.job to crossrate_app;
     commit`,
    [],
  );
}

function asOwner(database: Database): PgBoss.Db {
  return {
    async executeSql(text, values: unknown[] = []) {
      const connection = await database.connect();
      try {
        return await connection.query(text, values);
      } catch (error) {
        // pg-boss sends whole transactions as one text, and a failed one would be left open.
        await connection.query('rollback', []).catch(() => undefined);
        throw error;
      } finally {
        connection.release();
      }
    },
  };
}

export class JobQueue {
  private readonly boss: PgBoss;
  private readonly jobs = new Map<string, Job>();
  private readonly workers = new Map<Queue, Pump>();
  private isLeading = false;

  constructor(
    database: Database,
    private readonly log: Logger,
  ) {
    this.boss = new PgBoss({
      db: asOwner(database),
      migrate: false,
      schedule: false,
      maintenanceIntervalSeconds: 10,
      archiveCompletedAfterSeconds: 3600,
      deleteAfterDays: 1,
    });
    this.boss.on('error', (err) => log.error({ err }, 'Job maintenance failed'));
  }

  register(job: Job): void {
    if (this.jobs.has(job.name)) throw new Error(`Two jobs are named ${job.name}`);
    this.jobs.set(job.name, job);
  }

  async enqueueFor(tx: Sql, tenantId: string, events: readonly DomainEvent[]): Promise<void> {
    for (const job of this.jobs.values()) {
      const oncePerRecord = new Map(
        events.filter((event) => job.on.includes(event.type)).map((event) => [event.id, event]),
      );
      for (const event of oncePerRecord.values()) await this.enqueue(tx, { job: job.name, tenantId, event });
    }
  }

  /** Through the command's own transaction, so that the job exists exactly when the command commits. */
  async enqueue(tx: Sql, payload: Payload): Promise<void> {
    const { queue } = this.jobNamed(payload.job);
    const db = {
      executeSql: (text: string, values: unknown[]) => tx.executeQuery(CompiledQuery.raw(text, values)),
    };
    const id = await this.boss.send(queue, payload, { ...SEND_OPTIONS, db });
    if (id === null) throw new Error(`The queue ${queue} does not exist. Run \`crossrate migrate\`.`);
  }

  async startWorkers(runner: Runner): Promise<void> {
    await this.boss.start();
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
    if (this.workers.size > 0) await this.boss.stop({ graceful: false });
  }

  private jobNamed(name: string): Job {
    const job = this.jobs.get(name);
    if (!job) throw new Error(`No job is named ${name}`);
    return job;
  }

  private async workBatch(runner: Runner, queue: Queue, ignoreStartAfter: boolean): Promise<boolean> {
    const batch = await this.boss.fetch<Payload>(queue, {
      batchSize: BATCH_SIZES[queue],
      includeMetadata: true,
      ignoreStartAfter,
    });
    const finished: string[] = [];
    for (const { id, data, retryCount } of batch) {
      try {
        await this.jobNamed(data.job).perform(runner, data.tenantId, data.event);
        finished.push(id);
      } catch (err) {
        this.log.warn({ err, job: data.job, retryCount }, 'A job failed');
        if (retryCount < RETRIES_BEFORE_PARKING) {
          await this.boss.fail(queue, id);
        } else {
          await park(runner, data, err);
          finished.push(id);
        }
      }
    }
    if (finished.length > 0) await this.boss.complete(queue, finished);
    return batch.length > 0;
  }
}

function park(runner: Runner, { job, tenantId, event }: Payload, error: unknown): Promise<void> {
  return runner.runAsSystem(tenantId, 'park job', async (context) => {
    const message = error instanceof Error ? error.message : 'Unknown error';
    const { id } = await context.tx
      .insertInto('parkedJobs')
      .values({ job, event: JSON.stringify(event), error: message.slice(0, 500), createdAt: context.now })
      .returning('id')
      .executeTakeFirstOrThrow();
    context.changed({ type: 'job.parked', id, staffOnly: true });
  });
}
