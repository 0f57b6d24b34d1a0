// Money that the bank reports.
import { randomUUID } from 'node:crypto';
import { compact } from '#shared/identifiers/check';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference, referencesIn } from '#gateway/platform/records/reference';
import { virtualAccountAt, type VirtualAccount } from '../../bank-accounts/index.js';
import type { BankCredit } from '../../bank-formats/index.js';
import { companiesQuotedIn, getCompany } from '../../../parties/clients/index.js';
import { house, post, transfer, type Account } from '../../../money/ledger/index.js';
import { advance as advanceLine, HOUSE_ID, type BankLine } from '../bank-line.js';
import { advance, wasConfirmedNear, type Deposit } from '../deposit.js';
import { tellSettlement } from '../notices.js';
import { depositsResembling, payersInText } from '../possible-payers.js';
import { PAYER_IN_DOUBT } from '../rescreen.js';
import { bankLines, deposits, draftDeposit } from '../store.js';
import { admit, screenAgain } from './admit.js';

/** The client whose money this is, if the references on the transfer point to exactly one. */
async function ownerByReference(context: ReadContext, line: BankLine): Promise<string | undefined> {
  const quoted = referencesIn(line.paymentReference, 'DP');
  const byDeposit =
    quoted.length === 0
      ? []
      : await context.tx
          .selectFrom('deposits')
          .select('companyId')
          .where('referenceNo', 'in', quoted)
          .execute();
  const byClient = await companiesQuotedIn(context, line.paymentReference);
  const [owner, another] = new Set([
    ...byDeposit.map((deposit) => deposit.companyId),
    ...byClient.map((company) => company.id),
  ]);
  return another === undefined ? owner : undefined;
}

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

function withLine(deposit: Deposit, line: BankLine, context: CommandContext): Deposit {
  const { bankReference, payerName, payerAccount } = line;
  return {
    ...advance(deposit, 'bankReported', context),
    bankReference,
    payerName,
    payerAccount: payerAccount ?? deposit.payerAccount,
  };
}

/** Credits the line's money, unless staff already have. Then its payer, now known, is still screened. */
export async function takeLine(
  context: CommandContext,
  line: BankLine,
  companyId: string,
  known: Deposit | undefined,
  { from, into }: { from: Account; into?: VirtualAccount },
): Promise<Deposit> {
  const method = line.creditedTo?.includes('@') ? 'payId' : 'wireTransfer';
  let deposit: Deposit = {
    ...withLine(known ?? draftDeposit(companyId, line, method, context.now), line, context),
    virtualAccountId: into?.id ?? null,
  };
  const payers = await payersInText(context, line);
  if (deposit.arrivedMinor === null) deposit = await admit(context, deposit, line.minor, from, payers);
  else if (deposit.review !== 'rejected') deposit = await screenAgain(context, deposit, payers);
  return known ? deposits.update(context, known, deposit) : deposits.insert(context, deposit);
}

/** A virtual account names its owner whatever the payer wrote. Money for a closed one, or a former client, needs a person. */
async function matchToClient(context: CommandContext, line: BankLine): Promise<Deposit | undefined> {
  const into = line.creditedTo === null ? undefined : await virtualAccountAt(context, line.creditedTo);
  if (into?.status === 'closed') return undefined;
  const companyId = into?.companyId ?? (await ownerByReference(context, line));
  if (companyId === undefined) return undefined;

  await context.lockCompany(companyId);
  if ((await getCompany(context, companyId)).archivedAt !== null) return undefined;
  const candidates = await awaitingLine(context, companyId, line.currency);
  const confirmed = candidates.filter((deposit) => isConfirmedAs(deposit, line));
  // A customer's money is none that the client announced, but staff may have credited it by hand.
  const known = depositFor(into?.customerId ? confirmed : candidates, line);
  // It quotes a deposit that is still open, though staff seem to have recorded the money as a manual one.
  if (known?.arrivedMinor === null && confirmed.some(({ method }) => method === 'manualDeposit'))
    return undefined;
  // Staff confirmed the quoted deposit with another amount, which a person must look into.
  if ((known?.arrivedMinor ?? line.minor) !== line.minor) return undefined;
  return takeLine(context, line, companyId, known, { from: house('bank'), into });
}

/** The total of a debit file is its debits' money, which they bring into the books themselves. */
async function matchToDebitFile({ tx }: CommandContext, line: BankLine): Promise<boolean> {
  const [quoted] = referencesIn(line.paymentReference, 'DF');
  if (quoted === undefined || line.currency !== 'AUD') return false;
  const { numUpdatedRows } = await tx
    .updateTable('debitFiles')
    .set({ bankReference: line.bankReference })
    .where((where) => where.and({ referenceNo: quoted, totalMinor: line.minor }))
    .where('bankReference', 'is', null)
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

function lineOf(credit: BankCredit, context: CommandContext): BankLine {
  const { bankReference, payerName, payerAccount: from, paymentReference, creditedTo, amount } = credit;
  const line: BankLine = {
    id: randomUUID(),
    companyId: HOUSE_ID,
    referenceNo: newReference('BL'),
    status: 'unmatched',
    bankReference,
    currency: amount.currency,
    minor: amount.minor,
    payerName,
    payerAccount: from?.accountNumber
      ? { bankCode: compact(from.bankCode), accountNumber: compact(from.accountNumber) }
      : null,
    paymentReference,
    creditedTo: creditedTo || null,
    clientId: null,
    depositId: null,
    timeline: [],
    createdAt: context.now,
  };
  return advanceLine(line, 'received', context);
}

/** Records money that the bank reports. The same line reported again changes nothing. */
export async function receiveBankCredit(context: CommandContext, credit: BankCredit): Promise<void> {
  if (
    await context.tx
      .selectFrom('bankCredits')
      .select('id')
      .where('bankReference', '=', credit.bankReference)
      .executeTakeFirst()
  )
    return;

  const line = lineOf(credit, context);
  const isDebitFile = await matchToDebitFile(context, line);
  const deposit = isDebitFile ? undefined : await matchToClient(context, line);
  const isMatched = isDebitFile || deposit !== undefined;
  if (!isMatched) await context.lockCompany(HOUSE_ID);
  const saved = await bankLines.insert(
    context,
    isMatched
      ? {
          ...advanceLine(line, 'matched', context),
          clientId: deposit?.companyId ?? null,
          depositId: deposit?.id ?? null,
        }
      : line,
  );
  for (const { id } of await depositsResembling(context, saved))
    context.changed({ type: PAYER_IN_DOUBT, id, staffOnly: true });
  if (isMatched) return;
  await post(context, { kind: 'bankCredit', id: line.id, step: 'suspense' }, [
    transfer(house('bank'), house('suspense'), credit.amount),
  ]);
  await tellSettlement(
    context,
    '{{amount}} matched no client, and is in suspense ({{reference}})',
    line,
    'suspense',
  );
}
