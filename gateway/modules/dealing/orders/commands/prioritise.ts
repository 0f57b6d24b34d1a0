import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { prioritiseOrders as prioritiseCall } from '#shared/modules/dealing/orders/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { advance, UNFINISHED } from '../order.js';
import { orders } from '../store.js';
import { companyFor } from '../terms.js';

export async function prioritiseOrders(
  context: CommandContext<User>,
  input: BodyOf<typeof prioritiseCall>,
): Promise<null> {
  const companyId = await companyFor(context, input.companyId);
  await context.lockCompany(companyId);
  const ranked = await context.tx
    .selectFrom('orders')
    .select('id')
    .where('companyId', '=', companyId)
    .where('status', 'in', UNFINISHED)
    .where('priority', 'is not', null)
    .$if(context.actor.kind === 'client', (query) => query.where('invisible', '=', false))
    .execute();

  const ranking = [...new Set(input.orderIds)];
  for (const id of new Set([...ranking, ...ranked.map((row) => row.id)])) {
    const order = await orders.get(context, id);
    if (order.companyId !== companyId) throw refusals.notFound();
    const priority = ranking.indexOf(id) + 1 || null;
    if (priority !== order.priority)
      await orders.update(context, order, {
        ...advance(order, 'prioritised', context, priority ? `P${priority}` : null),
        priority,
      });
  }
  return null;
}
