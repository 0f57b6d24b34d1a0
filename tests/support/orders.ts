import { SELL_AUD } from './business';

/** With the demo's order margin of 0.3%, a target of 0.66000 triggers when the bid reaches 0.66199. */
export const TRIGGER = '0.66199';

export const orderOf = (changes = {}) => ({ ...SELL_AUD, amount: '5000', rate: '0.66', ...changes });

export const placeOrder = (caller, changes = {}) => caller.post('trade/orders', orderOf(changes));

export const getOrder = (caller, order) => caller.get(`trade/orders/${order.id}`);

/** Moves AUDUSD once the book has caught up, and lets what follows happen. */
export async function moveTo(desk, bid, ask = bid) {
  await desk.settle();
  desk.tick('AUDUSD', bid, ask);
  await desk.settle();
}

export async function handle(desk, order, action, more = {}) {
  return (await desk.as('dealer')).send('PUT', `trade/orders/handle/${order.id}`, { action, ...more });
}
