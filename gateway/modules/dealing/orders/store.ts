import { refusals } from '#shared/contract/refusal';
import { STAFF_ONLY_STEPS } from '#shared/modules/dealing/orders/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { Order } from './order.js';

const JSON_COLUMNS = ['triggerTick', 'expiry', 'amendment'] as const;

declare module '#gateway/platform/db/tables' {
  interface Tables {
    orders: TableOf<Order, 'timeline' | (typeof JSON_COLUMNS)[number]>;
  }
}

const store = recordStore<Order>({
  table: 'orders',
  topic: 'order',
  jsonColumns: JSON_COLUMNS,
  staffOnlySteps: STAFF_ONLY_STEPS,
});

async function get(context: ReadContext, id: string): Promise<Order> {
  const order = await store.get(context, id);
  if (order.invisible && context.actor.kind === 'client') throw refusals.notFound();
  return order;
}

function discreet(context: CommandContext, order: Order): CommandContext {
  return order.invisible
    ? { ...context, changed: (change) => context.changed({ ...change, staffOnly: true }) }
    : context;
}

/** A client cannot find an invisible order, and none of its events is for clients. */
export const orders: Pick<typeof store, 'get' | 'lock' | 'insert' | 'update'> = {
  get,
  async lock(context, id, expectedVersion) {
    if (context.actor.kind === 'client') await get(context, id);
    return store.lock(context, id, expectedVersion);
  },
  insert: (context, order) => store.insert(discreet(context, order), order),
  update: (context, before, after) => store.update(discreet(context, after), before, after),
};
