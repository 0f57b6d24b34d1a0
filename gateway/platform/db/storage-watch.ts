import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { Database } from './database.js';
import { CannotWrite, type WriteFault } from './pool.js';

/** Small writes can still fit where large ones fail, so a fault stands at least this long. */
const PROBE_AFTER_MS = 3000;

/** It needs new space, as an update of a row that exists may not. */
const PROBE = sql`do $$ begin
  create table write_probe as select md5(n::text) from generate_series(1, 5000) as n;
  drop table write_probe;
end $$`;

/** Knows whether the database takes writes. It learns of a fault from any statement, and writes only to see it end. */
export class StorageWatch {
  fault: WriteFault | undefined;

  private failedAtMs = 0;
  private probing: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {
    database.pool.writeFaults$.subscribe((error) => this.note(error));
  }

  /** One trivial query while all is well. Throws if the database is away. */
  async check(): Promise<void> {
    if (this.fault) return this.recover();
    const { rows } = await sql<{ readOnly: string }>`
      select current_setting('transaction_read_only') as read_only`.execute(this.database.owner);
    if (rows[0]?.readOnly === 'on') this.note(new CannotWrite('readOnly', new Error('It is read-only')));
    else if (this.database.pool.isFull())
      this.note(new CannotWrite('diskFull', new Error('No space is left')));
  }

  /** Sees whether a fault has ended, if it is time to. */
  async recover(): Promise<void> {
    if (!this.fault || performance.now() - this.failedAtMs < PROBE_AFTER_MS) return;
    await (this.probing ??= this.probe().finally(() => (this.probing = undefined)));
  }

  private note(err: CannotWrite): void {
    if (this.fault !== err.fault) this.log.error({ err, fault: err.fault }, 'The database takes no writes');
    this.fault = err.fault;
    this.failedAtMs = performance.now();
  }

  private async probe(): Promise<void> {
    const { pool, owner } = this.database;
    if (pool.isFull()) return;
    // A session stays read-only, and with the server that it first reached.
    if (this.fault === 'readOnly') pool.reconnect();
    try {
      await PROBE.execute(owner);
    } catch (err) {
      this.failedAtMs = performance.now();
      return this.log.debug({ err }, 'The database still takes no writes');
    }
    this.fault = undefined;
    this.log.warn('The database takes writes again');
  }
}
