import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type * as contract from '#shared/modules/services/derivative-reports/contract';
import { derivativeRefusals, type Message } from '#shared/modules/services/derivative-reports/line';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { updateAll } from '#gateway/platform/db/sets';
import type { FileContent } from '#gateway/platform/files/file';
import { readAttachment, storeFile } from '#gateway/platform/files/store';
import { newReference } from '#gateway/platform/records/reference';
import { IDENTIFIED_LINES, type IdentifiedRecord } from './identified.js';
import { writeMessage } from './messages.js';
import {
  FULL_ACTIONS,
  lockListing,
  reportingCalendar,
  reportVersions,
  requireReporting,
  type Report,
} from './store.js';

const MAX_REPORT_LINES = 5000;
export const REPORT_PREFIX = 'DR';

/** What is due and complete, in the order in which it happened. */
async function draft(context: ReadContext, message: Message, reference: string) {
  await requireReporting(context);
  const { rows: lines } = await sql<IdentifiedRecord>`
    select * from ${IDENTIFIED_LINES} as line
    where status = 'due' and missing = '{}' and (action = 'MARU') = ${message === 'collateral'}
    order by occurred_at, seq limit ${sql.lit(MAX_REPORT_LINES)}`.execute(context.tx);
  const { dayOf } = await reportingCalendar(context);
  return { lines, file: await writeMessage(message, lines, { reference, now: context.now, dayOf }) };
}

export const previewReport = async (context: ReadContext, message: Message) =>
  (await draft(context, message, 'PREVIEW')).file;

export async function prepareReport(context: CommandContext, message: Message): Promise<Report> {
  await lockListing(context);
  const { tx } = context;
  const [id, referenceNo] = [randomUUID(), newReference(REPORT_PREFIX)];
  const { lines, file } = await draft(context, message, referenceNo);
  if (lines.length === 0) throw derivativeRefusals.noLineReady();
  const summary = { referenceNo, message, status: 'prepared', lineCount: lines.length } as const;
  const report: Report = {
    ...summary,
    id,
    lineIds: lines.map((line) => line.id),
    file: await storeFile(context, file),
    receiptNo: null,
    lodgedOn: null,
    preparedBy: context.actor.name,
    lodgedBy: null,
    createdAt: context.now,
  };
  await tx
    .insertInto('derivativeReports')
    .values({ ...report, lineIds: JSON.stringify(report.lineIds), file: JSON.stringify(report.file) })
    .execute();
  await sql`
    update derivative_lines set status = 'prepared', report_id = ${id}, note = null
    where id = any(${report.lineIds}::uuid[])`.execute(tx);
  const rows = lines.flatMap(({ tradeId, action, identity }) =>
    tradeId && action && FULL_ACTIONS.includes(action) ? { id: tradeId, sentAs: identity } : [],
  );
  await updateAll(tx, { table: 'derivativeTrades', rows }, sql`true`);
  context.changed({ type: 'derivativeReport.prepared', id, staffOnly: true, after: summary });
  return report;
}

const getReport = ({ tx }: ReadContext, id: string) =>
  tx
    .selectFrom('derivativeReports')
    .select(['id', 'referenceNo', 'status', 'receiptNo', 'lodgedOn', 'file', 'createdAt'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());

export async function exportReport(context: ReadContext, id: string): Promise<FileContent> {
  const { file } = await getReport(context, id);
  return readAttachment(context, [file], file.id);
}

/** Those that were rejected before the report was marked as lodged stay rejected. */
const preparedIn = ({ tx }: CommandContext, reportId: string) =>
  tx.updateTable('derivativeLines').where((where) => where.and({ reportId, status: 'prepared' }));

export async function lodgeReport(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof contract.lodgeReport>,
): Promise<{ id: string }> {
  await lockListing(context);
  const { referenceNo, createdAt, status, receiptNo, lodgedOn } = await getReport(context, id);
  await reportVersions.advance(context, id, input.expectedVersion);
  if (status === 'discarded') throw refusals.wrongStatus({ reference: referenceNo });
  const { dayOf } = await reportingCalendar(context);
  const after = {
    status: 'lodged',
    receiptNo: input.receiptNo,
    lodgedOn: input.lodgedOn ?? lodgedOn ?? dayOf(context.now),
    lodgedBy: context.actor.name,
  } as const;
  if (after.lodgedOn > dayOf(context.now) || after.lodgedOn < dayOf(createdAt))
    throw derivativeRefusals.lodgedOutOfTime();
  await context.tx.updateTable('derivativeReports').set(after).where('id', '=', id).execute();
  await preparedIn(context, id).set({ status: 'reported' }).execute();
  context.changed({
    type: `derivativeReport.${status === 'lodged' ? 'receiptCorrected' : 'lodged'}`,
    id,
    staffOnly: true,
    before: { status, receiptNo, lodgedOn },
    after: { ...after, referenceNo },
  });
  return { id };
}

export async function discardReport(context: CommandContext, id: string): Promise<{ id: string }> {
  await lockListing(context);
  const { referenceNo, status } = await getReport(context, id);
  if (status !== 'prepared') throw refusals.wrongStatus({ reference: referenceNo });
  await reportVersions.advance(context, id);
  await context.tx
    .updateTable('derivativeReports')
    .set({ status: 'discarded' })
    .where('id', '=', id)
    .execute();
  await preparedIn(context, id).set({ status: 'due', reportId: null }).execute();
  context.changed({ type: 'derivativeReport.discarded', id, staffOnly: true, after: { referenceNo } });
  return { id };
}
