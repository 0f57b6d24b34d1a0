import type { Money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import { takenBy } from '#gateway/platform/records/lifecycle';
import type { BankAnswer, BankNotice } from '../../bank-formats/index.js';
import { bankOf, type Sighting } from '../../capital-accounts/index.js';
import { fillHolds, meetRequests, spendFunds } from '../../../money/funding/index.js';
import { post } from '../../../money/ledger/index.js';
import { sendRemittanceAdvice, tellCreator } from '../notices.js';
import { advance, can, NOTHING_PENDING, type Payment } from '../payment.js';
import { completionOf, returnOf } from '../postings.js';
import { payments } from '../store.js';
import { failAndGiveBack } from './cancel.js';
import { freeze, isPayeeConfirmed } from './freeze.js';

export type Outcome = Exclude<BankNotice, { kind: 'credit' }> & { readonly seen?: Sighting };

export async function recordBankAnswers(
  context: CommandContext,
  answers: readonly { id: string; reference: string; answer: BankAnswer }[],
): Promise<void> {
  const locked = await payments.lockAll(context, answers);
  const saves = [];
  for (const { id, reference, answer } of answers) {
    const before = locked.find((payment) => payment.id === id);
    if (before?.status !== 'sending' || before.bankReference !== reference) continue;
    const after = answer.accepted
      ? advance(before, 'sentToBank', context)
      : await failAndGiveBack(context, before, 'bankRefused', answer.reason);
    saves.push({ before, after });
  }
  await payments.updateAll(context, saves);
}

/** A notice can overtake the bank's answer or another notice, so each step that it implies is taken first. */
export async function complete(
  context: CommandContext,
  payment: Payment,
  { quietly = false, seen }: { quietly?: boolean; seen?: Partial<Sighting> } = {},
): Promise<Payment> {
  const sent = can(payment, 'sentToBank') ? advance(payment, 'sentToBank', context) : payment;
  if (!can(sent, 'completed')) return payment;
  const reversals = takenBy(payment, 'reopened').length;
  await spendFunds(context, payment.id);
  const cause = { kind: 'payment', id: payment.id, step: 'completed' } as const;
  const accountId = seen?.accountId ?? payment.accountId;
  const transfers = completionOf(payment, await bankOf(context, payment.currency, accountId));
  await post(context, reversals === 0 ? cause : { ...cause, turn: reversals + 1 }, transfers, seen?.day);
  await fillHolds(context, payment.companyId);
  // A batch shows its own progress, and a notice for each of its payments would bury the ones that failed.
  if (!quietly && payment.batchId === null) await tellCreator(context, payment, 'completed');
  if (!quietly && reversals === 0) await sendRemittanceAdvice(context, payment);
  return { ...advance(sent, 'completed', context), ...NOTHING_PENDING, accountId };
}

export async function takeReturn(
  context: CommandContext,
  payment: Payment,
  amount: Money,
  reason: string,
  seen?: Partial<Sighting>,
): Promise<Payment> {
  const completed = await complete(context, payment, { quietly: true, seen });
  if (!can(completed, 'returned')) return completed;
  if (amount.currency !== payment.currency)
    throw new Error(`${payment.referenceNo} came back in ${amount.currency}`);
  const cash = await bankOf(context, payment.currency, seen?.accountId ?? payment.accountId);
  await post(
    context,
    { kind: 'payment', id: payment.id, step: 'returned' },
    returnOf(payment, amount, cash),
    seen?.day,
  );
  const returned = {
    ...advance(completed, 'returned', context, reason),
    ...NOTHING_PENDING,
    returnedMinor: amount.minor,
  };
  if (await isPayeeConfirmed(context, payment)) return freeze(context, returned, amount);
  await meetRequests(context, payment.companyId, payment.currency);
  await tellCreator(context, payment, 'returned');
  return returned;
}

function afterOutcome(
  context: CommandContext,
  payment: Payment,
  outcome: Outcome,
): Promise<Payment> | Payment {
  if (outcome.kind === 'completed') return complete(context, payment, { seen: outcome.seen });
  if (outcome.kind === 'returned')
    return takeReturn(context, payment, outcome.amount, outcome.reason, outcome.seen);
  return can(payment, 'bankRefused')
    ? failAndGiveBack(context, payment, 'bankRefused', outcome.reason)
    : payment;
}

const AGREES_WITH: Record<Outcome['kind'], Payment['status'][]> = {
  completed: ['completed', 'returned'],
  failed: ['failed'],
  returned: ['returned'],
};

/** An attempt that a retry has replaced is known to have failed. */
export async function applyOutcome(
  context: CommandContext,
  paymentId: string,
  outcome: Outcome,
): Promise<'recorded' | 'alreadyKnown' | 'contradicts'> {
  const payment = await payments.lock(context, paymentId);
  if (payment.bankReference !== outcome.reference)
    return outcome.kind === 'failed' ? 'alreadyKnown' : 'contradicts';
  const next = await afterOutcome(context, payment, outcome);
  if (next === payment)
    return AGREES_WITH[outcome.kind].includes(payment.status) ? 'alreadyKnown' : 'contradicts';
  await payments.update(context, payment, next);
  return 'recorded';
}

/** A repeated notice changes nothing. One that contradicts an earlier outcome is an error, for a person to look into. */
export async function recordBankOutcome(context: CommandContext, outcome: Outcome): Promise<void> {
  const found = await context.tx
    .selectFrom('payments')
    .select(['id', 'status'])
    .where('referenceNo', '=', outcome.reference.replace(/-\d+$/, ''))
    .executeTakeFirst();
  if (!found) throw new Error(`The bank reports on ${outcome.reference}, which is not one of our payments`);
  if ((await applyOutcome(context, found.id, outcome)) === 'contradicts')
    throw new Error(`The bank reports ${outcome.reference} as ${outcome.kind}, but it is ${found.status}`);
}
