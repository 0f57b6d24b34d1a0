import { filter, map, Subject, Subscription } from 'rxjs';
import type { Price } from '#shared/money/market';
import type { RestingOrder } from '#streams/orders/book';
import { triggerOrders, type BookChange, type Trigger } from '#streams/orders/triggers';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { topicOf } from '#gateway/platform/events';
import type { Platform, Service } from '#gateway/platform/module';
import { Pump } from '#gateway/platform/pump';
import type { LiveMarket } from '../../market/pricing/index.js';

type Level = RestingOrder & { readonly tenantId: string; readonly companyId: string };

/** A kind of record that waits for the market to reach a rate. */
export interface Watched {
  readonly topic: string;
  /** Those of every tenant that are waiting, oldest first: all of them, or among these ids. */
  resting(owner: Sql, ids?: string[]): Promise<Level[]>;
  record(context: CommandContext, id: string, price: Price): Promise<void>;
}

const RETRY_EVERY_MS = 1000;
const BATCH = 1000;
const STAND_IN_AFTER_MS = 3000;

/**
 * Keeps every tenant's resting levels in memory, in step with the outbox, and records each trigger with its tick.
 * The leader records at once. The other gateways watch too, and record what it has left undone, so that a level
 * touched while nobody led, or by a tick that never reached the leader, is not missed when the market turns back.
 */
export function triggerWatch(
  { database, runner, outbox, log, clock, clockGuard, leadership }: Platform,
  market: Pick<LiveMarket, 'prices$' | 'priceOf'>,
  watched: Watched,
): Service {
  const changes$ = new Subject<BookChange<Level>>();
  const subscriptions = new Subscription();
  const touched = new Set<string>();
  const unrecorded = new Map<string, Trigger<Level>>();

  async function load(ids?: string[]): Promise<void> {
    const levels = await watched.resting(database.owner, ids);
    for (const id of ids ?? []) changes$.next({ remove: id });
    for (const level of levels) changes$.next({ rest: level });
  }

  /** A company's triggers commit together, so that whatever reacts to one sees them all and can rank them. */
  async function recordFor({ tenantId, companyId }: Level): Promise<void> {
    const triggers = [...unrecorded.values()]
      .filter(({ order }) => order.companyId === companyId)
      .slice(0, BATCH);
    await runner.runAsSystem(tenantId, `trigger ${watched.topic}`, async (context) => {
      for (const { order, price } of triggers) await watched.record(context, order.id, price);
    });
    for (const { order } of triggers) unrecorded.delete(order.id);
  }

  /** Whatever fails stays in hand for the next attempt, so that a trigger is not lost when the market turns back. */
  async function work(): Promise<boolean> {
    const ids = [...touched].slice(0, BATCH);
    for (const id of ids) touched.delete(id);
    if (ids.length > 0) {
      await load(ids).catch((error: unknown) => {
        for (const id of ids) touched.add(id);
        throw error;
      });
    }
    for (const { order, price } of clockGuard.doubt ? [] : unrecorded.values())
      if (leadership.isLeading || clock.now().getTime() - price.atMs >= STAND_IN_AFTER_MS)
        await recordFor(order);
    return touched.size > 0;
  }

  const pump = new Pump(work, (err) =>
    log.error({ err, topic: watched.topic }, 'Triggers could not be recorded'),
  );

  return {
    async start() {
      const ticked$ = market.prices$.pipe(
        filter(() => !clockGuard.doubt),
        map((price) => price.pair),
      );
      subscriptions.add(
        triggerOrders(changes$, ticked$, market).subscribe((trigger) => {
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
    idle: () => pump.idle(),
    stop() {
      subscriptions.unsubscribe();
      return pump.stop();
    },
  };
}
