import fs from 'node:fs';
import os from 'node:os';
import { sql } from 'kysely';
import type { Database } from '../db/database.js';

/** All that can be asked about the time. */
export interface Machine {
  wallMs(): number;
  /** Nobody can set it, and it counts through sleep. */
  uptimeMs(): number;
  /** Uptimes of one boot can be compared. Null where the system does not say. */
  readonly bootId: string | null;
  /** Null for the embedded database, which has no clock of its own. */
  databaseMs(database: Database): Promise<number | null>;
}

const BOOT_ID = '/proc/sys/kernel/random/boot_id';

/** Any further ahead of the world, and its prices would seem stale. */
const MAX_SMOOTHED_MS = 5000;

const REREAD_AFTER_MS = 50;
let lastRead = { uptimeMs: 0, wallMs: -Infinity, ownMs: 0 };

/** Each command asks several times, and the system reads a file. Within moments by both other clocks, nothing has jumped. */
function uptimeMs(): number {
  const [wallMs, ownMs] = [Date.now(), performance.now()];
  if (Math.abs(wallMs - lastRead.wallMs) + (ownMs - lastRead.ownMs) > REREAD_AFTER_MS)
    lastRead = { uptimeMs: os.uptime() * 1000, wallMs, ownMs };
  return Math.round(lastRead.uptimeMs + ownMs - lastRead.ownMs);
}

const thisMachine: Machine = {
  wallMs: () => Date.now(),
  uptimeMs,
  bootId: fs.existsSync(BOOT_ID) ? fs.readFileSync(BOOT_ID, 'utf8').trim() : null,
  async databaseMs({ pool, owner }) {
    if (pool.embedded) return null;
    const { rows } = await sql<{ at: Date }>`select clock_timestamp() as at`.execute(owner);
    return rows[0]?.at.getTime() ?? null;
  },
};

/**
 * The machine's time, except that a step back of a few seconds is not followed: it runs at half speed until the machine has caught
 * up. A jump is followed, and `ClockGuard` keeps it from the books.
 */
export class MachineClock {
  private latestMs = -Infinity;
  private slowedAtUptimeMs: number | undefined;

  constructor(readonly machine: Machine) {}

  now(): Date {
    const wallMs = this.machine.wallMs();
    if (wallMs < this.latestMs || this.slowedAtUptimeMs !== undefined) {
      const uptimeMs = this.machine.uptimeMs();
      this.latestMs += (uptimeMs - (this.slowedAtUptimeMs ?? uptimeMs)) / 2;
      this.slowedAtUptimeMs = uptimeMs;
    }
    if (wallMs >= this.latestMs || this.latestMs - wallMs > MAX_SMOOTHED_MS) this.goOnFrom(wallMs);
    return new Date(this.latestMs);
  }

  /** Takes this as the latest time that it has given. */
  goOnFrom(latestMs: number): void {
    this.latestMs = latestMs;
    this.slowedAtUptimeMs = undefined;
  }
}

export const systemClock = new MachineClock(thisMachine);
