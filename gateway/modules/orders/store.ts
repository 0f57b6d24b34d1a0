import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { Order } from './order.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    orders: TableOf<Order, 'timeline' | 'triggerTick'>;
  }
}

export const orders = recordStore<Order>({ table: 'orders', topic: 'order', jsonColumns: ['triggerTick'] });
