import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Sql } from '../db/tables.js';
import type { DomainEvent } from '../events.js';
import { RETRY_WAITS, waitMsAfter } from '../retry.js';
import type { Queue } from './job.js';

export interface StoredJob {
  readonly seq: bigint;
  readonly tenantId: string;
  readonly job: string;
  readonly event: DomainEvent;
  readonly failures: number;
}

/** A job whose worker has crashed starts again after this long. */
const LEASE_SECONDS = 30;
export const RENEW_EVERY_MS = 10_000;

/** No lease or back-off is this long, so a later time was written by a clock that was ahead. */
const LONGEST_HOLD = sql`interval '2 minutes'`;

const inSeconds = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;

/** One worker's hold on a few jobs. No other takes one that it has begun, however slow that is. */
export class Lease {
  private readonly worker = randomUUID();
  private taken: bigint[] = [];
  private readonly begun = new Set<bigint>();
  private isRenewed = false;
  private takenAtMs = 0;

  constructor(private readonly owner: Sql) {}

  /** The oldest jobs that nobody holds. */
  async take(queue: Queue, limit: number, ignoreBackOff: boolean): Promise<StoredJob[]> {
    this.takenAtMs = performance.now();
    const { rows } = await sql<StoredJob>`
      with taken as (
        update jobs set worker = ${this.worker}, held_until = ${inSeconds(LEASE_SECONDS)}
        where seq = any(array(
          select seq from jobs
          where queue = ${queue} and (held_until is null or held_until not between now() and now() + ${LONGEST_HOLD}
            or (worker is null and ${ignoreBackOff}))
          order by seq limit ${limit} for update skip locked))
        returning seq, tenant_id, job, event, failures
      ) select * from taken order by seq`.execute(this.owner);
    this.taken = rows.map(({ seq }) => seq);
    return rows;
  }

  /** False once the batch has run long. Its other jobs are then left to whoever is free. */
  begin({ seq }: StoredJob): boolean {
    if (this.isRenewed || performance.now() - this.takenAtMs >= RENEW_EVERY_MS) return false;
    this.begun.add(seq);
    return true;
  }

  /** Keeps the jobs that it has begun, and gives back the rest. */
  async renew(): Promise<void> {
    this.isRenewed = true;
    const isBegun = sql`seq = any(${[...this.begun]}::bigint[])`;
    await sql`
      update jobs set worker = case when ${isBegun} then worker end,
        held_until = case when ${isBegun} then ${inSeconds(LEASE_SECONDS)} end
      where ${this.ownAmong(this.taken)}`.execute(this.owner);
  }

  async backOff({ seq, failures }: StoredJob): Promise<void> {
    const seconds = waitMsAfter(RETRY_WAITS.job, failures) / 1000;
    await sql`
      update jobs set worker = null, failures = failures + 1, held_until = ${inSeconds(seconds)}
      where ${this.ownAmong([seq])}`.execute(this.owner);
  }

  /** Deletes the jobs that are done, and gives back any others that it still holds. */
  async end(done: readonly StoredJob[]): Promise<void> {
    const seqs = done.map(({ seq }) => seq);
    const others = this.taken.filter((seq) => !seqs.includes(seq));
    await sql`
      with finished as (delete from jobs where seq = any(${seqs}::bigint[]))
      update jobs set worker = null, held_until = null where ${this.ownAmong(others)}`.execute(this.owner);
  }

  private ownAmong(seqs: readonly bigint[]) {
    return sql`seq = any(${seqs}::bigint[]) and worker = ${this.worker}`;
  }
}
