import { marginCallsFeed } from '#shared/modules/dealing/margin/contract';
import { amountOf, money } from '#shared/money/money';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { timelineFor } from '#gateway/platform/records/lifecycle';

export const marginCallRows = feedSource({
  feed: marginCallsFeed,
  scope: 'company',
  topics: ['marginCall'],

  query(tx, { status, search }) {
    let query = tx
      .selectFrom('marginCalls')
      .innerJoin('companies', 'companies.id', 'marginCalls.companyId')
      .selectAll('marginCalls')
      .select('companies.name as companyName');
    if (status) query = query.where('marginCalls.status', 'in', status);
    if (search) query = query.where(contains(['marginCalls.referenceNo', 'companies.name'], search));
    return query;
  },

  present(call, viewer) {
    const amount = (minor: bigint) => amountOf(money(call.currency, minor));
    return {
      ...call,
      currencyCode: call.currency,
      amount: amount(call.calledMinor),
      paid: amount(call.paidMinor),
      outstanding: amount(call.status === 'open' ? call.calledMinor - call.paidMinor : 0n),
      dueTime: call.dueAt.toISOString(),
      creationTime: call.createdAt.toISOString(),
      version: call.timeline.length,
      timeline: timelineFor(viewer, call.timeline),
    };
  },
});
