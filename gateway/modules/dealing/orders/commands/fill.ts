import { parseMoney } from '#shared/money/money';
import { dealOf, directionOf, rateOn } from '#shared/money/deal';
import type { Price } from '#shared/money/market';
import type { CommandContext } from '#gateway/platform/commands/context';
import { bookFilledOrder } from '../../conversions/index.js';
import { audMinorOfDeal, settleUsage } from '../../../money/limits/index.js';
import { livePrice, requireDealing } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { tellDesk, tellOwners } from '../notices.js';
import { can, fill, hasRequest, isFillable, trigger, type Order } from '../order.js';
import { orders } from '../store.js';

export async function triggerOrder(context: CommandContext, id: string, price: Price): Promise<void> {
  const order = await orders.lock(context, id);
  const next = trigger(order, price, context);
  if (next === order) return;
  await tellDesk(context, next, 'triggered');
  await orders.update(context, order, next);
}

/** The client gets the order's rate. The house's cost is the market as it stands now. */
export async function fillOrder(context: CommandContext, order: Order): Promise<Order> {
  const filled = fill(order, context);
  const { id, companyId, comment, createdById, createdBy } = order;
  await requireDealing(context, companyId, order.pair);
  const cost = rateOn(livePrice(context.market, order.pair), directionOf(order));
  await settleUsage(context, id);

  // The client sees the conversion, which must not lead back to an invisible order.
  const source = order.invisible ? { orderId: null, comment: null } : { orderId: id, comment };
  const conversion = await bookFilledOrder(context, dealOf(order), cost.value, {
    ...source,
    companyId,
    createdById,
    createdBy,
  });
  await tellOwners(context, filled, 'filled');
  return { ...filled, conversionId: conversion.id };
}

/** Anything that needs judgement is left for the dealer: a large or placed order, a request, or a loss. */
export async function fillIfSmall(context: CommandContext, id: string): Promise<void> {
  const { autoFillUpToAud } = (await tenantOf(context)).settings;
  const order = await orders.lock(context, id);
  if (autoFillUpToAud === null || !can(order, 'filled') || order.provider || hasRequest(order)) return;
  if (
    !isFillable(order, context.market) ||
    audMinorOfDeal(context, order) > parseMoney(autoFillUpToAud, 'AUD').minor
  )
    return;
  await orders.update(context, order, await fillOrder(context, order));
}
