import { sql } from 'kysely';
import * as contract from '#shared/modules/services/derivative-reports/contract';
import { baseOf } from '#shared/money/pair';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { ABSENT } from '#gateway/platform/records/versions';
import { IDENTIFIED_LINES, type IdentifiedRecord } from './identified.js';
import { isWithdrawal, LEI_LENGTH, reportVersions, type Amount } from './store.js';

/** A whole reference or UTI, or part of a client's name, each of which an index finds. */
function searchedFor(words: string) {
  const exact = words.toUpperCase();
  return sql<boolean>`(line.trade_id = any(array(
      select id from derivative_trades where reference_no = ${exact} or given_uti = ${exact} or code = ${exact.slice(LEI_LENGTH)}))
    or line.company_id = any(array(select id from companies where ${contains(['name'], words)})))`;
}

function amountShown(line: IdentifiedRecord): Amount | null {
  if (line.isDaily || line.terms === null) return line.figures;
  return { currency: baseOf(line.pair), amount: line.terms.baseAmount.replace('-', '') };
}

/** What can be done to a line, by whoever may. */
export function actionsOn({ status, action, tradeExclusion, ending }: IdentifiedRecord) {
  return {
    exclude: status === 'due' || status === 'rejected',
    include: status === 'excluded' && action !== null && (tradeExclusion === null || action === 'NEWT'),
    resend: status === 'rejected',
    giveUti: action === 'NEWT' && !isWithdrawal(ending),
  };
}

export const lineRows = feedSource({
  feed: contract.linesFeed,
  scope: 'tenant',
  topics: ['derivativeLine', 'derivativeReport', 'upi', 'providerIdentifier', 'tenant.settingsChanged'],
  totals: true,
  query(tx, { status, scope, reportId, search }) {
    let query = tx.selectFrom(IDENTIFIED_LINES.as('line')).selectAll().$castTo<IdentifiedRecord>();
    if (status) query = query.where('status', 'in', status);
    if (scope) query = query.where(scope === 'daily' ? sql<boolean>`is_daily` : sql<boolean>`not is_daily`);
    if (reportId) query = query.where('reportId', '=', reportId);
    return search ? query.where(searchedFor(search)) : query;
  },
  present(line, viewer) {
    const { currency = null, amount = null } = amountShown(line) ?? {};
    return {
      ...line,
      occurredAt: line.occurredAt.toISOString(),
      counterparty: line.partyName,
      dealKind: line.kind,
      leg: line.role === 'whole' ? null : line.role,
      uti: line.missing.includes('providerUti') ? null : line.uti,
      currencyPair: line.pair,
      currencyCode: currency,
      amount,
      allowedActions: may(viewer, contract.giveUti.access) ? whichOf(actionsOn(line)) : [],
    };
  },
});

export const reportRows = feedSource({
  feed: contract.reportsFeed,
  scope: 'tenant',
  topics: ['derivativeReport'],
  query: (tx) =>
    tx
      .selectFrom('derivativeReports')
      .select(['id', 'seq', 'referenceNo', 'message', 'status', 'lineCount', 'receiptNo', 'lodgedOn'])
      .select(['preparedBy', 'lodgedBy', 'createdAt'])
      .select(reportVersions.column('derivativeReports.id').as('version')),
  present(report, viewer) {
    const is = (status: string) => report.status === status && may(viewer, contract.lodgeReport.access);
    return {
      ...report,
      creationTime: report.createdAt.toISOString(),
      allowedActions: whichOf({
        lodge: is('prepared'),
        correctReceipt: is('lodged'),
        discard: is('prepared'),
      }),
    };
  },
});

export const providerIdentifierRows = feedSource({
  feed: contract.providerIdentifiersFeed,
  scope: 'tenant',
  topics: ['provider', 'providerIdentifier'],
  query: (tx) =>
    tx
      .selectFrom('providers')
      .leftJoin('providerIdentifiers', 'providerId', 'providers.id')
      .select(['id', 'providers.seq', 'name', 'lei', 'givesUti', 'version']),
  present: (row) => ({ ...row, givesUti: row.givesUti ?? false, version: row.version ?? ABSENT }),
});

export const upiRows = feedSource({
  feed: contract.upisFeed,
  scope: 'tenant',
  topics: ['upi'],
  query(tx, { search }) {
    const query = tx.selectFrom('upis').selectAll();
    return search ? query.where(contains(['pair', 'upi'], search.replace('/', ''))) : query;
  },
  present: (row) => ({ ...row, currencyPair: row.pair }),
});
