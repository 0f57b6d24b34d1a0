import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import type { Database } from '../db/database.js';
import type { Sql } from '../db/tables.js';
import { RETRY_WAITS, waitMsAfter } from '../retry.js';
import type { JobEvent } from './job.js';
import { LANES, NOBODY, QUEUES, type Line, type Queue } from './lanes.js';

export interface StoredJob {
  readonly seq: bigint;
  readonly tenantId: string;
  readonly job: string;
  readonly queue: Queue;
  readonly event: JobEvent;
  readonly failures: number;
}

/** A job whose worker has crashed starts again after this long. */
const LEASE_SECONDS = 30;
export const RENEW_EVERY_MS = 10_000;

/** No lease or back-off is this long, so a later time was written by a clock that was ahead. */
const LONGEST_HOLD = sql`interval '2 minutes'`;

const inSeconds = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;

const IS_FREE = sql`(held_until is null or held_until not between now() and now() + ${LONGEST_HOLD})`;

const CALLING_OUT = QUEUES.filter((queue) => LANES[queue].callsOut);

const isIn = ({ queue, tenantId, party }: Line) =>
  sql`queue = ${queue} and tenant_id = ${tenantId} and party = ${party}`;

/** Those with a job that nobody holds, the longest waiting first. */
export async function waitingLines(owner: Sql): Promise<Line[]> {
  const { rows } = await sql<Line>`
    select queue, tenant_id, party from jobs where ${IS_FREE} group by 1, 2, 3 order by min(seq)`.execute(
    owner,
  );
  return rows;
}

/** One worker's hold on a few jobs. No other takes one that it has begun, however slow that is. */
export class Lease {
  private readonly worker = randomUUID();
  private taken: bigint[] = [];
  private readonly begun = new Set<bigint>();
  private isRenewed = false;
  private takenAtMs = 0;
  private readonly owner: Sql;
  /** If a crash of the server loses a take or an end, a job only runs again. So neither waits for the disk. */
  private readonly unhurried: RawBuilder<unknown>;

  constructor({ owner, pool }: Database) {
    this.owner = owner;
    this.unhurried = pool.embedded ? sql`null` : sql`set_config('synchronous_commit', 'off', true)`;
  }

  /**
   * A line's oldest jobs, up to its first set. There are none while another worker is ahead in a company's line,
   * which is what keeps its order. A job that is backing off keeps no place.
   */
  takeTurn(line: Line): Promise<StoredJob[]> {
    return this.take(sql`
      select seq from (
        select seq, count(*) filter (where is_set) over (order by seq) - is_set::int as sets_before from (
          select seq, event ? 'ids' as is_set from jobs
          where ${isIn(line)} and ${IS_FREE} and exists (
            select from jobs where ${IS_FREE} and seq = (
              select seq from jobs where ${isIn(line)} and (${IS_FREE} or worker is not null and party <> ${NOBODY})
              order by seq limit 1)
            for update skip locked)
          order by seq limit ${LANES[line.queue].jobsPerTurn} for update skip locked) as oldest
      ) as counted where sets_before = 0`);
  }

  /** The oldest of any party, without waiting out back-offs. Calls to outside systems come last. */
  takeOldest(queues: readonly Queue[], limit: number): Promise<StoredJob[]> {
    return this.take(sql`
      select seq from jobs where queue = any(${queues}) and (${IS_FREE} or worker is null)
      order by array_position(${CALLING_OUT}::text[], queue) nulls first, seq limit ${limit} for update skip locked`);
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

  /** Gives each record of a set a job of its own, so that the one at fault holds up none of the others. */
  async split({ seq }: StoredJob): Promise<void> {
    await sql`
      with whole as (delete from jobs where ${this.ownAmong([seq])} returning *)
      insert into jobs (tenant_id, job, queue, party, event)
      select tenant_id, job, queue, party, event - 'ids' || jsonb_build_object('id', id)
      from whole, jsonb_array_elements_text(event -> 'ids') with ordinality as each (id, place) order by place`.execute(
      this.owner,
    );
  }

  /** Deletes the jobs that are done, and gives back any others that it still holds. Says whether the line has more. */
  async end(done: readonly StoredJob[], line?: Line): Promise<boolean> {
    const seqs = done.map(({ seq }) => seq);
    const others = this.taken.filter((seq) => !seqs.includes(seq));
    const isWaiting = line ? sql`exists (select from jobs where ${isIn(line)} and ${IS_FREE})` : sql`false`;
    const { rows } = await sql<{ hasMore: boolean }>`
      with finished as (delete from jobs where seq = any(${seqs}::bigint[])),
        returned as (update jobs set worker = null, held_until = null where ${this.ownAmong(others)} returning seq)
      select ${this.unhurried}, exists (select from returned) or ${isWaiting} as has_more`.execute(
      this.owner,
    );
    return rows[0]?.hasMore === true;
  }

  private async take(chosen: RawBuilder<unknown>): Promise<StoredJob[]> {
    this.takenAtMs = performance.now();
    const { rows } = await sql<StoredJob>`
      with taken as (
        update jobs set worker = ${this.worker}, held_until = ${inSeconds(LEASE_SECONDS)}
        where seq = any(array(${chosen}))
        returning seq, tenant_id, job, queue, event, failures
      ) select *, ${this.unhurried} from taken order by seq`.execute(this.owner);
    this.taken = rows.map(({ seq }) => seq);
    return rows;
  }

  private ownAmong(seqs: readonly bigint[]) {
    return sql`seq = any(${seqs}::bigint[]) and worker = ${this.worker}`;
  }
}
