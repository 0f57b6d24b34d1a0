import { randomUUID } from 'node:crypto';
import type { CommandContext } from '#gateway/platform/commands/context';
import { referencesIn } from '#gateway/platform/records/reference';
import type { BankCredit } from '../../banking/index.js';
import { companiesQuotedIn } from '../../clients/index.js';
import { post } from '../../ledger/index.js';
import { attachBankLine, wasLatelyCredited, type Deposit } from '../deposit.js';
import { suspenseOf } from '../postings.js';
import { deposits } from '../store.js';
import { draftDeposit } from './announce.js';
import { creditWallet } from './confirm.js';

/** The client whose money this is, if the references on the transfer point to exactly one. */
async function ownerOf(
  context: CommandContext,
  credit: BankCredit,
  quoted: string[],
): Promise<string | undefined> {
  const byDeposit =
    quoted.length === 0
      ? []
      : await context.tx
          .selectFrom('deposits')
          .select('companyId')
          .where('referenceNo', 'in', quoted)
          .execute();
  const byClient = await companiesQuotedIn(context, credit.paymentReference);
  const [owner, another] = new Set([
    ...byDeposit.map((deposit) => deposit.companyId),
    ...byClient.map((company) => company.id),
  ]);
  return another === undefined ? owner : undefined;
}

/**
 * The deposit that this money is: the one that it quotes, else one for the same amount. `unclear` means that staff
 * credited the quoted deposit with another amount, which a person must look into.
 */
async function depositFor(
  context: CommandContext,
  companyId: string,
  { amount }: BankCredit,
  quoted: string[],
): Promise<Deposit | 'unclear' | undefined> {
  const awaitingLine = await context.tx
    .selectFrom('deposits')
    .select(['id', 'referenceNo', 'status', 'minor', 'timeline'])
    .where((where) => where.and({ companyId, currency: amount.currency }))
    .where('bankReference', 'is', null)
    .where('status', '!=', 'cancelled')
    .orderBy('seq')
    .execute();
  const sameAmount = awaitingLine.filter((deposit) => deposit.minor === amount.minor);
  const match =
    awaitingLine.find((deposit) => quoted.includes(deposit.referenceNo)) ??
    sameAmount.find((deposit) => wasLatelyCredited(deposit, context.now)) ??
    sameAmount.find((deposit) => deposit.status !== 'completed');
  if (match?.status === 'completed' && match.minor !== amount.minor) return 'unclear';
  return match && deposits.get(context, match.id);
}

/** Returns the id of the deposit that took the money, or null when it goes to suspense. */
async function allocate(context: CommandContext, credit: BankCredit): Promise<string | null> {
  const quoted = referencesIn(credit.paymentReference, 'DP');
  const companyId = await ownerOf(context, credit, quoted);
  if (companyId === undefined) return null;

  await context.lockCompany(companyId);
  const known = await depositFor(context, companyId, credit, quoted);
  if (known === 'unclear') return null;

  const deposit = attachBankLine(
    known ?? draftDeposit(companyId, credit.amount, context.now),
    credit,
    context,
  );
  if (known?.status !== 'completed') await creditWallet(context, deposit);
  await (known ? deposits.update(context, known, deposit) : deposits.insert(context, deposit));
  return deposit.id;
}

/** Records money that the bank reports. The same line reported again changes nothing. */
export async function receiveBankCredit(context: CommandContext, credit: BankCredit): Promise<void> {
  const { tx, now } = context;
  const { bankReference, payerName, paymentReference, amount } = credit;
  if (
    await tx
      .selectFrom('bankCredits')
      .select('id')
      .where('bankReference', '=', bankReference)
      .executeTakeFirst()
  )
    return;

  const id = randomUUID();
  const depositId = await allocate(context, credit);
  const line = {
    id,
    bankReference,
    payerName,
    paymentReference,
    currency: amount.currency,
    minor: amount.minor,
    depositId,
    createdAt: now,
  };
  await tx.insertInto('bankCredits').values(line).execute();
  if (depositId === null) await post(context, `bankCredit:${id}:suspense`, suspenseOf(amount));
  context.changed({ type: 'bankCredit.received', id, staffOnly: true, after: line });
}
