import { groupBy } from 'es-toolkit/array';
import { filter, map, Subject, Subscription, tap } from 'rxjs';
import type { Price } from '#shared/money/market';
import type { RestingOrder } from '#streams/orders/book';
import { RecentPrices } from '#streams/orders/recent-prices';
import { triggerOrders, type BookChange, type Trigger } from '#streams/orders/triggers';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { topicOf } from '#gateway/platform/events';
import type { Platform, Service } from '#gateway/platform/module';
import { Pump } from '#gateway/platform/pump';
import type { LiveMarket } from '../../market/pricing/index.js';

type Level = RestingOrder & {
  readonly tenantId: string;
  readonly companyId: string;
  /** A price since then triggers it, though the watch had yet to hear of it. */
  readonly restsSince: Date;
};

/** A kind of record that waits for the market to reach a rate. */
export interface Watched {
  readonly topic: string;
  /** Those of every tenant that are waiting, oldest first: all of them, or among these ids. */
  resting(owner: Sql, ids?: string[]): Promise<Level[]>;
  record(context: CommandContext, id: string, price: Price): Promise<void>;
  /** The price by which it is judged, if not the market's own. */
  readonly seen?: (price: Price) => Price;
}

const RETRY_EVERY_MS = 1000;
export const TRIGGERS_AT_ONCE = 1000;
const STAND_IN_AFTER_MS = 3000;

/**
 * Keeps every tenant's resting levels in memory, in step with the outbox, and records each trigger with its tick.
 * The leader records at once. The other gateways watch too, and record what it has left undone, so that a level
 * touched while nobody led, or by a tick that never reached the leader, is not missed when the market turns back.
 */
export function triggerWatch(
  { database, runner, outbox, jobs, log, clock, clockGuard, leadership }: Platform,
  market: Pick<LiveMarket, 'prices$' | 'priceOf'>,
  watched: Watched,
): Service {
  const changes$ = new Subject<BookChange<Level>>();
  const subscriptions = new Subscription();
  const recent = new RecentPrices();
  const touched = new Set<string>();
  const unrecorded = new Map<string, Trigger<Level>>();
  /** By company. */
  const recording = new Map<string, Promise<void>>();

  function priceOf(pair: string) {
    const price = market.priceOf(pair);
    return price && watched.seen ? watched.seen(price) : price;
  }

  async function load(ids?: string[]): Promise<void> {
    const levels = await watched.resting(database.owner, ids);
    for (const id of ids ?? []) changes$.next({ remove: id });
    for (const level of levels) {
      const price = recent.firstMeeting(level, level.restsSince.getTime(), watched.seen);
      if (price) unrecorded.set(level.id, { order: level, price });
      else changes$.next({ rest: level });
    }
  }

  /**
   * A company's triggers commit together, so that whatever reacts to one sees them all and can rank them. It resolves
   * when they have, or have failed, or must wait for the company's lock: no other company waits with them.
   */
  function recordFor({ tenantId, companyId }: Level, triggers: readonly Trigger<Level>[]): Promise<void> {
    return new Promise((stepAside) => {
      const recorded = jobs.lockWaits
        .runnerFor(runner, { party: tenantId + companyId, stepAside })
        .runAsSystem(tenantId, `trigger ${watched.topic}`, async (context) => {
          for (const { order, price } of triggers) await watched.record(context, order.id, price);
        })
        .then(() => {
          recording.delete(companyId);
          for (const each of triggers)
            if (unrecorded.get(each.order.id) === each) unrecorded.delete(each.order.id);
          if (leadership.isLeading && unrecorded.size > 0) pump.wake();
        })
        .catch((error: unknown) => {
          recording.delete(companyId);
          report(error);
        })
        .finally(stepAside);
      recording.set(companyId, recorded);
    });
  }

  /** Whatever fails stays in hand for the next attempt, so that a trigger is not lost when the market turns back. */
  async function work(): Promise<boolean> {
    const ids = [...touched].slice(0, TRIGGERS_AT_ONCE);
    for (const id of ids) touched.delete(id);
    if (ids.length > 0) {
      await load(ids).catch((error: unknown) => {
        for (const id of ids) touched.add(id);
        throw error;
      });
    }
    const waiting = clockGuard.doubt ? [] : [...unrecorded.values()];
    const unclaimed = waiting.filter(({ order }) => !recording.has(order.companyId));
    for (const triggers of Object.values(groupBy(unclaimed, ({ order }) => order.companyId))) {
      const due = triggers.find(
        ({ price }) => leadership.isLeading || clock.now().getTime() - price.atMs >= STAND_IN_AFTER_MS,
      );
      if (due) await recordFor(due.order, triggers.slice(0, TRIGGERS_AT_ONCE));
    }
    return touched.size > 0;
  }

  const report = (err: unknown) => log.error({ err, topic: watched.topic }, 'Triggers could not be recorded');
  const pump = new Pump(work, report);

  return {
    async start() {
      const ticked$ = market.prices$.pipe(
        filter(() => !clockGuard.doubt),
        tap((price) => recent.add(price)),
        map((price) => price.pair),
      );
      subscriptions.add(
        triggerOrders(changes$, ticked$, { priceOf }).subscribe((trigger) => {
          unrecorded.set(trigger.order.id, trigger);
          pump.wake();
        }),
      );
      subscriptions.add(
        outbox.commits$.subscribe((commits) => {
          for (const event of commits.flatMap((commit) => commit.events)) {
            if (topicOf(event) !== watched.topic) continue;
            touched.add(event.id);
            if (!leadership.isLeading) unrecorded.delete(event.id);
          }
          if (touched.size > 0) pump.wake();
        }),
      );
      await load();
      pump.pollEvery(RETRY_EVERY_MS);
    },
    async idle() {
      await pump.idle();
      await Promise.all(recording.values());
    },
    async stop() {
      subscriptions.unsubscribe();
      await pump.stop();
      await Promise.all(recording.values());
    },
  };
}
