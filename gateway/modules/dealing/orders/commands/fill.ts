import { MINUTE_MS } from '#shared/calendar/date';
import { parseMoney } from '#shared/money/money';
import { dealOf, directionOf, rateOn } from '#shared/money/deal';
import type { Market, Price } from '#shared/money/market';
import type { CommandContext } from '#gateway/platform/commands/context';
import { bookFilledOrder, requireNearMarket } from '../../conversions/index.js';
import { providerNamed } from '../../hedging/index.js';
import { audMinorOfDeal, settleUsage } from '../../../money/limits/index.js';
import { livePrice, requireDealing, wasHalted } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { tellDesk, tellOwners } from '../notices.js';
import { can, crossingOf, fill, hasRequest, isFillable, trigger, type Order } from '../order.js';
import { orders } from '../store.js';

export async function triggerOrder(context: CommandContext, id: string, price: Price): Promise<void> {
  const order = await orders.lock(context, id);
  const next = trigger(order, price, context);
  if (next === order) return;
  await tellDesk(context, next, 'triggered');
  await orders.update(context, order, next);
}

/** The provider with which it was placed has dealt it, and that deal is its cover. */
async function coverOf(
  context: CommandContext,
  { pair, provider, triggerRate }: Order,
  providerRate?: string,
) {
  if (provider === null) return { costRate: undefined };
  const costRate = providerRate ?? triggerRate;
  requireNearMarket({ costRate }, { pair, value: triggerRate });
  return { costRate, providerId: (await providerNamed(context, provider)).id };
}

/** The client gets the order's rate. The house's cost is its provider's rate, or else the market as it stands now. */
export async function fillOrder(
  context: CommandContext,
  order: Order,
  providerRate?: string,
): Promise<Order> {
  const filled = fill(order, context);
  const { id, companyId, comment, createdById, createdBy } = order;
  await requireDealing(context, companyId, order.pair);
  const { providerId, costRate = rateOn(livePrice(context.market, order.pair), directionOf(order)).value } =
    await coverOf(context, order, providerRate);
  await settleUsage(context, id);

  // The client sees the conversion, which must not lead back to an invisible order.
  const source = order.invisible ? { orderId: null, comment: null } : { orderId: id, comment };
  const conversion = await bookFilledOrder(
    context,
    dealOf(order),
    { costRate, providerId },
    { ...source, companyId, createdById, createdBy },
  );
  await tellOwners(context, filled, 'filled');
  return { ...filled, conversionId: conversion.id };
}

/** A fill that is later than this waited for an outage, not for a busy gateway, and the market may be anywhere. */
const CROSSING_HOLDS_MS = 15 * MINUTE_MS;

/** A tick from a halt is no price on which the house would have dealt. */
async function bindingCrossingOf(context: CommandContext, order: Order): Promise<Price | undefined> {
  const crossing = crossingOf(order);
  if (!crossing || context.now.getTime() - crossing.atMs > CROSSING_HOLDS_MS) return undefined;
  const triggeredAt = order.timeline.findLast(({ step }) => step === 'triggered')?.at ?? crossing.atMs;
  const during = { from: new Date(crossing.atMs), to: new Date(triggeredAt) };
  return (await wasHalted(context, order.companyId, order.pair, during)) ? undefined : crossing;
}

/**
 * Anything that needs judgement is left for the dealer: a large or placed order, a request, or a loss. One that has
 * just been crossed is judged and costed at the tick that crossed it, so a busy gateway makes no difference.
 */
export async function fillIfSmall(live: CommandContext, id: string, isJustCrossed: boolean): Promise<void> {
  const { autoFillUpToAud } = (await tenantOf(live)).settings;
  const order = await orders.lock(live, id);
  if (autoFillUpToAud === null || !can(order, 'filled') || order.provider || hasRequest(order)) return;
  const crossing = isJustCrossed ? await bindingCrossingOf(live, order) : undefined;
  const market: Market = {
    priceOf: (pair) => (pair === crossing?.pair ? crossing : live.market.priceOf(pair)),
  };
  const context = { ...live, market };
  if (!isFillable(order, market) || audMinorOfDeal(context, order) > parseMoney(autoFillUpToAud, 'AUD').minor)
    return;
  await orders.update(context, order, await fillOrder(context, order));
}
