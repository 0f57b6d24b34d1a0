import type { BodyOf } from '#shared/contract/endpoint';
import type { rejectOrder as rejectCall } from '#shared/modules/dealing/orders/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decideApproval } from '../../../money/approvals/index.js';
import { lockActiveCompany } from '../../../money/funding/index.js';
import { claimLimits } from '../../../money/limits/index.js';
import { requireDealing } from '../../../market/pricing/index.js';
import { requireUnexpired } from '../expiry.js';
import { advance, type Order } from '../order.js';
import { orders } from '../store.js';
import { limitedItemOf, requireAwayFromMarket } from '../terms.js';

export async function approveOrder(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<Order> {
  const order = await orders.lock(context, id, expectedVersion);
  const opened = advance(advance(order, 'approved', context), 'opened', context);
  await decideApproval(context, id, 'approved');
  await lockActiveCompany(context, order.companyId);
  requireUnexpired(order.expiry, context.now);
  await requireAwayFromMarket(context, order);
  await requireDealing(context, order.companyId, order.pair);
  await claimLimits(context, id, limitedItemOf(context, order, null));
  return orders.update(context, order, opened);
}

export async function rejectOrder(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof rejectCall>,
): Promise<Order> {
  const order = await orders.lock(context, id, input.expectedVersion);
  const rejected = advance(order, 'rejected', context, input.reason);
  await decideApproval(context, id, 'rejected');
  return orders.update(context, order, rejected);
}
