import { sql } from 'kysely';
import { Subject } from 'rxjs';
import type { Market } from '#shared/money/market';
import { SYSTEM, type Actor } from '../actor.js';
import type { Clock } from '../clock.js';
import type { Database } from '../db/database.js';
import { databaseFault } from '../db/pool.js';
import { ReadAhead, type Habit } from '../db/read-ahead.js';
import type { Sql } from '../db/tables.js';
import type { Change, DomainEvent } from '../events.js';
import { publish } from '../outbox/publish.js';
import type { ClockGuard } from '../time/clock-guard.js';
import { auditDetailsOf, writeAudit } from './audit.js';
import type { CommandContext, ReadContext } from './context.js';
import { once } from './idempotency.js';
import { LockWatch } from './lock-watch.js';
import { Turnstile } from './turnstile.js';

export interface Invocation<Who extends Actor> {
  readonly tenantId: string;
  readonly actor: Who;
  /** The name under which the audit log records it. */
  readonly action: string;
  readonly idempotency?: { readonly key: string; readonly input: unknown };
  /** Why, in the caller's words. */
  readonly reason?: string;
  /** What it was given. Any ids among these let its reads be sent ahead. */
  readonly values?: readonly unknown[];
}

export type EnqueueReactions = (tx: Sql, events: readonly DomainEvent[]) => Promise<void>;

/** A company's commands take turns at its lock. Unlimited, one busy client's queue would hold every connection. */
const COMMANDS_PER_COMPANY = 4;
const MAX_ATTEMPTS = 4;
/** After these, a command goes on with the time of its last lock, so that a busy company still gets its turn. */
const MAX_FRESH_STARTS = 2;
const DEADLOCK = '40P01';
const SERIALISATION_FAILURE = '40001';

/** Another attempt can succeed after a deadlock, or after drawing a random reference that was taken. */
function isTransient(error: unknown): boolean {
  const { code, constraint } = databaseFault(error);
  return (
    code === DEADLOCK || code === SERIALISATION_FAILURE || String(constraint).endsWith('_reference_no_key')
  );
}

/** The time on which the command decided no longer holds. */
class Outdated extends Error {}

/** The one way in which anything is written: by requests, reactions, schedules and the demo alike. */
export class Runner {
  /** For the few commands that must work while the clock is in doubt, such as signing in. None may move money. */
  readonly atAnyTime: Runner;

  private readonly habits = new Map<string, Habit>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly market: Market,
    private readonly enqueueReactions: EnqueueReactions,
    private readonly guard?: Pick<ClockGuard, 'reconsider' | 'requireSound'>,
    /** The events of each commit that changed something. It only wakes this process's readers: the outbox is the record. */
    readonly committed$ = new Subject<readonly (DomainEvent & { readonly tenantId: string })[]>(),
    private readonly turnstile = new Turnstile(COMMANDS_PER_COMPANY),
  ) {
    this.atAnyTime = guard
      ? new Runner(database, clock, market, enqueueReactions, undefined, committed$, turnstile)
      : this;
  }

  read<Who extends Actor, Result>(
    tenantId: string,
    actor: Who,
    query: (context: ReadContext<Who>) => Promise<Result>,
  ): Promise<Result> {
    return this.database.transaction(tenantId, 'read', (tx) =>
      query({ tx, tenantId, actor, now: this.clock.now(), market: this.market }),
    );
  }

  async run<Who extends Actor, Reply>(
    invocation: Invocation<Who>,
    command: (context: CommandContext<Who>) => Promise<Reply>,
  ): Promise<Reply> {
    await this.guard?.reconsider();
    for (let attempts = 0, freshStarts = 0; ;) {
      const changes: Change[] = [];
      try {
        const { tenantId, actor } = invocation;
        const readAhead = this.readAheadFor(invocation);
        const attempt = (tx: Sql) =>
          this.attempt(tx, invocation, changes, command, freshStarts < MAX_FRESH_STARTS);
        const transact = () => this.database.transaction(tenantId, 'write', attempt, readAhead);
        const reply = await (actor.companyId === null
          ? transact()
          : this.turnstile.pass(actor.companyId, transact));
        readAhead.learn();
        if (changes.length > 0) this.committed$.next(changes.map((change) => ({ ...change, tenantId })));
        return reply;
      } catch (error) {
        if (error instanceof Outdated) freshStarts++;
        else if (++attempts === MAX_ATTEMPTS || !isTransient(error)) throw error;
      }
    }
  }

  runAsSystem<Reply>(
    tenantId: string,
    action: string,
    command: (context: CommandContext) => Promise<Reply>,
  ): Promise<Reply> {
    return this.run({ tenantId, actor: SYSTEM, action }, command);
  }

  /** Records something in a transaction of its own, so that a denial outlives the command that it stopped. */
  audit(tenantId: string, entry: Omit<Parameters<typeof writeAudit>[1], 'at'>): Promise<void> {
    return this.database.transaction(tenantId, 'write', (tx) =>
      writeAudit(tx, { ...entry, at: this.clock.now() }),
    );
  }

  private readAheadFor({ action, actor, values = [] }: Invocation<Actor>): ReadAhead {
    const kind = `${actor.kind} ${action}`;
    const habit = this.habits.get(kind) ?? { steps: [] };
    this.habits.set(kind, habit);
    return new ReadAhead(habit, [actor.id, actor.companyId, ...values]);
  }

  private attempt<Who extends Actor, Reply>(
    transaction: Sql,
    { tenantId, actor, action, idempotency, reason }: Invocation<Who>,
    changes: Change[],
    command: (context: CommandContext<Who>) => Promise<Reply>,
    mayStartAfresh: boolean,
  ): Promise<Reply> {
    const { clock, market, guard } = this;

    const work = async () => {
      const watch = new LockWatch(clock);
      guard?.requireSound();
      const tx = transaction.withPlugin(watch);
      const locked = new Set<string>();
      const requireFresh = () => {
        guard?.requireSound();
        const isOutdated = watch.hasWaitedLong || watch.now > clock.now();
        if (isOutdated && mayStartAfresh) throw new Outdated();
      };

      const context: CommandContext<Who> = {
        tx,
        tenantId,
        actor,
        market,
        get now() {
          return watch.now;
        },
        changed: (change) => void changes.push(change),
        async lockCompany(companyId) {
          if (locked.has(companyId)) return;
          await sql`select pg_advisory_xact_lock(hashtextextended(${companyId}, 0))`.execute(tx);
          locked.add(companyId);
          requireFresh();
        },
      };
      const reply = await Promise.resolve(context).then(command).finally(requireFresh);
      if (changes.length === 0) return reply;

      const events = changes.map(({ before, after, reason: _, isOfCompliance, ...event }) => event);
      const details = auditDetailsOf(changes, reason);
      await writeAudit(tx, { at: watch.now, actor, action, outcome: 'done', details });
      await publish(tx, events);
      await this.enqueueReactions(tx, events);
      return reply;
    };

    return idempotency
      ? once(transaction, clock.now(), { ...idempotency, actorId: actor.id ?? actor.kind, action }, work)
      : work();
  }
}
