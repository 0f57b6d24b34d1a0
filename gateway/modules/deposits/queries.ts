import {
  attachToDeposit,
  cancelDeposit,
  confirmDeposit,
  depositsFeed,
  suspenseFeed,
} from '#shared/deposits/contract';
import { amountOf } from '#shared/money/money';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { takenBy, timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { can, STAFF_ONLY_STEPS } from './deposit.js';

export const depositRows = feedSource({
  feed: depositsFeed,
  scope: 'company',
  topics: ['deposit'],
  sorts: sortsForAll({ amount: 'minor', currencyCode: 'currency' }),

  query(tx, { status, search }) {
    let query = tx
      .selectFrom('deposits')
      .innerJoin('companies', 'companies.id', 'deposits.companyId')
      .leftJoin('collectionAccounts', 'collectionAccounts.currency', 'deposits.currency')
      .selectAll('deposits')
      .select(['companies.name as companyName', 'collectionAccounts.details as payTo']);
    if (status) query = query.where('deposits.status', 'in', status);
    if (search)
      query = query.where(contains(['deposits.referenceNo', 'companies.name', 'deposits.currency'], search));
    return query;
  },

  present(deposit, viewer) {
    const timeline = timelineFor(viewer, deposit.timeline, STAFF_ONLY_STEPS);
    const confirmers = takenBy(deposit, 'confirmed');
    return {
      ...deposit,
      currencyCode: deposit.currency,
      amount: amountOf(deposit),
      attachments: [...deposit.attachments],
      confirmations: confirmers.length,
      creationTime: deposit.createdAt.toISOString(),
      version: timeline.length,
      timeline,
      allowedActions: whichOf({
        confirm:
          can(deposit, 'confirmed') && !confirmers.includes(viewer.id) && may(viewer, confirmDeposit.access),
        attach: can(deposit, 'attached') && may(viewer, attachToDeposit.access),
        cancel: can(deposit, 'cancelled') && may(viewer, cancelDeposit.access),
      }),
    };
  },
});

export const suspenseRows = feedSource({
  feed: suspenseFeed,
  scope: 'tenant',
  topics: ['bankCredit'],
  query: (tx) => tx.selectFrom('bankCredits').selectAll().where('depositId', 'is', null),
  present: (line) => ({
    ...line,
    currencyCode: line.currency,
    amount: amountOf(line),
    creationTime: line.createdAt.toISOString(),
  }),
});
