import { refusals } from '#shared/contract/refusal';
import { orderRefusals, type OrderStatus, type OrderStep } from '#shared/orders/contract';
import { directionOf, type Deal } from '#shared/pricing/deal';
import type { Market, Price } from '#shared/pricing/market';
import { isMet } from '#streams/orders/book';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';

export interface Order extends Tracked<OrderStatus, OrderStep>, Deal {
  /** The market rate at which the order's rate is met after the margin. */
  readonly triggerRate: string;
  readonly marginPercent: string;
  readonly triggerTick: { readonly bid: string; readonly ask: string; readonly at: string } | null;
  readonly cancelRequested: boolean;
  readonly conversionId: string | null;
  readonly comment: string | null;
  readonly createdById: string;
  readonly createdBy: string;
}

export const { can, advance } = lifecycle<Order>({
  requested: { from: ['pendingApproval'] },
  approved: { from: ['pendingApproval'] },
  rejected: { from: ['pendingApproval'], to: 'rejected' },
  opened: { from: ['pendingApproval'], to: 'open' },
  triggered: { from: ['open'], to: 'triggered' },
  putBack: { from: ['triggered'], to: 'open' },
  cancelRequested: { from: ['triggered'] },
  cancelDeclined: { from: ['triggered'] },
  cancelled: { from: ['pendingApproval', 'open', 'triggered'], to: 'cancelled' },
  filled: { from: ['triggered'], to: 'filled' },
});

/** The order unchanged, unless it is open and the price meets it. */
export function trigger(order: Order, price: Price, occasion: Occasion): Order {
  if (!can(order, 'triggered') || !isMet({ side: directionOf(order), triggerRate: order.triggerRate }, price))
    return order;
  const triggerTick = { bid: price.bid, ask: price.ask, at: new Date(price.atMs).toISOString() };
  return { ...advance(order, 'triggered', occasion), triggerTick };
}

/** Whether the house can still deal at the order's rate without a loss. */
export function isFillable(order: Order, market: Market): boolean {
  const price = market.priceOf(order.pair);
  return price?.stale === false && isMet({ side: directionOf(order), triggerRate: order.rate }, price);
}

/** The desk may already be covering a triggered order, so a client can then only ask. */
export function cancel(order: Order, occasion: Occasion, reason?: string): Order {
  if (occasion.actor.kind !== 'client' || order.status !== 'triggered') {
    return { ...advance(order, 'cancelled', occasion, reason), cancelRequested: false };
  }
  if (order.cancelRequested) throw refusals.wrongStatus({ reference: order.referenceNo });
  return { ...advance(order, 'cancelRequested', occasion, reason), cancelRequested: true };
}

export function declineCancel(order: Order, occasion: Occasion): Order {
  if (!order.cancelRequested) throw refusals.wrongStatus({ reference: order.referenceNo });
  return { ...advance(order, 'cancelDeclined', occasion), cancelRequested: false };
}

export function putBack(order: Order, occasion: Occasion): Order {
  if (order.cancelRequested) throw orderRefusals.cancelRequestOpen();
  return { ...advance(order, 'putBack', occasion), triggerTick: null };
}

export function fill(order: Order, occasion: Occasion): Order {
  if (order.cancelRequested) throw orderRefusals.cancelRequestOpen();
  return advance(order, 'filled', occasion);
}
