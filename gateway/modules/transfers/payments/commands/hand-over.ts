import { refusals } from '#shared/contract/refusal';
import { restoreRefusals } from '#shared/modules/transfers/restores/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getChannel } from '../../channels/index.js';
import { isUncompared, lockLeaving, mayBeAtBank, mayLeave } from '../leaving.js';
import { advance, can, type Payment } from '../payment.js';
import { payments } from '../store.js';

/** A channel's released payments that may leave, oldest first and locked. */
export async function lockReleased(
  context: CommandContext,
  channelId: string,
  limit: number,
): Promise<Payment[]> {
  const released = context.tx
    .selectFrom('payments')
    .select(['id', 'referenceNo'])
    .where((where) => where.and({ channelId, status: 'sending' }))
    .where(mayLeave)
    .orderBy('seq');
  const waiting = await released
    .where((where) => where.not(isUncompared))
    .limit(limit)
    .execute();
  const restored = waiting.length === 0 && (await released.where(isUncompared).limit(1).executeTakeFirst());
  if (restored) throw restoreRefusals.comparisonNeeded({ reference: restored.referenceNo });
  const ids = waiting.map(({ id }) => id);
  const free = await lockLeaving(context, ids);
  const locked = [];
  for (const id of ids) if (free.has(id)) locked.push(await payments.get(context, id));
  return locked.filter((payment) => can(payment, 'sentToBank') && payment.channelId === channelId);
}

/** Whether a person may now key it into the bank. */
async function isOfferedForKeying(context: CommandContext, payment: Payment): Promise<boolean> {
  const { id, channelId } = payment;
  return (
    can(payment, 'sentToBank') &&
    channelId !== null &&
    (await getChannel(context, channelId)).delivery === 'manual' &&
    (await lockLeaving(context, [id])).has(id)
  );
}

/** Whether a person may say that the bank has paid it, though it is not known to be sent. */
export async function mayBePaidUnseen(context: CommandContext, payment: Payment): Promise<boolean> {
  if (await isOfferedForKeying(context, payment)) return true;
  const { id } = payment;
  return (
    can(payment, 'sentToBank') &&
    (await mayBeAtBank(context, id)) &&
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
  if (await mayBeAtBank(context, id))
    throw restoreRefusals.comparisonNeeded({ reference: payment.referenceNo });
  return markSent(context, payment);
}
