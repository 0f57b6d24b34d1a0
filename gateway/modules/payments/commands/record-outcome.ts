import type { CommandContext } from '#gateway/platform/commands/context';
import type { BankAnswer, BankNotice } from '../../banking/index.js';
import { meetRequests, spendFunds } from '../../funding/index.js';
import { post } from '../../ledger/index.js';
import { tellCreator } from '../notices.js';
import { advance, can, type Payment } from '../payment.js';
import { completionOf, returnOf } from '../postings.js';
import { payments } from '../store.js';
import { failAndGiveBack } from './cancel.js';

type Outcome = Exclude<BankNotice, { kind: 'credit' }>;

export async function recordBankAnswer(
  context: CommandContext,
  id: string,
  answer: BankAnswer,
): Promise<void> {
  const payment = await payments.lock(context, id);
  if (payment.status !== 'sending') return;
  const next = answer.accepted
    ? advance(payment, 'sentToBank', context)
    : await failAndGiveBack(context, payment, 'bankRefused', answer.reason);
  await payments.update(context, payment, next);
}

/** A notice can overtake the bank's answer or another notice, so each step that it implies is taken first. */
async function complete(context: CommandContext, payment: Payment): Promise<Payment> {
  const sent = can(payment, 'sentToBank') ? advance(payment, 'sentToBank', context) : payment;
  if (!can(sent, 'completed')) return payment;
  await spendFunds(context, payment.id);
  await post(context, `payment:${payment.id}:completed`, completionOf(payment));
  // A batch shows its own progress, and a notice for each of its payments would bury the ones that failed.
  if (payment.batchId === null) await tellCreator(context, payment, 'completed');
  return advance(sent, 'completed', context);
}

async function afterOutcome(context: CommandContext, payment: Payment, outcome: Outcome): Promise<Payment> {
  if (outcome.kind === 'failed')
    return can(payment, 'bankRefused')
      ? failAndGiveBack(context, payment, 'bankRefused', outcome.reason)
      : payment;

  const completed = await complete(context, payment);
  if (outcome.kind === 'completed' || !can(completed, 'returned')) return completed;
  if (outcome.amount.currency !== payment.currency)
    throw new Error(`${outcome.reference} came back in ${outcome.amount.currency}`);
  await post(context, `payment:${payment.id}:returned`, returnOf(payment, outcome.amount));
  await meetRequests(context, payment.companyId, payment.currency);
  await tellCreator(context, payment, 'returned');
  return { ...advance(completed, 'returned', context, outcome.reason), returnedMinor: outcome.amount.minor };
}

const AGREES_WITH: Record<Outcome['kind'], Payment['status'][]> = {
  completed: ['completed', 'returned'],
  failed: ['failed'],
  returned: ['returned'],
};

/** A repeated notice changes nothing. One that contradicts an earlier outcome is an error, for a person to look into. */
export async function recordBankOutcome(context: CommandContext, outcome: Outcome): Promise<void> {
  const found = await context.tx
    .selectFrom('payments')
    .select('id')
    .where('bankReference', '=', outcome.reference)
    .executeTakeFirst();
  if (!found) throw new Error(`The bank reports on ${outcome.reference}, which is not one of our payments`);
  const payment = await payments.lock(context, found.id);
  const next = await afterOutcome(context, payment, outcome);
  if (!AGREES_WITH[outcome.kind].includes(next.status))
    throw new Error(`The bank reports ${outcome.reference} as ${outcome.kind}, but it is ${next.status}`);
  if (next !== payment) await payments.update(context, payment, next);
}
