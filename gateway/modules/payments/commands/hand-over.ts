import type { CommandContext } from '#gateway/platform/commands/context';
import { advance, can, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { payeeIsMatched } from './freeze.js';
import { lockOwnersOf } from './several.js';

/**
 * A channel's released payments, oldest first and locked. A frozen company's wait, as does one recorded as failed, and
 * one whose payee or customer has matched a list since it was released.
 */
export async function lockReleased(
  context: CommandContext,
  channelId: string,
  limit: number,
): Promise<Payment[]> {
  const waiting = await context.tx
    .selectFrom('payments')
    .select('id')
    .where((where) => where.and({ channelId, status: 'sending' }))
    .where('correction', 'is', null)
    .where(
      'companyId',
      'not in',
      context.tx.selectFrom('companies').select('id').where('status', '=', 'frozen'),
    )
    .where((where) => where.not(payeeIsMatched))
    .orderBy('seq')
    .limit(limit)
    .execute();
  await lockOwnersOf(
    context,
    waiting.map(({ id }) => id),
  );
  const locked = [];
  for (const { id } of waiting) locked.push(await payments.get(context, id));
  return locked.filter(
    (payment) => can(payment, 'sentToBank') && payment.channelId === channelId && !payment.correction,
  );
}

export function markSent(context: CommandContext, payment: Payment): Promise<Payment> {
  return payments.update(context, payment, advance(payment, 'sentToBank', context));
}
