import { chunk } from 'es-toolkit/array';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { stopPayment as stopCall } from '#shared/modules/transfers/payments/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { SET_SIZE } from '#gateway/platform/jobs/job';
import { tellCreator } from '../notices.js';
import { requireNotPaid } from '../paid-after-all.js';
import { authorise, can, declineCancel, type Payment } from '../payment.js';
import { authorisations } from '../proposals.js';
import { payments } from '../store.js';
import { failAndGiveBack } from './cancel.js';
import { screenAndRelease, screenAndReleaseAll } from './screen.js';
import { lockOwnersOf } from './several.js';

/** All of them or none. */
export async function authorisePayments(
  context: CommandContext,
  chosen: readonly { id: string; expectedVersion?: number }[],
): Promise<void> {
  const ids = chosen.map(({ id }) => id.toLowerCase());
  await lockOwnersOf(context, ids);
  // One that is named twice is refused as it would be in a second call.
  for (const some of chunk(chosen, new Set(ids).size < ids.length ? 1 : SET_SIZE)) {
    const locked = await payments.lockAll(context, some);
    const authorised = locked.map((payment) => authorise(payment, context));
    for (const payment of locked) await requireNotPaid(context, payment);
    await authorisations.approveAll(
      context,
      locked.map(({ id }) => id),
    );
    const next = await screenAndReleaseAll(context, authorised);
    await payments.updateAll(
      context,
      locked.map((before) => ({ before, after: next.get(before.id) ?? before })),
    );
  }
}

export async function authorisePayment(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Payment> {
  await authorisePayments(context, [{ id, expectedVersion }]);
  return payments.get(context, id);
}

export async function stopPayment(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof stopCall>,
): Promise<Payment> {
  const payment = await payments.lock(context, id, input.expectedVersion);
  if (!can(payment, 'authorised')) throw refusals.wrongStatus({ reference: payment.referenceNo });
  return payments.update(context, payment, await failAndGiveBack(context, payment, 'stopped', input.reason));
}

export async function declinePaymentCancel(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  const declined = declineCancel(payment, context);
  await tellCreator(context, payment, 'cancelDeclined');
  return payments.update(context, payment, await screenAndRelease(context, declined));
}
