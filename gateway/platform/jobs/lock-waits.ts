import { Semaphore } from 'es-toolkit/promise';
import { sql } from 'kysely';
import type { CommandContext } from '../commands/context.js';
import { Turnstile } from '../commands/turnstile.js';
import { databaseFault } from '../db/pool.js';
import { writeLater } from '../db/write-later.js';
import type { JobRunner } from './job.js';

const IN_LANE_MS = 20;
/** Then it lets the next waiter have the connection, and joins the back. */
const ASIDE_MS = 1000;
const MOST_WAITS = 60;
const CONNECTIONS = 5;
const LOCK_NOT_AVAILABLE = '55P03';

const isLockedOut = (error: unknown) => databaseFault(error).code === LOCK_NOT_AVAILABLE;

export interface Waiter {
  readonly party: string;
  /** Whether it is already known that the lock will be taken. */
  expectsWait?(): boolean;
  /** Lets whoever is behind it go first. It may be called more than once. */
  stepAside(): void;
}

/** Where background work waits for a lock: out of its lane, and on a few connections, one for each party. */
export class LockWaits {
  private readonly parties = new Turnstile(1);
  private readonly connections = new Semaphore(CONNECTIONS);

  /** The embedded database has one connection, so nothing waits for a lock there. */
  constructor(private readonly isEmbedded: boolean) {}

  /** A runner whose commands step aside when they meet a lock, and then run again from the start. */
  runnerFor(runner: JobRunner, waiter: Waiter): JobRunner {
    if (this.isEmbedded) return runner;
    return {
      read: (tenantId, actor, query) => runner.read(tenantId, actor, query),
      runAsSystem: <Reply>(
        tenantId: string,
        action: string,
        command: (context: CommandContext) => Promise<Reply>,
      ) =>
        this.run(waiter, (ms) =>
          runner.runAsSystem(tenantId, action, async (context) => {
            await writeLater(context.tx, sql`select set_config('lock_timeout', ${String(ms)}, true)`);
            return command(context);
          }),
        ),
    };
  }

  private async run<Reply>(waiter: Waiter, within: (ms: number) => Promise<Reply>): Promise<Reply> {
    try {
      if (!waiter.expectsWait?.()) return await within(IN_LANE_MS);
    } catch (error) {
      if (!isLockedOut(error)) throw error;
    }
    waiter.stepAside();
    for (let waits = 1; ; waits++) {
      try {
        return await this.parties.pass(waiter.party, async () => {
          await this.connections.acquire();
          return within(ASIDE_MS).finally(() => this.connections.release());
        });
      } catch (error) {
        if (!isLockedOut(error) || waits === MOST_WAITS) throw error;
      }
    }
  }
}
