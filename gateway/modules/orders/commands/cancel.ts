import type { BodyOf } from '#shared/contract/endpoint';
import type { cancelOrder as cancelCall } from '#shared/orders/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { withdrawApproval } from '../../approvals/index.js';
import { releaseUsage } from '../../limits/index.js';
import { tellCreator, tellDesk } from '../notices.js';
import { cancel, type Order } from '../order.js';
import { orders } from '../store.js';

export async function cancelOrder(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof cancelCall>,
): Promise<Order> {
  const order = await orders.lock(context, id, input.expectedVersion);
  const next = cancel(order, context, input.reason);
  if (next.cancelRequested) {
    await tellDesk(context, next, 'cancelRequested');
  } else {
    await withdrawApproval(context, id);
    await releaseUsage(context, id);
    await tellCreator(context, next, 'cancelled');
  }
  return orders.update(context, order, next);
}
