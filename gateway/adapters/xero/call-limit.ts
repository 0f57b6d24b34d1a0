import { Semaphore } from 'es-toolkit/promise';
import { MINUTE_MS } from '#shared/calendar/date';
import { Outage } from '#gateway/modules/parties/connections/index';
import { Throttled } from '#gateway/modules/services/xero/index';
import type { Clock } from '#gateway/platform/clock';

const CALLS_PER_MINUTE = 60;
const CALLS_AT_ONCE = 5;

/** Xero's limits for one organisation, as far as this process can keep them. */
export class CallLimit {
  private sentAtMs: number[] = [];
  private pausedUntilMs = 0;
  private waiting = 0;
  private readonly turns = new Semaphore(CALLS_AT_ONCE);

  constructor(private readonly clock: Clock) {}

  async pass<Result>(call: () => Promise<Result>): Promise<Result> {
    if (this.waiting >= CALLS_PER_MINUTE)
      throw new Throttled('Too many calls to Xero are waiting', MINUTE_MS);
    const mustWait = this.turns.available === 0;
    if (mustWait) this.waiting++;
    await this.turns.acquire();
    if (mustWait) this.waiting--;
    try {
      this.count();
      return await call();
    } catch (error) {
      if (error instanceof Outage)
        this.pausedUntilMs = Math.max(this.pausedUntilMs, this.clock.now().getTime() + error.retryAfterMs);
      throw error;
    } finally {
      this.turns.release();
    }
  }

  private count(): void {
    const nowMs = this.clock.now().getTime();
    // A clock that has been put back would otherwise prolong the wait.
    if (this.sentAtMs.some((atMs) => atMs > nowMs)) this.pausedUntilMs = 0;
    this.sentAtMs = this.sentAtMs.filter((atMs) => atMs > nowMs - MINUTE_MS && atMs <= nowMs);
    const freeAtMs = Math.max(
      this.pausedUntilMs,
      (this.sentAtMs.at(-CALLS_PER_MINUTE) ?? -MINUTE_MS) + MINUTE_MS,
    );
    if (freeAtMs > nowMs) throw new Throttled("Waiting for Xero's rate limit", freeAtMs - nowMs);
    this.sentAtMs.push(nowMs);
  }
}
