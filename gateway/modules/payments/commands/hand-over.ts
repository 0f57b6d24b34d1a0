import { refusals } from '#shared/contract/refusal';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getChannel } from '../../channels/index.js';
import { advance, can, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { payeeIsMatched } from './freeze.js';
import { lockOwnersOf } from './several.js';

/**
 * A frozen company's payments wait, as does one recorded as failed, and one whose payee or customer has matched a
 * list since it was released.
 */
function freeToLeave({ tx }: CommandContext, channelId: string) {
  return tx
    .selectFrom('payments')
    .select('id')
    .where((where) => where.and({ channelId, status: 'sending' }))
    .where('correction', 'is', null)
    .where('companyId', 'not in', tx.selectFrom('companies').select('id').where('status', '=', 'frozen'))
    .where((where) => where.not(payeeIsMatched));
}

/** A channel's released payments, oldest first and locked. */
export async function lockReleased(
  context: CommandContext,
  channelId: string,
  limit: number,
): Promise<Payment[]> {
  const waiting = await freeToLeave(context, channelId).orderBy('seq').limit(limit).execute();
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

export async function takeForKeying(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  const { channelId } = payment;
  const isOffered =
    channelId !== null &&
    (await getChannel(context, channelId)).delivery === 'manual' &&
    (await freeToLeave(context, channelId).where('id', '=', id).executeTakeFirst());
  if (!isOffered) throw refusals.wrongStatus({ reference: payment.referenceNo });
  return markSent(context, payment);
}
