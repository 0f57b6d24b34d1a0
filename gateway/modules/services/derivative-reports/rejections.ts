// Finds the lines that a repository's rejections speak of, and puts them in the queue.
import { createHash } from 'node:crypto';
import { memoize } from 'es-toolkit/function';
import { sql } from 'kysely';
import { addDays } from '#shared/calendar/date';
import { date } from '#shared/contract/fields';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { updateAll } from '#gateway/platform/db/sets';
import type { FileContent } from '#gateway/platform/files/file';
import { readInWorker } from '#gateway/platform/files/in-worker';
import { storeFile } from '#gateway/platform/files/store';
import { referencesIn } from '#gateway/platform/records/reference';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import type { Rejection } from './auth-092.js';
import { REPORT_PREFIX } from './reports.js';
import { LEI_LENGTH, linesChanged, lockListing, reportingCalendar, requireReporting } from './store.js';

const SENT = ['prepared', 'reported'] as const;

export interface RejectionFile {
  readonly file: FileContent;
  readonly rejections: readonly Rejection[];
}

/** The slow work, which no transaction waits for. */
export async function readRejectionFiles(files: readonly FileContent[]): Promise<RejectionFile[]> {
  const script = 'gateway/modules/services/derivative-reports/auth-092-worker.js';
  const read = [];
  for (const file of files) read.push({ file, rejections: await readInWorker<Rejection[]>(script, file) });
  return read;
}

/** A line, as it was sent in one report. */
interface Sent {
  readonly id: string;
  readonly reportId: string;
}

const isSameSecond = (moment: Date, stamp: string) =>
  Math.floor(moment.getTime() / 1000) ===
  Math.floor(Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(stamp) ? stamp : `${stamp}Z`) / 1000);

/**
 * Without our record's id, it is the trade's or the portfolio's lines of that action, narrowed by whatever times it gives,
 * in the last report that the repository could have had. If that leaves several, sending them all again does no harm.
 */
async function linesDescribed(context: ReadContext, rejection: Rejection): Promise<Sent[]> {
  const { uti, portfolio, action, reportedAt, eventAt, receivedOn } = rejection;
  const [{ dayOf }, { settings }] = [await reportingCalendar(context), await tenantOf(context)];
  const code = uti.slice(0, LEI_LENGTH) === settings.reportingLei ? uti.slice(LEI_LENGTH) : '';
  const subject = uti
    ? sql`l.trade_id in (select id from derivative_trades where given_uti = ${uti} or (given_uti is null and code = ${code}))`
    : sql`l.trade_id is null and (l.company_id = (select id from companies where reference_no = ${portfolio.replace(/^CL/, 'CL-')})
        or lower(l.provider_name) in (
          select lower(name) from providers join provider_identifiers on provider_id = id where lei = ${portfolio}))`;
  const { rows } = await sql<Sent & { occurredAt: Date; preparedAt: Date }>`
    select l.id, l.report_id, l.occurred_at, report.created_at as prepared_at
    from derivative_lines as l join derivative_reports as report on report.id = l.report_id
    where ${subject} and (${action} = '' or l.action = ${action}) order by report.seq desc`.execute(
    context.tx,
  );

  // The repository's day may be UTC's, which ends after the tenant's.
  const latest = date.safeParse(receivedOn).success ? new Date(addDays(receivedOn, 1)) : context.now;
  const isThen = (moment: Date) =>
    eventAt.includes('T')
      ? isSameSecond(moment, eventAt)
      : [dayOf(moment), moment.toISOString().slice(0, 10)].includes(eventAt.slice(0, 10));
  const fitting = rows.filter(
    ({ occurredAt, preparedAt }) =>
      (reportedAt ? isSameSecond(preparedAt, reportedAt) : preparedAt <= latest) &&
      (!eventAt || isThen(occurredAt)),
  );
  return fitting.filter(({ reportId }) => reportId === fitting[0]?.reportId);
}

function finderOf(context: ReadContext) {
  const reportOf = memoize((referenceNo: string) =>
    context.tx
      .selectFrom('derivativeReports')
      .select(['id', 'lineIds'])
      .where('referenceNo', '=', referenceNo)
      .executeTakeFirst(),
  );
  return async (rejection: Rejection): Promise<Sent[]> => {
    const { fileId, recordId, uti, portfolio } = rejection;
    for (const reference of referencesIn(fileId || recordId, REPORT_PREFIX)) {
      const report = await reportOf(reference);
      if (!report) continue;
      const place = Number(/-(\d+)$/.exec(recordId)?.[1]);
      const ids = fileId ? report.lineIds : report.lineIds.slice(place - 1, place);
      if (ids.length > 0) return ids.map((id) => ({ id, reportId: report.id }));
    }
    return uti || portfolio ? linesDescribed(context, rejection) : [];
  };
}

/** A line that has since gone in another report is left alone, so an old answer cannot undo a mend. */
async function reject(context: CommandContext, rejections: readonly Rejection[]) {
  const find = finderOf(context);
  const found = [];
  for (const rejection of rejections) found.push({ rejection, lines: await find(rejection) });
  const standing = await context.tx
    .selectFrom('derivativeLines')
    .select(['id', 'reportId'])
    .where(sql<boolean>`id = any(${found.flatMap(({ lines }) => lines.map(({ id }) => id))}::uuid[])`)
    .where('status', 'in', SENT)
    .execute();
  const reportIds = new Map(standing.map(({ id, reportId }) => [id, reportId]));

  const reasons = new Map<string, Set<string>>();
  const unmatched: { subject: string; reason: string }[] = [];
  for (const { rejection, lines } of found) {
    const { fileId, uti, portfolio, recordId, reason } = rejection;
    const ids = lines.filter(({ id, reportId }) => reportIds.get(id) === reportId).map(({ id }) => id);
    if (ids.length === 0)
      unmatched.push({ subject: fileId || uti || recordId || portfolio || 'No record', reason });
    for (const id of ids) reasons.set(id, (reasons.get(id) ?? new Set<string>()).add(reason));
  }
  const rows = [...reasons].map(([id, all]) => ({ id, status: 'rejected', note: [...all].join('; ') }));
  await updateAll(context.tx, { table: 'derivativeLines', rows }, sql`true`);
  return { rejected: rows.length, unmatched };
}

export async function takeRejections(context: CommandContext, files: readonly RejectionFile[]) {
  await requireReporting(context);
  await lockListing(context);
  const { tx } = context;
  const results = [];
  for (const { file, rejections } of files) {
    // By what it says, since the same answer may be saved twice in different ways.
    const digest = createHash('sha256').update(JSON.stringify(rejections)).digest('hex');
    const known = await tx
      .selectFrom('rejectionFiles')
      .select('seq')
      .where('digest', '=', digest)
      .executeTakeFirst();
    const outcome = known ? { rejected: 0, unmatched: [] } : await reject(context, rejections);
    results.push({ ...outcome, fileName: file.name, wasReadBefore: known !== undefined });
    if (known) continue;
    linesChanged(context, 'rejected', { ...outcome, fileName: file.name });
    if (outcome.rejected === 0) continue;
    const stored = await storeFile(context, file);
    await tx
      .insertInto('rejectionFiles')
      .values({ digest, file: JSON.stringify(stored) })
      .execute();
    await notify(context, await usersWith(context, 'COMPLIANCE.DERIVATIVES:update', null), {
      text: 'Lines of derivative reports that the trade repository rejected: {{count}}',
      values: { count: outcome.rejected },
      link: { kind: 'derivativeReports', id: stored.id },
    });
  }
  return results;
}
