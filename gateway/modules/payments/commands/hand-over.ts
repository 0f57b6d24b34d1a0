import { refusals } from '#shared/contract/refusal';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getChannel } from '../../channels/index.js';
import { lockLeaving, mayLeave } from '../leaving.js';
import { advance, can, type Payment } from '../payment.js';
import { payments } from '../store.js';

/** A channel's released payments that may leave, oldest first and locked. */
export async function lockReleased(
  context: CommandContext,
  channelId: string,
  limit: number,
): Promise<Payment[]> {
  const waiting = await context.tx
    .selectFrom('payments')
    .select('id')
    .where((where) => where.and({ channelId, status: 'sending' }))
    .where(mayLeave)
    .orderBy('seq')
    .limit(limit)
    .execute();
  const ids = waiting.map(({ id }) => id);
  const free = await lockLeaving(context, ids);
  const locked = [];
  for (const id of ids) if (free.has(id)) locked.push(await payments.get(context, id));
  return locked.filter((payment) => can(payment, 'sentToBank') && payment.channelId === channelId);
}

/** Whether a person may now key it into the bank. */
export async function isOfferedForKeying(context: CommandContext, payment: Payment): Promise<boolean> {
  const { id, channelId } = payment;
  return (
    can(payment, 'sentToBank') &&
    channelId !== null &&
    (await getChannel(context, channelId)).delivery === 'manual' &&
    (await lockLeaving(context, [id])).has(id)
  );
}

export function markSent(context: CommandContext, payment: Payment): Promise<Payment> {
  return payments.update(context, payment, advance(payment, 'sentToBank', context));
}

export async function takeForKeying(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  if (!(await isOfferedForKeying(context, payment)))
    throw refusals.wrongStatus({ reference: payment.referenceNo });
  return markSent(context, payment);
}
