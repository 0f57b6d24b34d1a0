// What a new line tells the business: money has arrived, or a payment has left or come back.
import { sql } from 'kysely';
import { money } from '#shared/money/money';
import { reconciliationRefusals } from '#shared/modules/transfers/reconciliation/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import { forEachRecord } from '#gateway/platform/jobs/job';
import { UNNAMED_PAYER } from '../bank-formats/index.js';
import { getCapitalAccount } from '../cash/index.js';
import { receiveBankCredit, recordRefundNotice, screenPossiblePayers } from '../deposits/index.js';
import { applyOutcome, corrections } from '../payments/index.js';
import { matchAutomatically } from './matches.js';
import { quotedOn, totalOf } from './matching.js';
import { filedPayments } from './questions.js';
import { creditedLongAgo, isCreditedOnAnotherDay, reportOf, unclaimedReports } from './same-money.js';
import { announce, describedEntries, takeTurn, type Line } from './store.js';

const AT_THE_BANK = ['sending', 'sentToBank', 'completed', 'returned'] as const;

const isQuoted = (line: Line, prefix: string) =>
  sql<boolean>`reference_no = any(${quotedOn(line, [prefix])})`;

const paymentsIn = ({ tx }: ReadContext, currency: string) =>
  tx
    .selectFrom('payments')
    .select(['id', 'referenceNo', 'minor', 'status', 'bankReference', 'returnedMinor'])
    .select(corrections.column('payments.id').as('correction'))
    .where('currency', '=', currency)
    .where('status', 'in', AT_THE_BANK);

/** A line that names an earlier attempt, as `PY-7K3M9QXB-1` does after a retry, says nothing of the present one. */
async function paymentQuoted(context: ReadContext, line: Line) {
  const [payment, another] = await paymentsIn(context, line.currency).where(isQuoted(line, 'PY')).execute();
  if (!payment || another) return undefined;
  const attempt = new RegExp(`${payment.referenceNo}-\\d+`).exec(
    `${line.reference} ${line.description}`.toUpperCase(),
  )?.[0];
  return attempt === undefined || attempt === payment.bankReference ? payment : undefined;
}

async function confirmDebit(context: CommandContext, line: Line): Promise<void> {
  const { tx } = context;

  const single = await paymentQuoted(context, line);
  const inFile = sql<boolean>`bank_reference in (select bank_reference from ${filedPayments.rows()} as filed where ${isQuoted(line, 'BF')})`;
  const paid = single
    ? [single]
    : await paymentsIn(context, line.currency).where(inFile).orderBy('companyId').execute();
  if (totalOf(paid) === -line.minor)
    for (const { id, bankReference, correction } of paid)
      if (!correction) await applyOutcome(context, id, { kind: 'completed', reference: bankReference ?? '' });

  const refund = await tx
    .selectFrom('refunds')
    .select('referenceNo')
    .where(isQuoted(line, 'RF'))
    .where((where) => where.and({ currency: line.currency, minor: -line.minor, status: 'returnInitiated' }))
    .executeTakeFirst();
  if (refund) await recordRefundNotice(context, { kind: 'completed', reference: refund.referenceNo });
}

/** Says whether the credit may be a payment's return. Bank charges rarely take half, so a smaller one waits for a person. */
async function takeReturn(context: CommandContext, line: Line): Promise<boolean> {
  const payment = await paymentQuoted(context, line);
  if (!payment || line.minor > payment.minor) return false;
  if (payment.returnedMinor !== null || payment.correction || line.minor * 2n < payment.minor) return true;
  await applyOutcome(context, payment.id, {
    kind: 'returned',
    reference: payment.bankReference ?? '',
    amount: money(line.currency, line.minor),
    reason: 'The bank sent it back',
  });
  return true;
}

const payerOn = ({ counterparty, reference, description }: Line) => ({
  payerName: counterparty || UNNAMED_PAYER,
  paymentReference: description.includes(reference) ? description : `${reference} ${description}`.trim(),
});

/** Returns the reference of the bank credit. The bank's own is kept if it is free, so that a later notice of it is known for a repeat. */
async function receive(context: CommandContext, line: Line): Promise<string> {
  const isTaken =
    !line.bankReference ||
    (await context.tx
      .selectFrom('bankCredits')
      .select('id')
      .where('bankReference', '=', line.bankReference)
      .executeTakeFirst());
  const bankReference = isTaken ? `LINE-${line.id}` : line.bankReference;
  await receiveBankCredit(context, {
    bankReference,
    amount: money(line.currency, line.minor),
    ...payerOn(line),
  });
  return bankReference;
}

type Credited = Partial<Pick<Line, 'creditReference' | 'noticeReference'>>;

/** The bank may have told of this money already, under another reference. If that is in doubt, nothing is credited. */
async function takeCredit(context: CommandContext, line: Line): Promise<Credited> {
  const ownMoney = context.tx.selectFrom('cashTransfers').select('id').where(isQuoted(line, 'CT'));
  if ((await takeReturn(context, line)) || (await ownMoney.executeTakeFirst())) return {};
  if ((await getCapitalAccount(context, line.accountId)).purpose !== 'clientMoney') return {};
  const reports = await unclaimedReports(context, line);
  if (reports.length > 0) {
    const report = await reportOf(context, line, reports);
    return { creditReference: report, noticeReference: report };
  }
  if (await isCreditedOnAnotherDay(context, line)) return {};
  const byHand = await creditedLongAgo(context, line);
  for (const id of byHand) await screenPossiblePayers(context, id, payerOn(line));
  return byHand.length > 0 ? {} : { creditReference: await receive(context, line) };
}

async function lockOpenLine(context: CommandContext, id: string): Promise<Line | undefined> {
  await takeTurn(context);
  return context.tx
    .selectFrom('statementLines')
    .selectAll()
    .where('id', '=', id)
    .where('status', '=', 'open')
    .executeTakeFirst();
}

async function handleLine(context: CommandContext, id: string): Promise<void> {
  const line = await lockOpenLine(context, id);
  if (!line || line.handled) return;
  const credited =
    line.minor > 0n ? await takeCredit(context, line) : await confirmDebit(context, line).then(() => ({}));
  await context.tx
    .updateTable('statementLines')
    .set({ handled: true, ...credited })
    .where('id', '=', id)
    .execute();
  announce(context, 'handled', id);
}

export const isReceivable = (line: Line, purpose: string) =>
  line.status === 'open' &&
  line.handled &&
  line.minor > 0n &&
  line.creditReference === null &&
  purpose === 'clientMoney';

/** The money goes to suspense whatever it quotes, from where two people allocate it. */
export async function receiveByHand(context: CommandContext, id: string): Promise<null> {
  const line = await lockOpenLine(context, id);
  if (!line || !isReceivable(line, (await getCapitalAccount(context, line.accountId)).purpose))
    throw reconciliationRefusals.itemTaken();
  // Unmatching a return or a pay-in leaves its money in the books.
  const { rows: booked } = await sql`
    select from ${describedEntries()} as e
    where status <> 'matched' and currency = ${line.currency} and minor = ${line.minor} and reference = any(${quotedOn(line, ['PY', 'CT'])})`.execute(
    context.tx,
  );
  if (booked.length > 0) throw reconciliationRefusals.alreadyInBooks();
  const creditReference = await receive(context, {
    ...line,
    reference: '',
    description: `Statement line of ${line.day}`,
  });
  await context.tx
    .updateTable('statementLines')
    .set({ creditReference, byHandOnly: false })
    .where('id', '=', id)
    .execute();
  announce(context, 'received', id, { creditReference });
  await matchAutomatically(context);
  return null;
}

/** Credits that the bank has already reported under their own reference, all at once. */
async function claimReported(context: CommandContext): Promise<void> {
  await takeTurn(context);
  await sql`
    update statement_lines set handled = true, credit_reference = bank_reference, notice_reference = bank_reference where id in (
      select distinct on (l.bank_reference) l.id from statement_lines as l
      where l.status = 'open' and not l.handled and l.minor > 0
        and (select c.minor = l.minor and c.currency = l.currency from bank_credits as c where c.tenant_id = l.tenant_id and c.bank_reference = l.bank_reference)
        and (select count(*) from statement_lines as other where other.tenant_id = l.tenant_id and other.credit_reference = l.bank_reference) = 0
      order by l.bank_reference, l.seq)`.execute(context.tx);
}

const LINES_PER_RUN = 2000;

async function unhandledLines({ tx }: ReadContext): Promise<string[]> {
  const lines = tx
    .selectFrom('statementLines')
    .select('id')
    .where(sql<boolean>`status = 'open' and not handled`);
  return (await lines.orderBy('seq').limit(LINES_PER_RUN).execute()).map(({ id }) => id);
}

/** What the books already hold is matched first, so that only news costs a command of its own. */
export async function workLines(runner: Runner, tenantId: string): Promise<void> {
  const waiting = await runner.runAsSystem(tenantId, 'reconcile', async (context) => {
    await claimReported(context);
    await matchAutomatically(context);
    return unhandledLines(context);
  });
  if (waiting.length === 0) return;
  try {
    await forEachRecord(runner, tenantId, 'handle statement line', unhandledLines, handleLine);
  } finally {
    await runner.runAsSystem(tenantId, 'reconcile', matchAutomatically);
  }
}
