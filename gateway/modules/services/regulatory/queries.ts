import { sql } from 'kysely';
import { amountOf } from '#shared/money/money';
import type { RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { withBlanks } from '#shared/modules/services/regulatory/details';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { fileNameOf } from './export.js';
import { reportVersions } from './store.js';
import { isPrepared, missingFrom } from './transfer.js';

export function transferRowsOf({ regime, transfersFeed, amendTransfer }: RegimeContracts) {
  return feedSource({
    feed: transfersFeed,
    wordIndex: 'reportable_transfers',
    scope: 'tenant',
    topics: ['reportable'],
    sorts: { staff: { dueOn: 'dueOn', movedOn: 'movedOn' } },
    query(tx, { status, search, scope, origin, reportId }) {
      let query = tx
        .selectFrom('reportableTransfers as t')
        .leftJoin('transferReports as report', 'report.id', 't.reportId')
        .selectAll('t')
        .select(['report.referenceNo as reportReferenceNo', 'report.receiptNo'])
        .where('t.regime', '=', regime);
      if (scope) query = query.where('crossBorder', '=', scope === 'crossBorder');
      if (origin)
        query = query.where(
          origin === 'unknown' ? sql<boolean>`origin_unknown` : sql<boolean>`not origin_unknown`,
        );
      if (status) query = query.where('t.status', 'in', status);
      if (reportId) query = query.where('reportId', '=', reportId);
      const searched = [
        't.referenceNo',
        'report.referenceNo',
        'report.receiptNo',
        sql`details ->> 'payerName'`,
        sql`details ->> 'payeeName'`,
      ];
      return search ? query.where(contains(searched, search)) : query;
    },
    present(transfer, viewer) {
      const { status } = transfer;
      const edits = may(viewer, amendTransfer.access) && !isPrepared(transfer);
      return {
        ...transfer,
        details: withBlanks(transfer.details),
        currencyCode: transfer.currency,
        amount: amountOf(transfer),
        missing: status === 'due' ? missingFrom(transfer) : [],
        businessDaysLeft: status === 'due' ? transfer.daysLeft : null,
        version: transfer.timeline.length,
        timeline: [...transfer.timeline],
        allowedActions: whichOf({
          amend: edits && status === 'due',
          correct: edits && status === 'reported',
          exclude: edits && status === 'due' && transfer.correctsReceiptNo === null,
          include: edits && status === 'excluded',
        }),
      };
    },
  });
}

export function reportRowsOf({ regime, reportsFeed, lodgeReport }: RegimeContracts) {
  return feedSource({
    feed: reportsFeed,
    scope: 'tenant',
    topics: ['transferReport'],
    query: (tx) =>
      tx
        .selectFrom('transferReports')
        .select([
          'id',
          'seq',
          'referenceNo',
          'status',
          'lineCount',
          'numberInDay',
          'receiptNo',
          'lodgedOn',
          'preparedBy',
          'lodgedBy',
          'createdAt',
        ])
        .select(reportVersions.column('transferReports.id').as('version'))
        .select(
          sql<string>`(select time_zone from tenants where id = transfer_reports.tenant_id)`.as('timeZone'),
        )
        .where('regime', '=', regime),
    present(report, viewer) {
      const edits = may(viewer, lodgeReport.access);
      const isOpen = edits && report.status === 'prepared';
      return {
        ...report,
        fileName: fileNameOf({ ...report, regime }, report.timeZone),
        creationTime: report.createdAt.toISOString(),
        allowedActions: whichOf({
          lodge: isOpen,
          discard: isOpen,
          correctReceipt: edits && report.status === 'lodged',
        }),
      };
    },
  });
}
