import { cancelOrder, handleOrder, ordersFeed } from '#shared/orders/contract';
import { directionOf, presentSides } from '#shared/pricing/deal';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { awaitsCompanyAdmin, mayDecide } from '../approvals/index.js';
import { can } from './order.js';

export const orderRows = feedSource({
  feed: ordersFeed,
  scope: 'company',
  topics: ['order'],
  sorts: sortsForAll({ currencyPair: 'pair', rate: 'rate', sellAmount: 'sellMinor', buyAmount: 'buyMinor' }),

  query(tx, { status, currencyPair, search }) {
    let query = tx
      .selectFrom('orders')
      .innerJoin('companies', 'companies.id', 'orders.companyId')
      .selectAll('orders')
      .select(['companies.name as companyName', awaitsCompanyAdmin('order', 'orders')]);
    if (status) query = query.where('orders.status', 'in', status);
    if (currencyPair) query = query.where('pair', '=', currencyPair);
    if (search) query = query.where(contains(['orders.referenceNo', 'companies.name', 'pair'], search));
    return query;
  },

  present(order, viewer) {
    const decides = mayDecide(viewer, 'order', order);
    const handles = can(order, 'filled') && may(viewer, handleOrder.access);
    const hasAsked = viewer.kind === 'client' && order.cancelRequested;
    return {
      ...order,
      ...presentSides(order),
      direction: directionOf(order),
      expiryType: 'goodTillCancel' as const,
      margin: order.marginPercent,
      userName: order.createdBy,
      creationTime: order.createdAt.toISOString(),
      version: order.timeline.length,
      timeline: timelineFor(viewer, order.timeline),
      allowedActions: whichOf({
        approve: decides,
        reject: decides,
        fill: handles && !order.cancelRequested,
        putBack: handles && !order.cancelRequested,
        declineCancel: handles && order.cancelRequested,
        cancel: can(order, 'cancelled') && !decides && !hasAsked && may(viewer, cancelOrder.access),
      }),
    };
  },
});
