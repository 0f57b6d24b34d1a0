import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import { addMargin, removeMargin, roundRate, sideOf } from '#shared/money/exchange';
import { Decimal } from '#shared/money/money';
import { pairOf } from '#shared/money/pair';
import {
  orderRefusals,
  type placeOrder as placeCall,
  type rejectOrder as rejectCall,
} from '#shared/orders/contract';
import { fixedIn, rateOn } from '#shared/pricing/deal';
import { isMet } from '#streams/orders/book';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { decideApproval, requestApproval } from '../../approvals/index.js';
import { lockActiveCompany } from '../../clients/index.js';
import { audMinorOfDeal, claimLimits } from '../../limits/index.js';
import { dealAt, knownPrice, marginsOf } from '../../pricing/index.js';
import { advance, type Order } from '../order.js';
import { orders } from '../store.js';

function claimOrderLimits(context: CommandContext, order: Order, userId: string | null) {
  const { id, companyId } = order;
  return claimLimits(context, id, {
    companyId,
    userId,
    kind: 'order',
    audMinor: audMinorOfDeal(context, order),
    unsettled: true,
  });
}

export async function placeOrder(
  context: CommandContext<User>,
  input: BodyOf<typeof placeCall>,
): Promise<Order> {
  const { actor, market, now } = context;
  const { id: companyId } = await lockActiveCompany(context, ownCompanyId(actor));
  const pair = pairOf(input.sellCurrencyCode, input.buyCurrencyCode);
  const side = sideOf(pair, input.sellCurrencyCode);
  const rate = { pair, value: roundRate(pair, Decimal(input.rate), 'down') };
  const marginPercent = (await marginsOf(context, companyId)).order;
  const triggerRate = removeMargin(rate, side, marginPercent).value;

  // An order on the wrong side of the market is a slip, and would fill at once at a worse rate than a quote.
  const price = knownPrice(market, pair);
  if (isMet({ side, triggerRate }, price))
    throw orderRefusals.orderAlreadyMet({ rate: addMargin(rateOn(price, side), side, marginPercent).value });

  const draft: Order = {
    ...dealAt(input, rate),
    id: randomUUID(),
    companyId,
    referenceNo: newReference('OR'),
    status: 'pendingApproval',
    triggerRate,
    marginPercent,
    triggerTick: null,
    cancelRequested: false,
    conversionId: null,
    comment: input.comment || null,
    createdById: actor.id,
    createdBy: actor.name,
    timeline: [],
    createdAt: now,
  };
  const breach = await claimOrderLimits(context, draft, actor.id);
  if (breach)
    await requestApproval(context, {
      kind: 'order',
      record: draft,
      subject: pair,
      amount: fixedIn(draft),
      breach,
    });
  return orders.insert(context, advance(draft, breach ? 'requested' : 'opened', context));
}

export async function approveOrder(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<Order> {
  const order = await orders.lock(context, id, expectedVersion);
  const opened = advance(advance(order, 'approved', context), 'opened', context);
  await decideApproval(context, id, 'approved');
  await lockActiveCompany(context, order.companyId);
  await claimOrderLimits(context, order, null);
  return orders.update(context, order, opened);
}

export async function rejectOrder(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof rejectCall>,
): Promise<Order> {
  const order = await orders.lock(context, id, input.expectedVersion);
  const rejected = advance(order, 'rejected', context, input.reason);
  await decideApproval(context, id, 'rejected');
  return orders.update(context, order, rejected);
}
