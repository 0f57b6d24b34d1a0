import type { BodyOf } from '#shared/contract/endpoint';
import type { rejectPayment as rejectCall } from '#shared/modules/transfers/payments/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decideApproval, requireNotRaised } from '../../../money/approvals/index.js';
import { lockActiveCompany } from '../../../money/funding/index.js';
import { claimLimits } from '../../../money/limits/index.js';
import { limitedItemOf } from '../draft.js';
import { advance, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { giveBack } from './cancel.js';
import { fund } from './fund.js';

export async function approvePayment(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  const approved = { ...advance(payment, 'approved', context), redirectedFrom: null };
  await decideApproval(context, id, 'approved');
  if (expectedVersion === undefined) await requireNotRaised(context, id);
  await lockActiveCompany(context, payment.companyId);
  await claimLimits(context, id, {
    ...limitedItemOf(context, payment, null),
    ...(payment.sources.length > 0 && { paysOut: [] }),
  });
  return payments.update(context, payment, await fund(context, approved));
}

export async function rejectPayment(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof rejectCall>,
): Promise<Payment> {
  const payment = await payments.lock(context, id, input.expectedVersion);
  const rejected = advance(payment, 'rejected', context, input.reason);
  await decideApproval(context, id, 'rejected');
  await giveBack(context, payment);
  return payments.update(context, payment, rejected);
}
