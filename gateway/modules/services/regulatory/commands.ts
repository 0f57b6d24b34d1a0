import { randomUUID } from 'node:crypto';
import { dateIn } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { amountOf, money } from '#shared/money/money';
import { MAX_REPORT_LINES, type RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { DETAIL_NAMES, regulatoryRefusals, type Regime } from '#shared/modules/services/regulatory/transfer';
import type { CommandContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import {
  getReport,
  lockReporting,
  lockTransfer,
  reportingTerms,
  saveTransfer,
  type Report,
  type ReportLine,
} from './store.js';
import { amend, exclude, include, missingFrom, requireFree, withStep, type Transfer } from './transfer.js';

/** A change to what was reported makes the transfer due again, as a correction, with a new deadline. */
export async function amendTransfer(
  context: CommandContext,
  regime: Regime,
  id: string,
  input: BodyOf<RegimeContracts['amendTransfer']>,
): Promise<Transfer> {
  const transfer = await lockTransfer(context, regime, id, input.expectedVersion);
  const amended = amend(transfer, input.details, context, input.reason);
  if (transfer.reportId === null) return saveTransfer(context, transfer, amended);
  const { today, deadlineFrom } = await reportingTerms(context);
  const { receiptNo } = await getReport(context, regime, transfer.reportId);
  return saveTransfer(context, transfer, {
    ...amended,
    ...deadlineFrom(today),
    status: 'due',
    reportId: null,
    correctsReceiptNo: receiptNo,
  });
}

export async function handleTransfer(
  context: CommandContext,
  regime: Regime,
  id: string,
  input: BodyOf<RegimeContracts['handleTransfer']>,
): Promise<Transfer> {
  const transfer = await lockTransfer(context, regime, id, input.expectedVersion);
  const next = (input.action === 'exclude' ? exclude : include)(transfer, context, input.reason);
  return saveTransfer(context, transfer, {
    ...next,
    ...(await reportingTerms(context)).countdown(next.dueOn),
  });
}

function lineOf(transfer: Transfer, baseCurrency: string): ReportLine {
  const { id, referenceNo, kind, direction, movedOn, currency, baseMinor, correctsReceiptNo, details } =
    transfer;
  const baseAmount = baseMinor === null ? null : amountOf(money(baseCurrency, baseMinor));
  return {
    id,
    referenceNo,
    kind,
    direction,
    movedOn,
    currency,
    amount: amountOf(transfer),
    baseAmount,
    correctsReceiptNo,
    ...details,
  };
}

async function transfersFor(
  { tx }: CommandContext,
  regime: Regime,
  ids: readonly string[] | undefined,
): Promise<Transfer[]> {
  const all = tx
    .selectFrom('reportableTransfers')
    .selectAll()
    .where('regime', '=', regime)
    .orderBy('dueOn')
    .orderBy('seq');
  if (!ids) {
    const due = await all.where('status', '=', 'due').where('reportId', 'is', null).execute();
    return due.filter((transfer) => missingFrom(transfer).length === 0).slice(0, MAX_REPORT_LINES);
  }
  const chosen = await all.where('id', 'in', ids).execute();
  if (chosen.length !== new Set(ids).size) throw refusals.notFound();
  for (const transfer of chosen) {
    requireFree(transfer, ['due']);
    const fields = missingFrom(transfer)
      .map((field) => DETAIL_NAMES[field].toLowerCase())
      .join(', ');
    if (fields) throw regulatoryRefusals.fieldsMissing({ reference: transfer.referenceNo, fields });
  }
  return chosen;
}

export async function prepareReport(
  context: CommandContext,
  regime: Regime,
  ids?: readonly string[],
): Promise<Report> {
  await lockReporting(context);
  const transfers = await transfersFor(context, regime, ids);
  if (transfers.length === 0) throw regulatoryRefusals.nothingToReport();
  const { tenant } = await reportingTerms(context);
  const summary = {
    id: randomUUID(),
    regime,
    referenceNo: newReference('RP'),
    status: 'prepared' as const,
    lineCount: transfers.length,
    receiptNo: null,
    lodgedOn: null,
    lodgedBy: null,
    preparedBy: context.actor.name,
    createdAt: context.now,
  };
  const lines = transfers.map((transfer) => lineOf(transfer, tenant.baseCurrency));
  await context.tx
    .insertInto('transferReports')
    .values({ ...summary, lines: JSON.stringify(lines) })
    .execute();
  context.changed({ type: 'transferReport.prepared', id: summary.id, staffOnly: true, after: summary });
  for (const transfer of transfers)
    await saveTransfer(
      context,
      transfer,
      withStep(transfer, 'prepared', context, summary.referenceNo, { reportId: summary.id }),
    );
  return { ...summary, lines };
}

async function closeReport(
  context: CommandContext,
  report: Report,
  after: Pick<Report, 'status'> & Partial<Pick<Report, 'receiptNo' | 'lodgedOn' | 'lodgedBy'>>,
  next: (transfer: Transfer) => Transfer,
): Promise<Report> {
  const { id, status, referenceNo } = report;
  if (status !== 'prepared') throw refusals.wrongStatus({ reference: referenceNo });
  await context.tx.updateTable('transferReports').set(after).where('id', '=', id).execute();
  context.changed({ type: `transferReport.${after.status}`, id, staffOnly: true, before: { status }, after });
  for (const transfer of await context.tx
    .selectFrom('reportableTransfers')
    .selectAll()
    .where('reportId', '=', id)
    .execute())
    await saveTransfer(context, transfer, next(transfer));
  return report;
}

export async function lodgeReport(
  context: CommandContext,
  regime: Regime,
  id: string,
  input: BodyOf<RegimeContracts['lodgeReport']>,
): Promise<Report> {
  await lockReporting(context);
  const report = await getReport(context, regime, id);
  const { tenant, today } = await reportingTerms(context);
  const { receiptNo, lodgedOn = today } = input;
  if (lodgedOn > today || lodgedOn < dateIn(tenant.timeZone, report.createdAt))
    throw regulatoryRefusals.lodgementDate();
  return closeReport(
    context,
    report,
    { status: 'lodged', receiptNo, lodgedOn, lodgedBy: context.actor.name },
    (transfer) =>
      withStep(
        transfer,
        'reported',
        context,
        `Receipt ${receiptNo}${lodgedOn > transfer.dueOn ? ', after the deadline' : ''}`,
        { status: 'reported' },
      ),
  );
}

export async function discardReport(context: CommandContext, regime: Regime, id: string): Promise<Report> {
  await lockReporting(context);
  const report = await getReport(context, regime, id);
  return closeReport(context, report, { status: 'discarded' }, (transfer) =>
    withStep(transfer, 'unprepared', context, report.referenceNo, { reportId: null }),
  );
}
