// What the settlement team records by hand.
import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { channelRefusals } from '#shared/modules/transfers/channels/channel';
import { amountOf, describeMoney, fitsCurrency, parseMoney } from '#shared/money/money';
import {
  paymentRefusals,
  type proposeCorrection as proposeCall,
  type recordEnquiry as enquiryCall,
} from '#shared/modules/transfers/payments/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { subjectOf } from '#gateway/platform/proposals/watch';
import { takenBy } from '#gateway/platform/records/lifecycle';
import { beneficiariesOf } from '../../beneficiaries/index.js';
import { bankOf } from '../../capital-accounts/index.js';
import { getChannel } from '../../channels/index.js';
import { lockActiveCompany, requireDebtsCovered, reserveFunds } from '../../../money/funding/index.js';
import { post, requireValueDate } from '../../../money/ledger/index.js';
import { recordUsage } from '../../../money/limits/index.js';
import { limitedItemOf } from '../draft.js';
import { tellCreator, tellStaffOfCorrection } from '../notices.js';
import { requireNotPaid } from '../paid-after-all.js';
import {
  advance,
  can,
  canCorrect,
  isFrozen,
  NOTHING_PENDING,
  totalOf,
  withSecondPerson,
  type Payment,
} from '../payment.js';
import { Planner } from '../planner.js';
import { reversalOf } from '../postings.js';
import { corrections } from '../proposals.js';
import { requireNotLookingHeld } from '../sight.js';
import { payments } from '../store.js';
import { failAndGiveBack } from './cancel.js';
import { claimOf, fund } from './fund.js';
import { mayBePaidUnseen } from './hand-over.js';
import { applyOutcome, complete, takeReturn, type Outcome } from './record-outcome.js';

/** Before it is known to be sent, only one that a person keys in, that a backup left unsent, or that the bank has debited. */
export async function completePayment(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
  day?: CalendarDate,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  if (await corrections.pending(context, id)) throw paymentRefusals.correctionPending();
  if (!can(payment, 'completed') && !(await mayBePaidUnseen(context, payment)))
    throw refusals.wrongStatus({ reference: payment.referenceNo });
  await requireValueDate(context, day, payment.createdAt);
  return payments.update(context, payment, await complete(context, payment, { seen: { day } }));
}

function returnedAmountOf(payment: Payment, amount: string | undefined): string {
  const returned =
    amount !== undefined && fitsCurrency(amount, payment.currency) && parseMoney(amount, payment.currency);
  if (!returned || returned.minor > payment.minor)
    throw paymentRefusals.returnExceedsPayment({ amount: describeMoney(payment) });
  return amountOf(returned);
}

export async function proposeCorrection(
  context: CommandContext<User>,
  id: string,
  { outcome, amount, reason, valueDate: day, expectedVersion }: BodyOf<typeof proposeCall>,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  if (!canCorrect(payment, outcome)) throw refusals.wrongStatus({ reference: payment.referenceNo });
  if (await corrections.pending(context, id)) throw paymentRefusals.correctionPending();
  const returned = outcome === 'returned' ? returnedAmountOf(payment, amount) : null;
  const valueDate = returned ? day : undefined;
  await requireValueDate(context, valueDate, payment.createdAt);
  const proposed = advance(payment, 'correctionProposed', context, reason);
  await corrections.propose(context, {
    ...subjectOf(proposed),
    change: { outcome, reason, amount: returned, valueDate },
    summary: `Record the payment to ${payment.payee.name} as ${outcome}`,
    figures: {
      Amount: payment,
      'Came back': returned && parseMoney(returned, payment.currency),
      'Value date': valueDate ?? null,
    },
  });
  await tellStaffOfCorrection(context, payment);
  return payments.update(context, payment, proposed);
}

/** The money goes back to being reserved, until the bank says what really happened. */
async function reverse(context: CommandContext, payment: Payment): Promise<Payment> {
  const reopened = advance(payment, 'reopened', context);
  await post(
    context,
    { kind: 'payment', id: payment.id, step: 'reversed', turn: takenBy(reopened, 'reopened').length },
    reversalOf(payment, await bankOf(context, payment.currency, payment.accountId)),
  );
  await reserveFunds(context, claimOf(payment, context.now));
  await tellCreator(context, payment, 'reopened');
  return { ...reopened, ...NOTHING_PENDING };
}

export async function decideCorrection(
  context: CommandContext<User>,
  id: string,
  approve: boolean,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  if (!(await corrections.pending(context, id)))
    throw refusals.wrongStatus({ reference: payment.referenceNo });
  if (!approve) {
    await corrections.end(context, id, 'rejected');
    return payments.update(context, payment, advance(payment, 'correctionRejected', context));
  }

  const { outcome, amount, reason, valueDate: day } = await corrections.approve(context, id);
  const approved = advance(payment, 'correctionApproved', context);
  const carryOut = {
    failed: () => failAndGiveBack(context, approved, 'bankRefused', reason),
    returned: () =>
      takeReturn(context, approved, parseMoney(amount ?? '0', payment.currency), reason, { day }),
    reversed: () => reverse(context, approved),
  };
  return payments.update(context, payment, await carryOut[outcome]());
}

/**
 * Anyone can write a status report, so a rejection in one is only its reader's word. A second person approves it,
 * or reads the bank's report too.
 */
export async function reportFailure(
  context: CommandContext<User>,
  id: string,
  failure: Extract<Outcome, { kind: 'failed' }>,
): Promise<Awaited<ReturnType<typeof applyOutcome>> | 'needsSecondPerson'> {
  const payment = await payments.lock(context, id);
  const correction = await corrections.pending(context, id);
  if (payment.bankReference !== failure.reference || !can(payment, 'bankRefused'))
    return applyOutcome(context, id, failure);
  if (correction && correction.outcome !== 'failed') return 'contradicts';
  if (mayApprove(correction, context.actor)) {
    await decideCorrection(context, id, true);
    return 'recorded';
  }
  if (!correction) await proposeCorrection(context, id, { outcome: 'failed', reason: failure.reason });
  return 'needsSecondPerson';
}

/** A retry pays the account that the payment first named, which the client may since have disowned. */
async function requireSamePayee(
  context: CommandContext,
  { companyId, beneficiaryId, payee }: Payment,
): Promise<void> {
  const isSame = (await beneficiariesOf(context, companyId, [payee.accountNumber])).some(
    ({ id, name, bankCode, branchCode }) =>
      id === beneficiaryId &&
      name === payee.name &&
      bankCode === payee.bankCode &&
      branchCode === payee.branchCode,
  );
  if (!isSame) throw paymentRefusals.beneficiaryChanged({ name: payee.name });
}

/** The money went back to the wallet when it failed, so the wallet pays again. */
export async function retryPayment(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  const retried = withSecondPerson(advance(payment, 'retried', context), context);
  if (isFrozen(payment)) throw refusals.wrongStatus({ reference: payment.referenceNo });
  await lockActiveCompany(context, payment.companyId);
  await requireSamePayee(context, payment);
  await requireNotPaid(context, payment);
  await requireDebtsCovered(context, payment.companyId, [totalOf(payment)]);
  await recordUsage(context, id, limitedItemOf(context, payment, null));
  await tellCreator(context, payment, 'retried');
  const fresh = { sources: [], bankReference: null, uetr: payment.uetr && randomUUID() };
  return payments.update(context, payment, await fund(context, { ...retried, ...fresh }));
}

export async function reroutePayment(
  context: CommandContext<User>,
  id: string,
  channelId: string,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  requireNotLookingHeld(context.actor, payment);
  const stepped = advance(payment, 'rerouted', context, (await getChannel(context, channelId)).name);
  // The client's dates stay as they are, since the step is one that it cannot see.
  const way = (await Planner.of(context, payment.companyId)).reroute(payment, channelId);
  if (typeof way === 'string') throw channelRefusals.channelCannotCarry();
  return payments.update(context, payment, withSecondPerson({ ...stepped, ...way }, context));
}

export async function recordEnquiry(
  context: CommandContext,
  id: string,
  { kind, note, expectedVersion }: BodyOf<typeof enquiryCall>,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  return payments.update(context, payment, advance(payment, kind, context, note));
}
