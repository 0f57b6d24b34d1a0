import { sql } from 'kysely';
import { reachesTo, sees } from '#shared/access/sight';
import * as contract from '#shared/modules/transfers/deposits/contract';
import { amountOf, money } from '#shared/money/money';
import { may } from '#gateway/platform/actor';
import { contains, isOrContains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { mayApprove, objectionTo } from '#gateway/platform/proposals/proposal';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { toIndividuals } from '../../parties/clients/index.js';
import { awaitsComparison } from '../restores/index.js';
import { can as lineCan } from './bank-line.js';
import {
  can,
  confirmationsOf,
  isChangeable,
  isConfirmable,
  isDishonourable,
  isUnderReview,
  needsSecondToDishonour,
  overpaidMinorOf,
} from './deposit.js';
import { allocations, confirmations, dishonours, requestedRefunds } from './proposals.js';
import { can as refundCan, isDeclinable, takesAccount } from './refund.js';
import { depositSeen, hasStatusSeen, sightOfStep } from './sight.js';

const NOT_ARRIVED = {
  bankReference: null,
  paymentReference: null,
  payerName: null,
  payerAccount: null,
  payerDetails: null,
  customerName: null,
};

export const depositRows = feedSource({
  feed: contract.depositsFeed,
  isPrecompiled: true,
  wordIndex: 'deposits',
  ranges: {},
  confinement: toIndividuals(contract.depositsFeed.access),
  scope: 'company',
  topics: ['deposit'],
  sorts: sortsForAll({ amount: 'minor', currencyCode: 'currency' }),

  query(tx, { status, method, category, search }, audience, sight) {
    const seen = depositSeen(sight, 'd');
    const payerName = sql`case when ${seen.showsPayer} then d.payer_name end`;
    let query = tx
      .selectFrom('deposits as d')
      .innerJoin('companies', 'companies.id', 'd.companyId')
      .leftJoin('collectionAccounts', 'collectionAccounts.currency', 'd.currency')
      .selectAll('d')
      .select([
        'companies.name as companyName',
        'collectionAccounts.details as payTo',
        confirmations.column('d.id', sql`d.status = 'pendingFund'`).as('confirmation'),
        dishonours.column('d.id', sql`d.debit_file_id is not null`).as('dishonour'),
        seen.status.as('shownStatus'),
        seen.showsPayer.as('showsPayer'),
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
        sql<
          [currency: string, minor: string][] | null
        >`(select jsonb_agg(jsonb_build_array(currency, wanted_minor::text) order by seq)
          from wallet_holds where owner_id = d.id and status <> 'released')`.as('heldInWallet'),
      ]);
    query = query.where(seen.exists);
    if (status) query = query.where(hasStatusSeen(sight, status));
    if (method) query = query.where('d.method', 'in', method);
    if (category) query = query.where('companies.category', '=', category);
    if (search)
      query = query.where(
        isOrContains(
          'DP',
          ['d.referenceNo', 'companies.name', 'd.currency', ...(audience === 'staff' ? [payerName] : [])],
          search,
        ),
      );
    return query;
  },

  present(deposit, viewer) {
    const { currency, payTo, ownPayId } = deposit;
    const timeline = timelineFor(viewer, deposit.timeline, contract.STAFF_ONLY_STEPS, sightOfStep);
    const settles = sees(viewer, 'settlement');
    const overpaidMinor = overpaidMinorOf(deposit);
    const keeps = may(viewer, contract.editDeposit.access);
    const changes = keeps && isChangeable(deposit) && (!settles || deposit.arrivedMinor === null);
    const mayRefund =
      can(deposit, 'refundRequested') &&
      deposit.clearsOn === null &&
      !deposit.hasRefundPending &&
      may(viewer, contract.requestRefund.access);
    return {
      ...deposit,
      ...(!deposit.showsPayer && NOT_ARRIVED),
      heldInWallet: (sees(viewer, 'compliance') ? (deposit.heldInWallet ?? []) : []).map(
        ([currencyCode, minor]) => ({ currencyCode, amount: amountOf(money(currencyCode, BigInt(minor))) }),
      ),
      status: deposit.shownStatus,
      currencyCode: currency,
      amount: amountOf(deposit),
      arrivedAmount:
        settles && deposit.arrivedMinor !== null && (isUnderReview(deposit) || deposit.review === 'rejected')
          ? amountOf(money(currency, deposit.arrivedMinor))
          : null,
      overpaid: amountOf(money(currency, overpaidMinor)),
      refunded: amountOf(money(currency, deposit.refundedMinor)),
      payTo: payTo && deposit.method !== 'directDebit' ? { ...payTo, payId: ownPayId ?? payTo.payId } : null,
      attachments: [...deposit.attachments],
      confirmations: settles ? confirmationsOf(deposit).length : 0,
      // A deposit that was held dates, for the client, from when it was credited.
      creationTime: timeline[0]?.at ?? deposit.createdAt.toISOString(),
      version: timeline.length,
      timeline,
      allowedActions: whichOf({
        confirm:
          isConfirmable(deposit) &&
          !objectionTo(deposit.confirmation, viewer) &&
          may(viewer, contract.confirmDeposit.access),
        edit: changes,
        attach: keeps && can(deposit, 'attached') && deposit.method !== 'directDebit',
        cancel: changes,
        refund: mayRefund && viewer.kind === 'staff',
        refundOverpayment: mayRefund && viewer.kind === 'client' && overpaidMinor > 0n,
        dishonour:
          isDishonourable(deposit, deposit.hasRefundPending) &&
          !(
            needsSecondToDishonour(deposit, deposit.heldInWallet !== null) &&
            objectionTo(deposit.dishonour, viewer)
          ) &&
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
      .select(allocations.column('b.id').as('proposal'))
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
        explain: may(viewer, contract.SUSPENSE_EXPLAINERS) && lineCan(line, 'explanationProposed'),
        split: works && lineCan(line, 'split'),
        decline: works && lineCan(line, 'declined'),
        approve: works && mayApprove(line.proposal, viewer),
      }),
    };
  },
});

export const refundRows = feedSource({
  feed: contract.refundsFeed,
  scope: 'company',
  topics: ['refund'],

  query(tx, { status, sourceId, search }, _, sight) {
    let query = tx
      .selectFrom('refunds as f')
      .leftJoin('companies', 'companies.id', 'f.companyId')
      .selectAll('f')
      .select(['companies.name as companyName', awaitsComparison('f.id').as('isRestored')])
      .select(requestedRefunds.column('f.id').as('proposal'));
    if (!reachesTo(sight, 'settlement')) query = query.where('f.kind', 'in', ['refund', 'overpayment']);
    if (status) query = query.where('f.status', 'in', status);
    if (sourceId) query = query.where('f.sourceId', '=', sourceId);
    return search
      ? query.where(contains(['f.referenceNo', 'f.sourceReferenceNo', 'companies.name'], search))
      : query;
  },

  present(refund, viewer) {
    const works = may(viewer, contract.approveRefund.access);
    const mayBeAtBank = refund.isRestored && refund.status === 'returnInitiated' && !refund.byBank;
    return {
      ...refund,
      mayBeAtBank,
      payerAccount: mayBeAtBank ? null : refund.payerAccount,
      currencyCode: refund.currency,
      amount: amountOf(refund),
      creationTime: refund.createdAt.toISOString(),
      version: refund.timeline.length,
      timeline: [...refund.timeline],
      allowedActions: whichOf({
        enterAccount: works && takesAccount(refund),
        approve: works && refund.payerAccount !== null && mayApprove(refund.proposal, viewer),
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
