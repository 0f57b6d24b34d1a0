import type { StatusResult, uploadStatusReports } from '#shared/modules/transfers/bank-files/contract';
import type { ReplyOf } from '#shared/contract/endpoint';

import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { readInWorker } from '#gateway/platform/files/in-worker';
import { storeFile } from '#gateway/platform/files/store';
import { groupIdOf, type ReportedStatus } from '../bank-formats/index.js';
import { applyOutcome, lockOwnersOf, reportFailure } from '../payments/index.js';

interface Line {
  readonly fileName: string;
  readonly status: ReportedStatus;
  readonly reference: string;
  readonly paymentId: string | null;
  readonly wasResent: boolean;
}

export interface StatusReport {
  readonly file: FileContent;
  readonly statuses: readonly ReportedStatus[];
}

/** The slow work, which no transaction waits for. */
export async function readStatusReports(files: readonly FileContent[]): Promise<StatusReport[]> {
  const script = 'gateway/modules/transfers/bank-formats/pain-002-worker.js';
  const reports = [];
  for (const file of files)
    reports.push({ file, statuses: await readInWorker<ReportedStatus[]>(script, file) });
  return reports;
}

/** One line for each payment that the report speaks of, under the most specific status that covers it. */
async function linesOf({ tx }: CommandContext, { file, statuses }: StatusReport): Promise<Line[]> {
  const messageId = statuses[0]?.messageId ?? '';
  const references = statuses.flatMap((status) => status.reference ?? []);
  const items = await tx
    .selectFrom('bankFileItems')
    .innerJoin('bankFiles', 'bankFiles.id', 'bankFileItems.fileId')
    .leftJoin('bankFileDeliveries as d', 'd.fileId', 'bankFiles.id')
    .select(['bankReference', 'paymentId', 'currency', 'isSepa', 'referenceNo', 'd.resentAt'])
    .where((where) =>
      where.or([
        where('referenceNo', '=', messageId),
        where('bankReference', '=', where.fn.any(where.val(references))),
      ]),
    )
    .orderBy('bankFileItems.seq')
    .execute();
  const byReference = new Map(items.map((item) => [item.bankReference, item]));

  const lines = new Map<string, Line>();
  for (const status of statuses) {
    const covered =
      status.reference === null
        ? items
            .filter(
              (item) =>
                item.referenceNo === messageId && [null, groupIdOf(messageId, item)].includes(status.groupId),
            )
            .map((item) => item.bankReference)
        : [status.reference];
    for (const reference of covered.length === 0 && lines.size === 0
      ? [status.groupId ?? messageId]
      : covered)
      if (!lines.has(reference))
        lines.set(reference, {
          fileName: file.name,
          status,
          reference,
          paymentId: byReference.get(reference)?.paymentId ?? null,
          wasResent: Boolean(byReference.get(reference)?.resentAt),
        });
  }
  return [...lines.values()];
}

/** A report that the gateway collected is the bank's own word. One that a person brings is only theirs. */
async function apply(
  context: CommandContext,
  { paymentId, reference, wasResent, status: { meaning, reason } }: Line,
): Promise<StatusResult> {
  if (paymentId === null) return 'unknown';
  if (meaning === 'pending' || meaning === 'duplicate') return meaning;
  const { actor } = context;
  if (meaning === 'failed' && wasResent && actor.kind === 'system') return 'contradicts';
  const failure = {
    kind: 'failed',
    reference,
    reason: reason.slice(0, 500) || 'Rejected by the bank',
  } as const;
  const result = await (meaning === 'failed' && actor.kind !== 'system'
    ? reportFailure({ ...context, actor }, paymentId, failure)
    : applyOutcome(context, paymentId, meaning === 'failed' ? failure : { kind: meaning, reference }));
  return result === 'recorded' ? meaning : result;
}

/** Each report is kept, as the evidence for what it changed. */
export async function applyStatusReports(
  context: CommandContext,
  reports: readonly StatusReport[],
): Promise<ReplyOf<typeof uploadStatusReports>> {
  const lines: Line[] = [];
  for (const report of reports) {
    lines.push(...(await linesOf(context, report)));
    const stored = await storeFile(context, report.file);
    context.changed({ type: 'bankFile.statusRead', id: stored.id, after: stored });
  }
  await lockOwnersOf(context, [...new Set(lines.flatMap((line) => line.paymentId ?? []))]);
  const results = [];
  for (const line of lines)
    results.push({
      result: await apply(context, line),
      bankStatus: line.status.code,
      reason: line.status.reason,
      ...line,
    });
  return results;
}
