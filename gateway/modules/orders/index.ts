import type { Module, Platform } from '#gateway/platform/module';
import type { LiveMarket } from '../pricing/index.js';
import { orderRows } from './queries.js';
import { routes } from './routes.js';
import { orders } from './store.js';
import { triggerWatch } from './trigger-watch.js';

export { cancelOrder } from './commands/cancel.js';
export { handleOrder } from './commands/handle.js';
export { placeOrder } from './commands/place.js';

export { isFillable } from './order.js';

export const getOrder = orders.get;

export function ordersModule(platform: Platform, market: LiveMarket): Module {
  return { feeds: [orderRows], routes, services: [triggerWatch(platform, market)] };
}
