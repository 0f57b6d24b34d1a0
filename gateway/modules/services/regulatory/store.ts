import { pick } from 'es-toolkit/object';
import type { CalendarDate } from '#shared/calendar/date';
import { addBusinessDays, openIn } from '#shared/calendar/value-date';
import { dateIn } from '#shared/calendar/zone';
import { refusals } from '#shared/contract/refusal';
import type { TransferDetails } from '#shared/modules/services/regulatory/details';
import { regimeIn, type Regime } from '#shared/modules/compliance/due-diligence/regime';
import type { ReportStatus, TransferKind } from '#shared/modules/services/regulatory/transfer';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { requireVersion, versionsOf } from '#gateway/platform/records/versions';
import { calendarOf } from '../../market/pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { businessDaysUntil, type Transfer } from './transfer.js';

/** A transfer as a report gave it. Later corrections leave it as it was. */
export interface ReportLine extends Partial<TransferDetails> {
  readonly id: string;
  readonly referenceNo: string;
  readonly kind: TransferKind;
  readonly direction: Transfer['direction'];
  readonly movedOn: CalendarDate;
  readonly currency: string;
  readonly amount: string;
  readonly baseAmount: string | null;
  readonly correctsReceiptNo: string | null;
}

export interface Report {
  readonly id: string;
  readonly regime: Regime;
  readonly referenceNo: string;
  readonly status: ReportStatus;
  readonly lines: ReportLine[];
  readonly lineCount: number;
  /** From 1, among the tenant's reports of its day. AUSTRAC tells files apart by it. */
  readonly numberInDay: number;
  readonly receiptNo: string | null;
  readonly lodgedOn: CalendarDate | null;
  readonly preparedBy: string;
  readonly lodgedBy: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    journalsToList: TableOf<{ journalId: string }>;
    reportableTransfers: TableOf<Transfer, 'details' | 'timeline'>;
    transferReports: TableOf<Report, 'lines'>;
  }
}

/** A tenant's transfers and reports change under one lock, which no movement of money takes. */
export const lockReporting = (context: CommandContext) =>
  context.lockCompany(`reports of ${context.tenantId}`);

export const reportVersions = versionsOf('transferReport');

export type Terms = Awaited<ReturnType<typeof reportingTerms>>;

export async function reportingTerms(context: ReadContext) {
  const tenant = await tenantOf(context);
  const regime = regimeIn(tenant.countryCode);
  const { iftiBusinessDays, ptrWorkingDays } = tenant.settings.compliance;
  const isOpen = openIn([tenant.baseCurrency], (await calendarOf(context)).isHoliday);
  const today = dateIn(tenant.timeZone, context.now);
  const countdown = (dueOn: CalendarDate) => ({
    dueOn,
    daysLeft: businessDaysUntil(isOpen, today, dueOn),
    countedOn: today,
  });
  const deadlineFrom = (date: CalendarDate) =>
    countdown(addBusinessDays(isOpen, date, regime === 'ptr' ? ptrWorkingDays : iftiBusinessDays));
  return { tenant, regime, today, countdown, deadlineFrom };
}

/** Those that are due for the first time, and in no report. */
export const unprepared = ({ tx }: ReadContext) =>
  tx
    .selectFrom('reportableTransfers')
    .selectAll()
    .where('status', '=', 'due')
    .where('reportId', 'is', null)
    .where('correctsReceiptNo', 'is', null);

/** The most pressing first. */
export async function lockTransfers(
  context: CommandContext,
  regime: Regime,
  ids: readonly string[],
): Promise<Transfer[]> {
  await lockReporting(context);
  const transfers = await context.tx
    .selectFrom('reportableTransfers')
    .selectAll()
    .where('regime', '=', regime)
    .where('id', 'in', ids)
    .orderBy('dueOn')
    .orderBy('seq')
    .execute();
  if (transfers.length !== new Set(ids).size) throw refusals.notFound();
  return transfers;
}

export async function lockTransfer(
  context: CommandContext,
  regime: Regime,
  id: string,
  expectedVersion?: number,
): Promise<Transfer> {
  const [transfer] = await lockTransfers(context, regime, [id]);
  if (!transfer) throw refusals.notFound();
  requireVersion(expectedVersion, transfer.timeline.length);
  return transfer;
}

const CHANGEABLE = [
  'status',
  'exclusion',
  'crossBorder',
  'originUnknown',
  'dueOn',
  'daysLeft',
  'countedOn',
  'reportId',
  'correctsReceiptNo',
  'minor',
  'baseMinor',
] as const;

export async function saveTransfer(
  context: CommandContext,
  before: Transfer,
  after: Transfer,
): Promise<Transfer> {
  const { id, details, timeline } = after;
  await context.tx
    .updateTable('reportableTransfers')
    .set({
      ...pick(after, CHANGEABLE),
      details: JSON.stringify(details),
      timeline: JSON.stringify(timeline),
    })
    .where('id', '=', id)
    .execute();
  context.changed({ type: `reportable.${timeline.at(-1)?.step}`, id, staffOnly: true, before, after });
  return after;
}

export async function getReport({ tx }: ReadContext, regime: Regime, id: string): Promise<Report> {
  const report = await tx
    .selectFrom('transferReports')
    .selectAll()
    .where((where) => where.and({ id, regime }))
    .executeTakeFirst();
  if (!report) throw refusals.notFound();
  return report;
}
