// Preparing, lodging and discarding reports.
import { randomUUID } from 'node:crypto';
import { DAY_MS, type CalendarDate } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { amountOf, money } from '#shared/money/money';
import { MAX_REPORT_LINES, type RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { listOfDetails } from '#shared/modules/services/regulatory/details';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { regulatoryRefusals } from '#shared/modules/services/regulatory/transfer';
import type { CommandContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import {
  getReport,
  lockReporting,
  lockTransfers,
  reportingTerms,
  reportVersions,
  saveTransfer,
  type Report,
  type ReportLine,
  type Terms,
} from './store.js';
import { isPrepared, missingFrom, requireFree, withStep, type Transfer } from './transfer.js';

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
  context: CommandContext,
  regime: Regime,
  ids: readonly string[] | undefined,
): Promise<Transfer[]> {
  if (!ids) {
    const due = await context.tx
      .selectFrom('reportableTransfers')
      .selectAll()
      .where((where) => where.and({ regime, status: 'due', originUnknown: false }))
      .where('reportId', 'is', null)
      .orderBy('dueOn')
      .orderBy('seq')
      .execute();
    return due.filter((transfer) => missingFrom(transfer).length === 0).slice(0, MAX_REPORT_LINES);
  }
  const chosen = await lockTransfers(context, regime, ids);
  for (const transfer of chosen) {
    const [reference, fields] = [transfer.referenceNo, listOfDetails(missingFrom(transfer))];
    requireFree(transfer, ['due']);
    if (transfer.originUnknown) throw regulatoryRefusals.originUndecided({ reference });
    if (fields) throw regulatoryRefusals.fieldsMissing({ reference, fields });
  }
  return chosen;
}

async function countOfToday({ tx, now }: CommandContext, { tenant, today }: Terms): Promise<number> {
  const since = new Date(now.getTime() - 2 * DAY_MS);
  const recent = await tx
    .selectFrom('transferReports')
    .select('createdAt')
    .where('createdAt', '>', since)
    .execute();
  return recent.filter(({ createdAt }) => dateIn(tenant.timeZone, createdAt) === today).length;
}

export async function prepareReport(
  context: CommandContext,
  regime: Regime,
  ids?: readonly string[],
): Promise<Report> {
  await lockReporting(context);
  const terms = await reportingTerms(context);
  const { tenant } = terms;
  if (terms.regime !== regime) throw regulatoryRefusals.regimeDoesNotApply();
  if (!tenant.settings.compliance.reportingEntityNumber) throw regulatoryRefusals.entityNumberNeeded();
  const transfers = await transfersFor(context, regime, ids);
  if (transfers.length === 0) throw regulatoryRefusals.nothingToReport();
  const summary = {
    id: randomUUID(),
    regime,
    referenceNo: newReference('RP'),
    status: 'prepared' as const,
    lineCount: transfers.length,
    numberInDay: (await countOfToday(context, terms)) + 1,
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

function requireLodgeableOn(day: CalendarDate, { createdAt }: Report, { tenant, today }: Terms): void {
  if (day > today || day < dateIn(tenant.timeZone, createdAt)) throw regulatoryRefusals.lodgementDate();
}

const receiptFor = ({ dueOn }: Transfer, receiptNo: string, lodgedOn: CalendarDate) =>
  `Receipt ${receiptNo}${lodgedOn > dueOn ? ', after the deadline' : ''}`;

export async function lodgeReport(
  context: CommandContext,
  regime: Regime,
  id: string,
  input: BodyOf<RegimeContracts['lodgeReport']>,
): Promise<Report> {
  await lockReporting(context);
  const report = await getReport(context, regime, id);
  const terms = await reportingTerms(context);
  const { receiptNo, lodgedOn = terms.today } = input;
  requireLodgeableOn(lodgedOn, report, terms);
  return closeReport(
    context,
    report,
    { status: 'lodged', receiptNo, lodgedOn, lodgedBy: context.actor.name },
    (transfer) =>
      withStep(transfer, 'reported', context, receiptFor(transfer, receiptNo, lodgedOn), {
        status: 'reported',
      }),
  );
}

/** Its transfers show the change, and corrections that are due quote the right receipt. */
export async function correctReceipt(
  context: CommandContext,
  regime: Regime,
  id: string,
  input: BodyOf<RegimeContracts['correctReceipt']>,
): Promise<Report> {
  await lockReporting(context);
  const report = await getReport(context, regime, id);
  await reportVersions.advance(context, id, input.expectedVersion);
  if (report.lodgedOn === null) throw refusals.wrongStatus({ reference: report.referenceNo });
  const { receiptNo, lodgedOn = report.lodgedOn, reason } = input;
  if (receiptNo === report.receiptNo && lodgedOn === report.lodgedOn)
    throw regulatoryRefusals.nothingChanged();
  requireLodgeableOn(lodgedOn, report, await reportingTerms(context));
  await context.tx.updateTable('transferReports').set({ receiptNo, lodgedOn }).where('id', '=', id).execute();
  context.changed({
    type: 'transferReport.receiptCorrected',
    id,
    staffOnly: true,
    before: { receiptNo: report.receiptNo, lodgedOn: report.lodgedOn },
    after: { receiptNo, lodgedOn, reason },
  });

  for (const transfer of await lockTransfers(
    context,
    regime,
    report.lines.map((line) => line.id),
  )) {
    const quotesIt = transfer.status === 'due' && transfer.correctsReceiptNo === report.receiptNo;
    if (quotesIt && isPrepared(transfer))
      throw regulatoryRefusals.inPreparedReport({ reference: transfer.referenceNo });
    if (!quotesIt && transfer.reportId !== id) continue;
    const note = `${receiptFor(transfer, receiptNo, lodgedOn)}, lodged on ${lodgedOn}: ${reason}`;
    const changes = quotesIt ? { correctsReceiptNo: receiptNo } : {};
    await saveTransfer(context, transfer, withStep(transfer, 'receiptCorrected', context, note, changes));
  }
  return report;
}

export async function discardReport(context: CommandContext, regime: Regime, id: string): Promise<Report> {
  await lockReporting(context);
  const report = await getReport(context, regime, id);
  return closeReport(context, report, { status: 'discarded' }, (transfer) =>
    withStep(transfer, 'unprepared', context, report.referenceNo, { reportId: null }),
  );
}
