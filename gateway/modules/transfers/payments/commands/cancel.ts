import type { BodyOf } from '#shared/contract/endpoint';
import type { cancelPayment as cancelCall } from '#shared/modules/transfers/payments/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { withdrawApproval } from '../../../money/approvals/index.js';
import { releaseUsage } from '../../../money/limits/index.js';
import { tellCreator, tellStaffOfRequest } from '../notices.js';
import { askToCancel, cancel, fail, type Payment } from '../payment.js';
import { mustAsk, requireNotLookingHeld } from '../sight.js';
import { payments } from '../store.js';
import { freeze, isPayeeConfirmed } from './freeze.js';
import { releaseHolds } from './fund.js';

/** Frees the money and the limits of a payment that will not be made. */
export async function giveBack(context: CommandContext, payment: Payment): Promise<void> {
  await releaseHolds(context, payment);
  await releaseUsage(context, payment.id);
}

/** Whoever refused it, the client is told the same. Money that was released to a confirmed match is not handed back. */
export async function failAndGiveBack(
  context: CommandContext,
  payment: Payment,
  cause: 'stopped' | 'bankRefused',
  reason: string,
): Promise<Payment> {
  const failed = fail(payment, cause, context, reason);
  if (cause === 'bankRefused' && (await isPayeeConfirmed(context, payment))) {
    await releaseUsage(context, payment.id);
    return freeze(context, failed);
  }
  await giveBack(context, payment);
  await tellCreator(context, payment, 'failed');
  return failed;
}

export async function cancelPayment(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof cancelCall>,
): Promise<Payment> {
  const payment = await payments.lock(context, id, input.expectedVersion);
  requireNotLookingHeld(context.actor, payment);
  const next = (mustAsk(context.actor, payment) ? askToCancel : cancel)(payment, context, input.reason);
  if (next.cancelRequested) {
    await tellStaffOfRequest(context, next, 'cancel');
  } else {
    await withdrawApproval(context, id);
    await giveBack(context, payment);
    await tellCreator(context, next, 'cancelled');
  }
  return payments.update(context, payment, next);
}
