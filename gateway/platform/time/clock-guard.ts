import type { Logger } from 'pino';
import { Subject } from 'rxjs';
import { Refusal, refusals } from '#shared/contract/refusal';
import { describeDoubt, operationsRefusals } from '#shared/modules/services/operations/contract';
import { SYSTEM, type Actor } from '../actor.js';
import type { Clock } from '../clock.js';
import type { Database } from '../db/database.js';
import { CannotWrite, DatabaseAway } from '../db/pool.js';
import type { Sql } from '../db/tables.js';
import { Pump } from '../pump.js';
import { beat, readHeartbeat, recordDoubt, restartHeartbeat, type Stored } from './heartbeat.js';
import { gainSince, judge, JUMP_MS, type Doubt, type Reading } from './judge.js';
import { MachineClock } from './machine-clock.js';

const CHECK_EVERY_MS = 2000;
/** A machine that boots with the wrong time has usually been told the right one by then. */
const SETTLING_MS = 30_000;

export class ClockInDoubt extends Error {
  constructor() {
    super("The gateway's clock is in doubt");
  }
}

interface Resumption {
  readonly actor: Actor;
  readonly action: 'confirm the time' | 'resume on a corrected clock';
  readonly now: Date;
  /** The latest time that was believed, if it is one that has yet to come. */
  readonly wentBackFrom: Date | null;
  readonly doubt: Doubt | undefined;
}

/** Puts right, as the tables' owner, what the clock left in the future, and audits it. A refusal keeps the doubt. */
export type Resume = (tx: Sql, resumption: Resumption) => Promise<void>;

/** Decides whether this gateway's clock can be believed. A manual clock always can. */
export class ClockGuard {
  /** Says that `doubt` or `isSettling` has changed. */
  readonly changes$ = new Subject<void>();
  /** Schedules wait a little after a stop whose length nothing could check. */
  isSettling = false;
  databaseAheadMs: number | null = null;

  private readonly clock: MachineClock | undefined;
  private readonly pump: Pump;
  private turn: Promise<unknown> = Promise.resolve();
  private known: Doubt | undefined;
  private anchor: Reading | undefined;
  private revision: number | undefined;
  private settledAtUptimeMs = 0;

  constructor(
    clock: Clock,
    private readonly database: Database,
    private readonly log: Logger,
    private readonly resume: Resume,
  ) {
    this.clock = clock instanceof MachineClock ? clock : undefined;
    this.pump = new Pump(
      () => this.check(),
      (err) =>
        log[err instanceof DatabaseAway ? 'debug' : 'error']({ err }, 'The clock could not be checked'),
    );
  }

  /** It looks at the machine each time, so that nothing slips in between a jump and the next check. */
  get doubt(): Doubt | undefined {
    if (this.known || !this.clock || !this.anchor) return this.known;
    const aheadMs = gainSince(this.anchor, readingOf(this.clock));
    return Math.abs(aheadMs) > JUMP_MS ? { reason: 'jumped', aheadMs } : undefined;
  }

  requireSound(): void {
    if (this.doubt) throw new ClockInDoubt();
  }

  /** For a command that would be refused: the clock may have been corrected since the last check. */
  async reconsider(): Promise<void> {
    if (this.doubt) await this.check();
  }

  async start(): Promise<void> {
    // The verdict comes before any write, so a database that takes none can still be read.
    await this.check().catch((error: unknown) => {
      if (!(error instanceof CannotWrite && (this.anchor ?? this.known))) throw error;
    });
    if (this.clock) this.pump.pollEvery(CHECK_EVERY_MS);
  }

  stop(): Promise<void> {
    return this.pump.stop();
  }

  /** Weighs the evidence, and stores a heartbeat if the clock is believed. */
  async check(): Promise<void> {
    const { clock } = this;
    if (clock) await this.inTurn(() => this.weigh(clock));
  }

  /** `shown` is the time that the person checked, which must still be the clock's. */
  async confirm(actor: Actor, shown: Date): Promise<void> {
    const { clock } = this;
    if (!clock) throw operationsRefusals.clockNotInDoubt();
    await this.inTurn(async () => {
      await this.weigh(clock);
      if (!this.known) throw operationsRefusals.clockNotInDoubt();
      const [stored, now] = [await readHeartbeat(this.database.owner), readingOf(clock)];
      if (Math.abs(shown.getTime() - now.wallMs) > JUMP_MS)
        throw operationsRefusals.timeDiffers({ time: new Date(now.wallMs).toISOString() });
      await this.startAgain(stored, now, actor);
      this.believe(clock, stored, now);
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => undefined);
    return done;
  }

  private async weigh(clock: MachineClock): Promise<void> {
    const { owner } = this.database;
    const stored = await readHeartbeat(owner);
    const [asked, databaseMs] = [readingOf(clock), await clock.machine.databaseMs(this.database)];
    const now = readingOf(clock);
    // The answer was true at some moment while it was awaited.
    this.databaseAheadMs =
      databaseMs && databaseMs - Math.min(Math.max(databaseMs, asked.wallMs), now.wallMs);
    if (stored.revision !== this.revision) {
      this.known = this.doubt;
      [this.anchor, this.revision] = [undefined, stored.revision];
    }

    const verdict = judge({ ...stored, now, anchor: this.anchor, databaseAheadMs: this.databaseAheadMs });
    if (typeof verdict !== 'string') return this.disbelieve(verdict, now);
    if (verdict === 'corrected' || this.known || (!this.anchor && stored.wasInDoubt)) {
      try {
        await this.startAgain(stored, now, SYSTEM);
      } catch (error) {
        const aheadMs = now.wallMs - (stored.heartbeat?.wallMs ?? now.wallMs);
        await this.disbelieve(this.known ?? { reason: 'behind', aheadMs }, now);
        if (error instanceof Refusal) return;
        throw error;
      }
    }
    if (verdict === 'leapt' && stored.heartbeat) {
      this.settledAtUptimeMs = now.uptimeMs + SETTLING_MS;
      this.log.warn(
        `Nothing shows how long the gateway was stopped, so schedules start in ${SETTLING_MS / 1000} s`,
      );
    }
    this.believe(clock, stored, now);
    await beat(owner, { ...stored, revision: this.revision }, now, verdict === 'leapt');
  }

  private async startAgain(stored: Stored, now: Reading, actor: Actor): Promise<void> {
    const seenMs = stored.heartbeat?.wallMs ?? now.wallMs;
    await this.database.owner.transaction().execute(async (tx) => {
      if (!(await restartHeartbeat(tx, stored, now))) throw refusals.changedSinceRead();
      await this.resume(tx, {
        actor,
        action: actor.kind === 'system' ? 'resume on a corrected clock' : 'confirm the time',
        now: new Date(now.wallMs),
        wentBackFrom: seenMs - now.wallMs > JUMP_MS ? new Date(seenMs) : null,
        doubt: this.doubt,
      });
    });
    this.revision = stored.revision + 1;
  }

  private believe(clock: MachineClock, { heartbeat }: Stored, now: Reading): void {
    const [wasInDoubt, wasSettling] = [this.doubt !== undefined, this.isSettling];
    if (wasInDoubt || !this.anchor) clock.goOnFrom(heartbeat?.wallMs ?? now.wallMs);
    [this.known, this.anchor] = [undefined, now];
    this.isSettling = now.uptimeMs < this.settledAtUptimeMs;
    if (wasInDoubt) this.log.warn('The clock is believed again, and work goes on');
    if (wasInDoubt || wasSettling !== this.isSettling) this.changes$.next();
  }

  private async disbelieve(doubt: Doubt, now: Reading): Promise<void> {
    const isNew = !this.known;
    this.known = doubt;
    if (!isNew) return;
    this.log.error(
      { ...doubt, clockSays: new Date(now.wallMs) },
      `${describeDoubt(doubt.reason, doubt.aheadMs)} Deals, payments and schedules wait. Correct the clock, or confirm it under System › Operations.`,
    );
    await recordDoubt(this.database.owner, now, doubt.reason).finally(() => this.changes$.next());
  }
}

function readingOf({ machine }: MachineClock): Reading {
  return { wallMs: machine.wallMs(), uptimeMs: machine.uptimeMs(), bootId: machine.bootId };
}
