import { sql } from 'kysely';
import * as contract from '#shared/modules/dealing/orders/contract';
import { directionOf, presentSides } from '#shared/money/deal';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { isOrContains } from '#gateway/platform/db/search';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { mayDecide, memberRequestOn, type MemberRequest } from '../../money/approvals/index.js';
import { presentExpiry } from './expiry.js';
import { can, hasRequest, isWithDesk, type Order } from './order.js';

function allowedActionsOf(order: Order & { memberRequest: MemberRequest | null }, viewer: User) {
  const decides = mayDecide(viewer, 'order', order);
  const [isDealer, changes] = [
    may(viewer, contract.handleOrder.access),
    may(viewer, contract.amendOrder.access),
  ];
  const handles = isDealer && !hasRequest(order);
  const hasAsked = viewer.kind === 'client' && order.cancelRequested;
  return whichOf({
    approve: decides,
    reject: decides,
    amend: changes && can(order, 'amended') && !hasRequest(order),
    cancel: changes && can(order, 'cancelled') && !decides && !hasAsked,
    fill: handles && can(order, 'filled'),
    putBack: handles && can(order, 'putBack'),
    place: handles && can(order, 'placed') && order.provider === null,
    unplace: handles && can(order, 'unplaced') && order.provider !== null,
    acceptAmend: isDealer && order.amendment !== null,
    declineAmend: isDealer && order.amendment !== null,
    declineCancel: isDealer && order.cancelRequested,
    overrideTrigger: isDealer && can(order, 'triggerChanged'),
    note: may(viewer, contract.noteOrder.access),
  });
}

export const orderRows = feedSource({
  feed: contract.ordersFeed,
  isPrecompiled: true,
  wordIndex: 'orders',
  scope: 'company',
  ranges: { sides: ['sell', 'buy'] },
  topics: ['order'],
  sorts: sortsForAll({ currencyPair: 'pair', rate: 'rate', sellAmount: 'sellMinor', buyAmount: 'buyMinor' }),

  query(tx, { status, currencyPair, search, needsDealer }, audience) {
    let query = tx
      .selectFrom('orders')
      .innerJoin('companies', 'companies.id', 'orders.companyId')
      .selectAll('orders')
      .select(['companies.name as companyName', memberRequestOn('order', 'orders')]);
    if (audience === 'client') query = query.where('invisible', '=', false);
    if (status) query = query.where('orders.status', 'in', status);
    if (needsDealer)
      query = query.where(
        sql<boolean>`(orders.status = 'triggered' or cancel_requested or amendment is not null)`,
      );
    if (currencyPair) query = query.where('pair', '=', currencyPair);
    if (search)
      query = query.where(isOrContains('OR', ['orders.referenceNo', 'companies.name', 'pair'], search));
    return query;
  },

  present(order, viewer) {
    const timeline = timelineFor(viewer, order.timeline, contract.STAFF_ONLY_STEPS);
    return {
      ...order,
      ...presentSides(order),
      ...presentExpiry(order.expiry),
      direction: directionOf(order),
      withDesk: isWithDesk(order),
      requestedAmendment: order.amendment && { ...order.amendment, ...presentExpiry(order.amendment.expiry) },
      margin: order.marginPercent,
      invisibleToClient: order.invisible,
      userName: viewer.kind === 'client' && order.timeline[0]?.byKind === 'staff' ? null : order.createdBy,
      creationTime: order.createdAt.toISOString(),
      version: timeline.length,
      timeline,
      allowedActions: allowedActionsOf(order, viewer),
    };
  },
});

export async function workingPairs({ tx, actor }: ReadContext<User>) {
  let query = tx
    .selectFrom('orders')
    .select(['pair as currencyPair', sql<number>`count(*)::int`.as('orders')])
    .where('status', 'in', contract.WORKING_STATUSES);
  if (actor.kind === 'client')
    query = query.where('companyId', '=', actor.companyId).where('invisible', '=', false);
  return query.groupBy('pair').orderBy('pair').execute();
}

const SETTING_THE_LEVEL = ['opened', 'amended', 'triggerChanged', 'putBack'];

export async function restingOrders(owner: Sql, ids?: string[]) {
  const open = owner.selectFrom('orders').selectAll().where('status', '=', 'open').orderBy('seq');
  return (await (ids ? open.where('id', 'in', ids) : open).execute()).map((order) => {
    const { id, tenantId, companyId, pair, triggerRate } = order;
    const since = order.timeline.findLast(({ step }) => SETTING_THE_LEVEL.includes(step));
    return {
      id,
      tenantId,
      companyId,
      pair,
      triggerRate,
      side: directionOf(order),
      restsSince: new Date(since?.at ?? order.createdAt),
    };
  });
}
