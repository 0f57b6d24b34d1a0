import { map, Subject, Subscription } from 'rxjs';
import { directionOf } from '#shared/pricing/deal';
import type { RestingOrder } from '#streams/orders/book';
import { triggerOrders, type BookChange, type Trigger } from '#streams/orders/triggers';
import { topicOf } from '#gateway/platform/events';
import type { Platform, Service } from '#gateway/platform/module';
import { Pump } from '#gateway/platform/pump';
import type { LiveMarket } from '../pricing/index.js';
import { triggerOrder } from './commands/handle.js';

type WatchedOrder = RestingOrder & { readonly tenantId: string };

const RETRY_EVERY_MS = 1000;

/** Keeps every tenant's open orders in memory, in step with the outbox, and records each trigger with its tick. */
export function triggerWatch({ database, runner, outbox, log }: Platform, market: LiveMarket): Service {
  const changes$ = new Subject<BookChange<WatchedOrder>>();
  const subscriptions = new Subscription();
  const touched = new Set<string>();
  const unrecorded = new Map<string, Trigger<WatchedOrder>>();

  async function load(ids?: string[]): Promise<void> {
    const open = database.owner.selectFrom('orders').selectAll().where('status', '=', 'open').orderBy('seq');
    const orders = await (ids ? open.where('id', 'in', ids) : open).execute();
    for (const id of ids ?? []) changes$.next({ remove: id });
    for (const order of orders) {
      const { id, tenantId, pair, triggerRate } = order;
      changes$.next({ rest: { id, tenantId, pair, triggerRate, side: directionOf(order) } });
    }
  }

  /** Whatever fails stays in hand for the next attempt, so that a trigger is not lost when the market turns back. */
  async function work(): Promise<boolean> {
    const ids = [...touched].slice(0, 1000);
    for (const id of ids) touched.delete(id);
    if (ids.length > 0) {
      await load(ids).catch((error: unknown) => {
        for (const id of ids) touched.add(id);
        throw error;
      });
    }
    for (const [id, { order, price }] of unrecorded) {
      await runner.runAsSystem(order.tenantId, 'trigger order', (context) =>
        triggerOrder(context, id, price),
      );
      unrecorded.delete(id);
    }
    return touched.size > 0;
  }

  const pump = new Pump(work, (err) => log.error({ err }, 'Order triggers could not be recorded'));

  return {
    async start() {
      const ticked$ = market.prices$.pipe(map((price) => price.pair));
      subscriptions.add(
        triggerOrders(changes$, ticked$, market).subscribe((trigger) => {
          unrecorded.set(trigger.order.id, trigger);
          pump.wake();
        }),
      );
      subscriptions.add(
        outbox.commits$.subscribe((commits) => {
          for (const event of commits.flatMap((commit) => commit.events))
            if (topicOf(event) === 'order') touched.add(event.id);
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
