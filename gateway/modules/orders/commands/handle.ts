import type { BodyOf } from '#shared/contract/endpoint';
import type { handleOrder as handleCall } from '#shared/orders/contract';
import { dealOf, directionOf, rateOn } from '#shared/pricing/deal';
import type { Price } from '#shared/pricing/market';
import type { CommandContext } from '#gateway/platform/commands/context';
import { bookFilledOrder } from '../../conversions/index.js';
import { settleUsage } from '../../limits/index.js';
import { livePrice } from '../../pricing/index.js';
import { tellCreator, tellDesk } from '../notices.js';
import { declineCancel, fill, putBack, trigger, type Order } from '../order.js';
import { orders } from '../store.js';

export async function triggerOrder(context: CommandContext, id: string, price: Price): Promise<void> {
  const order = await orders.lock(context, id);
  const next = trigger(order, price, context);
  if (next === order) return;
  await tellDesk(context, next, 'triggered');
  await orders.update(context, order, next);
}

/** The client gets the order's rate. The house's cost is the market as it stands now. */
async function fillOrder(context: CommandContext, order: Order): Promise<Order> {
  const filled = fill(order, context);
  const { id, companyId, comment, createdById, createdBy } = order;
  const cost = rateOn(livePrice(context.market, order.pair), directionOf(order));
  await settleUsage(context, id);
  const conversion = await bookFilledOrder(context, dealOf(order), cost.value, {
    companyId,
    orderId: id,
    comment,
    createdById,
    createdBy,
  });
  await tellCreator(context, filled, 'filled');
  return { ...filled, conversionId: conversion.id };
}

export async function handleOrder(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof handleCall>,
): Promise<Order> {
  const order = await orders.lock(context, id, input.expectedVersion);
  switch (input.action) {
    case 'fill':
      return orders.update(context, order, await fillOrder(context, order));
    case 'putBack':
      return orders.update(context, order, putBack(order, context));
    case 'declineCancel':
      await tellCreator(context, order, 'cancelDeclined');
      return orders.update(context, order, declineCancel(order, context));
  }
}
