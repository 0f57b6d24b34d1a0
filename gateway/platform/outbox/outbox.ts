import { sql } from 'kysely';
import type { Logger } from 'pino';
import { asyncScheduler, Subject, throttleTime } from 'rxjs';
import type { Database } from '../db/database.js';
import type { Sql } from '../db/tables.js';
import type { DomainEvent } from '../events.js';
import { Pump } from '../pump.js';

export interface Commit {
  readonly position: number;
  readonly tenantId: string;
  readonly events: readonly DomainEvent[];
}

const BATCH_ROWS = 500;
const POLL_MS = 1000;
/** Under load, commits this close together share their queries and frames. A lone commit does not wait. */
const GATHER_MS = 10;

export async function headPosition(db: Sql): Promise<number> {
  return Number((await db.selectFrom('outboxHead').select('position').executeTakeFirstOrThrow()).position);
}

/**
 * Delivers every commit once, in one order. Writers leave `position` null and the sequencer numbers rows as
 * they become visible: reading by insertion id would skip a slow writer's row for good.
 */
export class Outbox {
  readonly commits$ = new Subject<readonly Commit[]>();

  private position = 0;
  /** The last position that any gateway has said it numbered. */
  private announced = 0;
  private isSequencingDue = false;
  private poll: NodeJS.Timeout | undefined;
  private readonly pump: Pump;
  private readonly wakes$ = new Subject<void>();

  constructor(
    private readonly database: Database,
    log: Logger,
  ) {
    this.pump = new Pump(
      () => this.deliver(),
      (err) => log.error({ err }, 'The outbox could not be read'),
    );
    this.wakes$
      .pipe(throttleTime(GATHER_MS, asyncScheduler, { leading: true, trailing: true }))
      .subscribe(() => this.sequenceAndDeliver());
  }

  async start(): Promise<void> {
    this.position = await headPosition(this.database.owner);
    // Whoever numbered the rows has already gathered them, so they are only read, and at once.
    this.database.pool.listen('outbox', (position) => {
      this.announced = Number(position);
      this.pump.wake();
    });
    this.poll = setInterval(() => this.wake(), POLL_MS);
    this.wake();
  }

  /** How many commits this gateway has yet to deliver, of those that `db` can see. */
  async lag(db: Sql): Promise<number> {
    const { rows } = await sql<{
      count: bigint;
    }>`select count(*) from outbox where position is null or position > ${this.position}`.execute(db);
    return Number(rows[0]?.count);
  }

  wake(): void {
    this.wakes$.next();
  }

  async catchUp(): Promise<void> {
    this.sequenceAndDeliver();
    await this.pump.idle();
  }

  stop(): Promise<void> {
    clearInterval(this.poll);
    return this.pump.stop();
  }

  private sequenceAndDeliver(): void {
    this.isSequencingDue = true;
    this.pump.wake();
  }

  private async deliver(): Promise<boolean> {
    const shouldNumber = this.isSequencingDue;
    if (!shouldNumber && this.announced <= this.position) return false;
    this.isSequencingDue = false;
    const { rows } = await sql<Omit<Commit, 'position'> & { position: bigint }>`
      select position, tenant_id, events from deliver_outbox(${this.position}, ${BATCH_ROWS}, ${shouldNumber})`.execute(
      this.database.ahead,
    );
    const commits = rows.map((row) => ({ ...row, position: Number(row.position) }));
    const last = commits.at(-1);
    if (!last) return false;
    this.position = last.position;
    this.commits$.next(commits);
    if (commits.length === BATCH_ROWS) this.isSequencingDue = true;
    return this.isSequencingDue;
  }
}
