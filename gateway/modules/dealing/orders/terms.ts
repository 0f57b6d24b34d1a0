import { REQUIRED } from '#shared/contract/validation';
import { roundRate } from '#shared/money/exchange';
import { Decimal } from '#shared/money/money';
import { pairOf, type Pair } from '#shared/money/pair';
import { orderRefusals } from '#shared/modules/dealing/orders/contract';
import type { DealRequest } from '#shared/modules/market/pricing/contract';
import { directionOf, type Deal } from '#shared/money/deal';
import { isMet } from '#streams/orders/book';
import { companyActedFor } from '#gateway/platform/acting-for';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { InvalidInput } from '#gateway/platform/http/input';
import { audMinorOfDeal, type LimitedItem } from '../../money/limits/index.js';
import { dealAt, knownPrice, spotRateFor } from '../../market/pricing/index.js';
import type { Order } from './order.js';

export const companyFor = (context: ReadContext, named: string | undefined) =>
  companyActedFor(context, named, () => new InvalidInput({ companyId: [REQUIRED] }));

export const memberOf = (actor: User) => (actor.kind === 'client' ? actor.id : null);

/** With all of the pair's decimals. */
export const fullRate = (pair: Pair, rate: string) => roundRate(pair, Decimal(rate), 'down');

export function dealOfRequest(request: DealRequest & { rate: string }): Deal {
  const pair = pairOf(request.sellCurrencyCode, request.buyCurrencyCode);
  return dealAt(request, { pair, value: fullRate(pair, request.rate) });
}

/**
 * An order on the wrong side of the market is a slip, and would fill at once at a worse rate than a quote. One that
 * asks for more than a quote gives is no slip, even if the margin on orders is so much smaller that it triggers at once.
 */
export async function requireAwayFromMarket(context: ReadContext, order: Order): Promise<void> {
  const side = directionOf(order);
  if (!isMet({ side, triggerRate: order.triggerRate }, knownPrice(context.market, order.pair))) return;
  const rate = (await spotRateFor(context, order.companyId, order.pair, side))?.value;
  if (rate !== undefined && isMet({ side, triggerRate: order.rate }, { bid: rate, ask: rate }))
    throw orderRefusals.orderAlreadyMet({ rate });
}

export function limitedItemOf(
  context: ReadContext,
  order: Deal & Pick<Order, 'companyId' | 'invisible'>,
  userId: string | null,
): LimitedItem {
  const { companyId, invisible: hidden } = order;
  return {
    companyId,
    userId,
    hidden,
    kind: 'order',
    audMinor: audMinorOfDeal(context, order),
    unsettled: true,
    unfunded: true,
  };
}
