import type { Side } from '#shared/money/exchange';
import { Decimal } from '#shared/money/money';
import { pipsPerUnit, type Pair } from '#shared/money/pair';
import type { Tick } from '#shared/money/market';

export interface RestingOrder {
  readonly id: string;
  readonly pair: Pair;
  readonly side: Side;
  readonly triggerRate: string;
}

type Level = Pick<RestingOrder, 'side' | 'triggerRate'>;
type TwoWay = Pick<Tick, 'bid' | 'ask'>;

/** How far the market must still move. A seller of the base waits for the bid to rise, a buyer for the ask to fall. */
function gap({ side, triggerRate }: Level, price: TwoWay): Decimal {
  return side === 'sell' ? Decimal(triggerRate).minus(price.bid) : Decimal(price.ask).minus(triggerRate);
}

export function isMet(order: Level, price: TwoWay): boolean {
  return gap(order, price).lte(0);
}

/** Negative once the market is through the level. */
export function pipsAway(order: Level, price: TwoWay & Pick<Tick, 'pair'>): number {
  return gap(order, price).times(pipsPerUnit(price.pair)).toNumber();
}

interface Entry<Order> {
  readonly order: Order;
  /** Rates have at most 15 digits, so floats order them exactly. Higher is nearer to triggering. */
  readonly nearness: number;
}

const nearnessOf = ({ side, triggerRate }: Level) => (side === 'sell' ? -1 : 1) * Number(triggerRate);

/** Resting orders, sorted so that a tick which triggers nothing looks at one order on each side. */
export class OrderBook<Order extends RestingOrder> {
  private readonly entries = new Map<string, Entry<Order>>();
  private readonly sides = new Map<Pair, Record<Side, Entry<Order>[]>>();

  get pairs(): Iterable<Pair> {
    return this.sides.keys();
  }

  rest(order: Order): void {
    this.remove(order.id);
    const entry = { order, nearness: nearnessOf(order) };
    const queue = this.queueOf(order);
    queue.splice(firstAtOrAbove(queue, entry.nearness), 0, entry);
    this.entries.set(order.id, entry);
  }

  remove(id: string): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    const queue = this.queueOf(entry.order);
    queue.splice(queue.indexOf(entry, firstAtOrAbove(queue, entry.nearness)), 1);
    this.entries.delete(id);
  }

  /** Removes and returns the orders that the price meets: nearest first, then oldest first. */
  takeMet(price: Tick): Order[] {
    const met: Order[] = [];
    for (const queue of Object.values(this.sides.get(price.pair) ?? {})) {
      for (let entry = queue.at(-1); entry && isMet(entry.order, price); entry = queue.at(-1)) {
        queue.pop();
        this.entries.delete(entry.order.id);
        met.push(entry.order);
      }
    }
    return met;
  }

  private queueOf({ pair, side }: Order): Entry<Order>[] {
    const sides = this.sides.get(pair) ?? { buy: [], sell: [] };
    this.sides.set(pair, sides);
    return sides[side];
  }
}

function firstAtOrAbove(queue: readonly Entry<unknown>[], nearness: number): number {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((queue[middle]?.nearness ?? Infinity) < nearness) low = middle + 1;
    else high = middle;
  }
  return low;
}
