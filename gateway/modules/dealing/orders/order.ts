import { refusals } from '#shared/contract/refusal';
import { removeMargin } from '#shared/money/exchange';
import { orderRefusals, type OrderStatus, type OrderStep } from '#shared/modules/dealing/orders/contract';
import { directionOf, type Deal } from '#shared/money/deal';
import type { Market, Price } from '#shared/money/market';
import { isMet } from '#streams/orders/book';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, type TimelineEntry, type Tracked } from '#gateway/platform/records/lifecycle';
import { hasExpired, type Expiry } from './expiry.js';

/** The terms that an order is to have. */
export interface Amendment {
  readonly amount: string;
  readonly rate: string;
  readonly expiry: Expiry;
  /** The member whose limits bind it. Null when staff amend. */
  readonly userId: string | null;
}

interface TriggerTick {
  readonly bid: string;
  readonly ask: string;
  readonly at: string;
  readonly source?: string;
}

export interface Order extends Tracked<OrderStatus, OrderStep>, Deal {
  /** Each trigger keeps its tick, since putting an order back or amending it clears `triggerTick`. */
  readonly timeline: readonly (TimelineEntry<OrderStep> & { readonly tick?: TriggerTick })[];
  /** The market rate at which the order's rate is met after the margin, unless a dealer has overridden it. */
  readonly triggerRate: string;
  readonly triggerOverridden: boolean;
  readonly marginPercent: string;
  readonly triggerTick: TriggerTick | null;
  readonly expiry: Expiry;
  readonly expiresAt: Date | null;
  readonly priority: number | null;
  /** The bank with which a dealer has left the same order. */
  readonly provider: string | null;
  readonly cancelRequested: boolean;
  /** What the client has asked the desk for. */
  readonly amendment: Amendment | null;
  readonly invisible: boolean;
  readonly internalNote: string | null;
  readonly conversionId: string | null;
  readonly comment: string | null;
  readonly createdById: string;
  readonly createdBy: string;
}

const WORKING = ['open', 'triggered'] as const;
export const UNFINISHED = ['pendingApproval', ...WORKING] as const;

export const {
  can,
  require: requireStep,
  advance,
} = lifecycle<Order>({
  requested: { from: ['pendingApproval'] },
  approved: { from: ['pendingApproval'] },
  rejected: { from: ['pendingApproval'], to: 'rejected' },
  opened: { from: ['pendingApproval'], to: 'open' },
  amended: { from: WORKING, to: 'open' },
  prioritised: { from: UNFINISHED },
  placed: { from: ['open'] },
  unplaced: { from: WORKING },
  triggerChanged: { from: ['open'] },
  triggered: { from: ['open'], to: 'triggered' },
  putBack: { from: ['triggered'], to: 'open' },
  amendRequested: { from: WORKING },
  amendDeclined: { from: WORKING },
  cancelRequested: { from: WORKING },
  cancelDeclined: { from: WORKING },
  cancelled: { from: UNFINISHED, to: 'cancelled' },
  expired: { from: ['pendingApproval', 'open'], to: 'expired' },
  filled: { from: ['triggered'], to: 'filled' },
  noted: { from: [...UNFINISHED, 'filled', 'cancelled', 'rejected', 'expired'] },
});

export const NO_REQUEST = { cancelRequested: false, amendment: null } as const;

export const hasRequest = (order: Order) => order.cancelRequested || order.amendment !== null;

/** The desk may already be covering it, so a client can only ask for a change. */
export const isWithDesk = (order: Order) =>
  order.status === 'triggered' || (order.status === 'open' && order.provider !== null);

export const mustAsk = (order: Order, { actor }: Occasion) => actor.kind === 'client' && isWithDesk(order);

export function requireNoRequest(order: Order): void {
  if (order.cancelRequested) throw orderRefusals.cancelRequestOpen();
  if (order.amendment) throw orderRefusals.amendRequestOpen();
}

function requireThat(holds: unknown, order: Order): void {
  if (!holds) throw refusals.wrongStatus({ reference: order.referenceNo });
}

export function standardTrigger(deal: Deal, marginPercent: string): string {
  return removeMargin({ pair: deal.pair, value: deal.rate }, directionOf(deal), marginPercent).value;
}

/** The order unchanged, unless it was open at the price's time and the price meets it. */
export function trigger(order: Order, price: Price, occasion: Occasion): Order {
  const at = new Date(price.atMs);
  if (!can(order, 'triggered') || hasExpired(order.expiry, at)) return order;
  if (!isMet({ side: directionOf(order), triggerRate: order.triggerRate }, price)) return order;
  const tick = { bid: price.bid, ask: price.ask, at: at.toISOString(), source: price.source };
  const next = advance(order, 'triggered', occasion);
  const timeline = next.timeline.map((entry) =>
    entry === next.timeline.at(-1) ? { ...entry, tick } : entry,
  );
  return { ...next, timeline, triggerTick: tick };
}

/** The price that triggered it, unless that is older than its terms. */
export function crossingOf({ pair, triggerTick, timeline }: Order): Price | undefined {
  const termsAt = timeline.findLast(({ step }) => step === 'amended')?.at;
  if (!triggerTick || (termsAt !== undefined && triggerTick.at < termsAt)) return undefined;
  const { at, ...tick } = triggerTick;
  return { ...tick, pair, atMs: Date.parse(at), stale: false };
}

/** Whether the house can still deal at the order's rate without a loss. */
export function isFillable(order: Order, market: Market): boolean {
  const price = market.priceOf(order.pair);
  return price?.stale === false && isMet({ side: directionOf(order), triggerRate: order.rate }, price);
}

/** A dealer can give up the margin but no more, or one person could fill an order at any rate they liked. */
export function overrideTrigger(order: Order, override: string | null, occasion: Occasion): Order {
  const triggerRate = override ?? standardTrigger(order, order.marginPercent);
  const coversRate = isMet(
    { side: directionOf(order), triggerRate: order.rate },
    { bid: triggerRate, ask: triggerRate },
  );
  if (override !== null && !coversRate) throw orderRefusals.triggerOffMarket({ rate: order.rate });
  const changed = advance(order, 'triggerChanged', occasion, `${order.triggerRate} → ${triggerRate}`);
  return { ...changed, triggerRate, triggerOverridden: override !== null };
}

export function place(order: Order, provider: string | undefined, occasion: Occasion): Order {
  requireThat(order.provider === null, order);
  requireNoRequest(order);
  return { ...advance(order, 'placed', occasion), provider: provider ?? null };
}

export function unplace(order: Order, occasion: Occasion): Order {
  requireThat(order.provider, order);
  requireNoRequest(order);
  return { ...advance(order, 'unplaced', occasion), provider: null };
}

/** A request to cancel takes the place of one to amend. */
export function cancel(order: Order, occasion: Occasion, reason?: string): Order {
  if (!mustAsk(order, occasion)) return { ...advance(order, 'cancelled', occasion, reason), ...NO_REQUEST };
  requireThat(!order.cancelRequested, order);
  return { ...advance(order, 'cancelRequested', occasion, reason), ...NO_REQUEST, cancelRequested: true };
}

export function decline(
  order: Order,
  step: 'cancelDeclined' | 'amendDeclined',
  occasion: Occasion,
  reason?: string,
): Order {
  requireThat(step === 'cancelDeclined' ? order.cancelRequested : order.amendment, order);
  return { ...advance(order, step, occasion, reason), ...NO_REQUEST };
}

export function putBack(order: Order, occasion: Occasion): Order {
  requireNoRequest(order);
  return { ...advance(order, 'putBack', occasion), triggerTick: null };
}

export function fill(order: Order, occasion: Occasion): Order {
  requireNoRequest(order);
  return advance(order, 'filled', occasion);
}
