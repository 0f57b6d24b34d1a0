import { sql } from 'kysely';
import { batchesFeed, withdrawBatch } from '#shared/modules/transfers/batches/contract';
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import { amountOf } from '#shared/money/money';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { findRow } from '#gateway/platform/feeds/selection';
import { feedSource } from '#gateway/platform/feeds/source';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { mayDecide, memberRequestOn } from '../../money/approvals/index.js';
import { UNCHECKED } from '../beneficiaries/index.js';
import { can } from './batch.js';

function paymentsThatAre(statuses: readonly string[]) {
  return sql<number>`(select count(*)::int from payments where batch_id = batches.id and payments.status = any(${statuses}))`;
}

export const batchRows = feedSource({
  feed: batchesFeed,
  scope: 'company',
  topics: ['batch', 'payment'],
  totals: true,

  query: (tx) =>
    tx
      .selectFrom('batches')
      .innerJoin('companies', 'companies.id', 'batches.companyId')
      .selectAll('batches')
      .select(['companies.name as companyName', memberRequestOn('batch', 'batches')])
      .select([
        paymentsThatAre(['completed']).as('paid'),
        paymentsThatAre(['failed', 'returned', 'rejected', 'cancelled']).as('notPaid'),
      ]),

  present(batch, viewer) {
    const payments = batch.totals.reduce((sum, total) => sum + total.payments, 0);
    const decides = mayDecide(viewer, 'batch', batch);
    return {
      ...batch,
      status: batch.paid + batch.notPaid === payments ? ('completed' as const) : batch.status,
      totals: [...batch.totals],
      payments,
      userName: batch.createdBy,
      creationTime: batch.createdAt.toISOString(),
      version: batch.timeline.length,
      timeline: timelineFor(viewer, batch.timeline),
      allowedActions: whichOf({
        approve: decides,
        reject: decides,
        withdraw: can(batch, 'withdrawn') && !decides && may(viewer, withdrawBatch.access),
      }),
    };
  },
});

export async function itemsOf(context: ReadContext<User>, id: string) {
  const { allowedActions } = await findRow(context, batchRows, id);
  const items = await context.tx
    .selectFrom('batchItems')
    .selectAll()
    .where('batchId', '=', id)
    .orderBy('line')
    .execute();
  return items.map(({ details: { beneficiary, purpose, ...found }, ...item }) => ({
    ...{ ...UNCHECKED, changedDetails: null, duplicateOf: null, repeatsLine: null, ...found },
    line: item.line,
    beneficiaryName: beneficiary.name,
    countryCode: beneficiary.countryCode,
    bankCode: beneficiary.bankCode ?? '',
    accountNumber:
      found.changedDetails && allowedActions.includes('approve')
        ? beneficiary.accountNumber
        : maskAccountNumber(beneficiary.accountNumber),
    currencyCode: item.currency,
    amount: amountOf(item),
    paymentDate: purpose.paymentDate ?? null,
  }));
}
