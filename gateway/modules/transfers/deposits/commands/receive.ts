// Money that the bank reports.
import { randomUUID } from 'node:crypto';
import { compact } from '#shared/identifiers/check';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference, referencesIn } from '#gateway/platform/records/reference';
import { virtualAccountAt, type VirtualAccount } from '../../bank-accounts/index.js';
import { UNNAMED_PAYER, type BankCredit } from '../../bank-formats/index.js';
import { getCompany } from '../../../parties/clients/index.js';
import { house, post, transfer, type Account } from '../../../money/ledger/index.js';
import { advance as advanceLine, HOUSE_ID, type BankLine } from '../bank-line.js';
import { cashOf, withAccount } from '../cash.js';
import { advance, wasConfirmedNear, type Deposit } from '../deposit.js';
import { tellSettlement } from '../notices.js';
import { detailsOfPayer } from '../origin.js';
import { ownerOf } from '../owner.js';
import { depositsResembling, payersInText } from '../possible-payers.js';
import { PAYER_IN_DOUBT } from '../rescreen.js';
import { bankLines, deposits, draftDeposit } from '../store.js';
import { admit, screenAgain } from './admit.js';
import { correct, requireFit } from './correct.js';

/** A client's deposits that a line from the bank could be, oldest first. */
export function awaitingLine({ tx }: ReadContext, companyId: string, currency: string): Promise<Deposit[]> {
  return tx
    .selectFrom('deposits')
    .selectAll()
    .where((where) => where.and({ companyId, currency }))
    .where('bankReference', 'is', null)
    .where('method', '!=', 'directDebit')
    .orderBy('seq')
    .execute();
}

const isConfirmedAs = (deposit: Deposit, line: BankLine) =>
  deposit.arrivedMinor === line.minor && wasConfirmedNear(deposit, line.createdAt);

/** The deposit that this money is: the one that it quotes, else one that staff lately confirmed, else a pending one. */
export function depositFor(candidates: readonly Deposit[], line: BankLine): Deposit | undefined {
  const quoted = referencesIn(line.paymentReference, 'DP');
  return (
    candidates.find((deposit) => quoted.includes(deposit.referenceNo)) ??
    candidates.find((deposit) => isConfirmedAs(deposit, line)) ??
    candidates.find(
      (deposit) =>
        deposit.status === 'pendingFund' && deposit.arrivedMinor === null && deposit.minor === line.minor,
    )
  );
}

function withLine(deposit: Deposit, line: BankLine, context: CommandContext, note?: string): Deposit {
  const { bankReference, payerName, payerAccount, payerDetails, accountId, valueDate } = line;
  return {
    ...advance(deposit, 'bankReported', context, note),
    bankReference,
    // A statement that names nobody does not unsay what staff vouched for.
    payerName: payerName === UNNAMED_PAYER && deposit.arrivedMinor !== null ? deposit.payerName : payerName,
    payerAccount: payerAccount ?? deposit.payerAccount,
    payerDetails,
    accountId: accountId ?? deposit.accountId,
    valueDate: valueDate ?? deposit.valueDate,
  };
}

/** Credits the line's money, unless staff already have. Then its payer, now known, is still screened. */
export async function takeLine(
  context: CommandContext,
  line: BankLine,
  companyId: string,
  known: Deposit | undefined,
  { from, into, note }: { from?: Account; into?: VirtualAccount; note?: string },
): Promise<Deposit> {
  const method = line.creditedTo?.includes('@') ? 'payId' : 'wireTransfer';
  let deposit: Deposit = {
    ...withLine(known ?? draftDeposit(companyId, line, method, context.now), line, context, note),
    virtualAccountId: into?.id ?? null,
  };
  const payers = await payersInText(context, line);
  if (deposit.arrivedMinor === null) deposit = await admit(context, deposit, line.minor, from, payers);
  else if (deposit.review !== 'rejected') deposit = await screenAgain(context, deposit, payers);
  return known ? deposits.update(context, known, deposit) : deposits.insert(context, deposit);
}

/** Gives the deposit that the money became, or why a person must look at it. */
async function matchToClient(context: CommandContext, line: BankLine): Promise<Deposit | string> {
  const owner = await ownerOf(context, line);
  if (typeof owner === 'string') return owner;
  const { companyId, into } = owner;
  await context.lockCompany(companyId);
  if ((await getCompany(context, companyId)).archivedAt !== null) return 'It is for a former client';
  const candidates = await awaitingLine(context, companyId, line.currency);
  const confirmed = candidates.filter((deposit) => isConfirmedAs(deposit, line));
  // A customer's money is none that the client announced, but staff may have credited it by hand.
  const known = depositFor(into?.customerId ? confirmed : candidates, line);
  const manual = confirmed.find(({ method }) => method === 'manualDeposit');
  if (known?.arrivedMinor === null && manual)
    return `Staff seem to have recorded it as ${manual.referenceNo}`;
  if (known && (known.arrivedMinor ?? line.minor) !== line.minor)
    return `Staff confirmed ${known.referenceNo} with another amount`;
  return takeLine(context, line, companyId, known, { into });
}

/** What the bank said, in the form in which it is stored. */
export function particularsOf(credit: BankCredit) {
  const { bankReference, payerName, payerAccount: from, paymentReference, creditedTo, amount } = credit;
  return {
    bankReference,
    currency: amount.currency,
    minor: amount.minor,
    payerName,
    payerAccount: from?.accountNumber
      ? { bankCode: compact(from.bankCode), accountNumber: compact(from.accountNumber) }
      : null,
    paymentReference,
    creditedTo: creditedTo || null,
    accountId: credit.accountId ?? null,
    valueDate: credit.valueDate ?? null,
  };
}

function lineOf(credit: BankCredit, context: CommandContext): BankLine {
  const line: BankLine = {
    id: randomUUID(),
    companyId: HOUSE_ID,
    referenceNo: newReference('BL'),
    status: 'unmatched',
    ...particularsOf(credit),
    payerDetails: detailsOfPayer(credit),
    clientId: null,
    depositId: null,
    reason: null,
    effect: null,
    separateFrom: [],
    matchId: null,
    timeline: [],
    createdAt: context.now,
  };
  return advanceLine(line, 'received', context);
}

export async function saveLine(context: CommandContext, line: BankLine): Promise<void> {
  await bankLines.insert(context, line);
  for (const { id } of await depositsResembling(context, line))
    context.changed({ type: PAYER_IN_DOUBT, id, staffOnly: true });
}

const matched = (context: CommandContext, line: BankLine, deposit?: Deposit): BankLine => ({
  ...advanceLine(line, 'matched', context),
  clientId: deposit?.companyId ?? null,
  depositId: deposit?.id ?? null,
});

export async function isReported({ tx }: ReadContext, bankReference: string): Promise<boolean> {
  const credits = tx.selectFrom('bankCredits').select('id');
  return (await credits.where('bankReference', '=', bankReference).executeTakeFirst()) !== undefined;
}

/** Records new money. With a `doubt` it goes to suspense, whatever it quotes. The same line reported again changes nothing. */
export async function receiveBankCredit(
  context: CommandContext,
  credit: BankCredit,
  doubt?: string,
): Promise<void> {
  if (await isReported(context, credit.bankReference)) return;
  const line = lineOf(await withAccount(context, credit), context);
  const outcome = doubt ?? (await matchToClient(context, line));
  if (typeof outcome !== 'string') return saveLine(context, matched(context, line, outcome));

  await context.lockCompany(HOUSE_ID);
  await saveLine(context, { ...line, reason: outcome });
  const transfers = [transfer(await cashOf(context, line), house('suspense'), credit.amount)];
  await post(context, { kind: 'bankCredit', id: line.id, step: 'suspense' }, transfers, line.valueDate);
  await tellSettlement(
    context,
    '{{amount}} matched no client, and is in suspense ({{reference}})',
    line,
    'suspense',
  );
}

/** Keeps the bank's word of money that another record brings into the books, so that its repeat is known. */
export async function noteCredit(context: CommandContext, credit: BankCredit, reason: string): Promise<void> {
  await bankLines.insert(context, { ...matched(context, lineOf(credit, context)), reason });
}

/** The bank's word of a deposit that staff confirmed, which is corrected to the credit's amount. */
export async function reportDeposit(context: CommandContext, id: string, credit: BankCredit): Promise<void> {
  const line = lineOf(await withAccount(context, credit), context);
  const known = await deposits.lock(context, id);
  const corrected = await correct(context, requireFit(known, line, known.companyId), line);
  const into = line.creditedTo === null ? undefined : await virtualAccountAt(context, line.creditedTo);
  const deposit = await takeLine(context, line, known.companyId, corrected, { into });
  await saveLine(context, matched(context, line, deposit));
}
