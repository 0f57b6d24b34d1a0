import { isDeepStrictEqual } from 'node:util';
import type { BodyOf } from '#shared/contract/endpoint';
import { amountOf, describeMoney, money } from '#shared/money/money';
import {
  orderRefusals,
  placeOrder,
  type amendOrder as amendCall,
} from '#shared/modules/dealing/orders/contract';
import { fixedIn, presentSides } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { parseInput } from '#gateway/platform/http/input';
import { lockActiveCompany } from '../../../money/funding/index.js';
import { claimLimits, releaseUsage, resizeUsage } from '../../../money/limits/index.js';
import { requireDealing } from '../../../market/pricing/index.js';
import { expiresAt, expiryOf, requireUnexpired } from '../expiry.js';
import { tellDesk, tellOwners } from '../notices.js';
import {
  advance,
  mustAsk,
  NO_REQUEST,
  requireNoRequest,
  requireStep,
  standardTrigger,
  type Amendment,
  type Order,
} from '../order.js';
import { orders } from '../store.js';
import { dealOfRequest, limitedItemOf, memberOf, requireAwayFromMarket } from '../terms.js';

type Input = BodyOf<typeof amendCall>;

/** What is left out stays as it is. The result must be an order that could be placed. */
function amendmentOf(order: Order, input: Input, actor: User): Amendment {
  const { amount = amountOf(fixedIn(order)), rate = order.rate } = input;
  const deal = dealOfRequest(
    parseInput(placeOrder.body, { ...presentSides(order), amount, rate }, actor.language),
  );
  const expiry = input.expiryType ? expiryOf(input, order.expiry?.timeZone ?? actor.timeZone) : order.expiry;
  if (
    deal.rate === order.rate &&
    fixedIn(deal).minor === fixedIn(order).minor &&
    isDeepStrictEqual(expiry, order.expiry)
  )
    throw orderRefusals.nothingToAmend();
  return { amount: amountOf(fixedIn(deal)), rate: deal.rate, expiry, userId: memberOf(actor) };
}

const describe = (order: Order) => `${describeMoney(fixedIn(order))} @ ${order.rate}`;

/** It rests again, and with no provider, who holds the old terms. A new rate ends a trigger override. */
async function amended(
  context: CommandContext,
  order: Order,
  { amount, rate, expiry }: Amendment,
): Promise<Order> {
  const deal = dealOfRequest({ ...presentSides(order), amount, rate });
  const next = {
    ...order,
    ...deal,
    ...NO_REQUEST,
    expiry,
    expiresAt: expiresAt(expiry),
    triggerTick: null,
    provider: null,
  };
  if (rate !== order.rate) {
    next.triggerRate = standardTrigger(deal, order.marginPercent);
    next.triggerOverridden = false;
    await requireAwayFromMarket(context, next);
  }
  requireUnexpired(expiry, context.now);
  return advance(
    next,
    'amended',
    context,
    describe(order) === describe(next) ? null : `${describe(order)} → ${describe(next)}`,
  );
}

/** A larger order is tested against every limit afresh. One that has not grown keeps the approval that it had. */
export async function applyAmendment(
  context: CommandContext,
  order: Order,
  amendment: Amendment,
  clientAuthorised?: boolean,
): Promise<Order> {
  const next = await amended(context, order, amendment);
  await lockActiveCompany(context, order.companyId);
  await requireDealing(context, order.companyId, order.pair);

  const item = { ...limitedItemOf(context, next, amendment.userId), clientAuthorised };
  if (fixedIn(next).minor > fixedIn(order).minor) {
    await releaseUsage(context, order.id);
    const breach = await claimLimits(context, order.id, item);
    if (breach)
      throw orderRefusals.amendmentAboveLimit({ limit: describeMoney(money('AUD', breach.limitMinor)) });
  } else {
    await resizeUsage(context, order.id, item.audMinor);
  }
  if (order.provider) await tellDesk(context, order, 'withdraw');
  await tellOwners(context, next, 'amended');
  return next;
}

export async function amendOrder(context: CommandContext<User>, id: string, input: Input): Promise<Order> {
  const order = await orders.lock(context, id, input.expectedVersion);
  requireStep(order, 'amended');
  requireNoRequest(order);
  const amendment = amendmentOf(order, input, context.actor);
  if (!mustAsk(order, context))
    return orders.update(
      context,
      order,
      await applyAmendment(context, order, amendment, input.clientAuthorised),
    );

  const wanted = await amended(context, order, amendment);
  await tellDesk(context, order, 'amendRequested');
  return orders.update(context, order, {
    ...advance(order, 'amendRequested', context, describe(wanted)),
    amendment,
  });
}
