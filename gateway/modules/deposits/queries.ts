import { sql } from 'kysely';
import * as contract from '#shared/deposits/contract';
import { amountOf, money } from '#shared/money/money';
import { may } from '#gateway/platform/actor';
import { contains, isOrContains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { takenBy, timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { toIndividuals } from '../clients/index.js';
import { can as lineCan, proposerOf } from './bank-line.js';
import {
  can,
  confirmersOf,
  isChangeable,
  isConfirmable,
  isDishonourable,
  isUnderReview,
  overpaidMinorOf,
} from './deposit.js';
import { can as refundCan, hadAHandIn, isDeclinable, takesAccount } from './refund.js';

const STATUS_SEEN_BY = {
  client: sql<contract.DepositStatus>`d.status`,
  staff: sql<contract.DepositStatus>`case when d.review in ('waiting', 'held') then 'held' when d.review = 'frozen' then 'frozen' else d.status end`,
};

/** In terms of the stored columns, which have indexes. */
function hasStaffStatus(statuses: readonly string[]) {
  const isHeld = sql`d.review in ('waiting', 'held', 'frozen')`;
  return sql<boolean>`(d.status = any(${statuses}) and (${isHeld}) is not true
    or ${isHeld} and ${STATUS_SEEN_BY.staff} = any(${statuses}))`;
}

export const depositRows = feedSource({
  feed: contract.depositsFeed,
  ranges: {},
  confinement: toIndividuals(contract.depositsFeed.access),
  scope: 'company',
  topics: ['deposit'],
  sorts: sortsForAll({ amount: 'minor', currencyCode: 'currency' }),

  query(tx, { status, method, category, search }, audience) {
    let query = tx
      .selectFrom('deposits as d')
      .innerJoin('companies', 'companies.id', 'd.companyId')
      .leftJoin('collectionAccounts', 'collectionAccounts.currency', 'd.currency')
      .selectAll('d')
      .select([
        'companies.name as companyName',
        'collectionAccounts.details as payTo',
        STATUS_SEEN_BY[audience].as('shownStatus'),
        sql<
          string | null
        >`(select holder_name from virtual_accounts where id = d.virtual_account_id and customer_id is not null)`.as(
          'customerName',
        ),
        sql<
          string | null
        >`(select min(pay_id) from virtual_accounts where d.method = 'payId' and company_id = d.company_id and customer_id is null and status = 'active')`.as(
          'ownPayId',
        ),
        sql<
          string | null
        >`(select payment_reference from bank_credits where deposit_id = d.id and status in ('matched', 'allocated'))`.as(
          'paymentReference',
        ),
        sql<boolean>`exists (select from refunds where source_id = d.id and status = 'pendingApproval')`.as(
          'hasRefundPending',
        ),
      ]);
    if (audience === 'client') query = query.where('d.isVisible', '=', true);
    if (status)
      query = query.where(
        audience === 'staff' ? hasStaffStatus(status) : sql<boolean>`d.status = any(${status})`,
      );
    if (method) query = query.where('d.method', 'in', method);
    if (category) query = query.where('companies.category', '=', category);
    if (search)
      query = query.where(
        isOrContains(
          'DP',
          ['d.referenceNo', 'companies.name', 'd.currency', ...(audience === 'staff' ? ['d.payerName'] : [])],
          search,
        ),
      );
    return query;
  },

  present(deposit, viewer) {
    const { currency, payTo, ownPayId } = deposit;
    const timeline = timelineFor(viewer, deposit.timeline, contract.STAFF_ONLY_STEPS);
    const [confirmers, overpaidMinor] = [confirmersOf(deposit), overpaidMinorOf(deposit)];
    const keeps = may(viewer, contract.editDeposit.access);
    const mayRefund =
      can(deposit, 'refundRequested') &&
      deposit.clearsOn === null &&
      !deposit.hasRefundPending &&
      may(viewer, contract.requestRefund.access);
    return {
      ...deposit,
      status: deposit.shownStatus,
      currencyCode: currency,
      amount: amountOf(deposit),
      arrivedAmount:
        deposit.arrivedMinor !== null && (isUnderReview(deposit) || deposit.review === 'rejected')
          ? amountOf(money(currency, deposit.arrivedMinor))
          : null,
      overpaid: amountOf(money(currency, overpaidMinor)),
      refunded: amountOf(money(currency, deposit.refundedMinor)),
      payTo: payTo && deposit.method !== 'directDebit' ? { ...payTo, payId: ownPayId ?? payTo.payId } : null,
      attachments: [...deposit.attachments],
      confirmations: confirmers.length,
      // A deposit that was held dates, for the client, from when it was credited.
      creationTime: timeline[0]?.at ?? deposit.createdAt.toISOString(),
      version: timeline.length,
      timeline,
      allowedActions: whichOf({
        confirm:
          isConfirmable(deposit) &&
          !confirmers.includes(viewer.id) &&
          may(viewer, contract.confirmDeposit.access),
        edit: keeps && isChangeable(deposit) && (viewer.kind === 'client' || deposit.arrivedMinor === null),
        attach: keeps && can(deposit, 'attached') && deposit.method !== 'directDebit',
        cancel: keeps && isChangeable(deposit) && (viewer.kind === 'client' || deposit.arrivedMinor === null),
        refund: mayRefund && viewer.kind === 'staff',
        refundOverpayment: mayRefund && viewer.kind === 'client' && overpaidMinor > 0n,
        dishonour:
          isDishonourable(deposit, deposit.hasRefundPending) &&
          !(deposit.review === 'frozen' && takenBy(deposit, 'dishonourReported').includes(viewer.id)) &&
          may(viewer, contract.dishonourDebit.access),
      }),
    };
  },
});

export const suspenseRows = feedSource({
  feed: contract.suspenseFeed,
  scope: 'tenant',
  topics: ['bankCredit'],

  query(tx, { status, search }) {
    let query = tx
      .selectFrom('bankCredits as b')
      .leftJoin('companies', 'companies.id', 'b.clientId')
      .leftJoin('deposits', 'deposits.id', 'b.depositId')
      .selectAll('b')
      .select(['companies.name as clientName', 'deposits.referenceNo as depositReferenceNo'])
      .where('b.status', '!=', 'matched')
      .$narrowType<{ status: contract.SuspenseStatus }>();
    if (status) query = query.where('b.status', 'in', status);
    return search
      ? query.where(
          contains(['b.referenceNo', 'b.payerName', 'b.paymentReference', 'b.bankReference'], search),
        )
      : query;
  },

  present(line, viewer) {
    const works = may(viewer, contract.proposeAllocation.access);
    return {
      ...line,
      currencyCode: line.currency,
      amount: amountOf(line),
      creationTime: line.createdAt.toISOString(),
      version: line.timeline.length,
      timeline: [...line.timeline],
      allowedActions: whichOf({
        allocate: works && lineCan(line, 'proposed'),
        return: works && lineCan(line, 'returnRequested'),
        decline: works && lineCan(line, 'declined'),
        approve: works && lineCan(line, 'allocated') && proposerOf(line) !== viewer.id,
      }),
    };
  },
});

export const refundRows = feedSource({
  feed: contract.refundsFeed,
  scope: 'company',
  topics: ['refund'],

  query(tx, { status, sourceId, search }, audience) {
    let query = tx
      .selectFrom('refunds as f')
      .leftJoin('companies', 'companies.id', 'f.companyId')
      .selectAll('f')
      .select('companies.name as companyName');
    if (audience === 'client') query = query.where('f.kind', 'in', ['refund', 'overpayment']);
    if (status) query = query.where('f.status', 'in', status);
    if (sourceId) query = query.where('f.sourceId', '=', sourceId);
    return search
      ? query.where(contains(['f.referenceNo', 'f.sourceReferenceNo', 'companies.name'], search))
      : query;
  },

  present(refund, viewer) {
    const works = may(viewer, contract.approveRefund.access);
    return {
      ...refund,
      currencyCode: refund.currency,
      amount: amountOf(refund),
      creationTime: refund.createdAt.toISOString(),
      version: refund.timeline.length,
      timeline: [...refund.timeline],
      allowedActions: whichOf({
        enterAccount: works && takesAccount(refund),
        approve:
          works &&
          refundCan(refund, 'approved') &&
          refund.payerAccount !== null &&
          !hadAHandIn(refund, viewer.id),
        decline: works && isDeclinable(refund),
        recordOutcome: works && refundCan(refund, 'returned') && !refund.byBank,
      }),
    };
  },
});

export const debitFileRows = feedSource({
  feed: contract.debitFilesFeed,
  scope: 'tenant',
  topics: ['debitFile'],
  query: (tx) =>
    tx
      .selectFrom('debitFiles')
      .select([
        'id',
        'seq',
        'referenceNo',
        'processingDate',
        'debits',
        'totalMinor',
        'createdBy',
        'createdAt',
      ]),
  present: (file) => ({
    total: amountOf(money('AUD', file.totalMinor)),
    creationTime: file.createdAt.toISOString(),
    ...file,
  }),
});
