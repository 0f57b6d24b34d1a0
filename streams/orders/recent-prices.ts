import { STALE_AFTER_MS, type Price } from '#shared/money/market';
import type { Pair } from '#shared/money/pair';
import { legsOf, priceOrCross } from '../rates/cross.js';
import { isMet, type RestingOrder } from './book.js';

interface Seen {
  readonly price: Price;
  readonly turn: number;
}

const KEPT_MS = 2 * 60_000;

/** The last two minutes of each pair, for an order that began to rest before its watcher heard of it. */
export class RecentPrices {
  private readonly byPair = new Map<Pair, Seen[]>();
  private turns = 0;

  add(price: Price): void {
    const seen = this.byPair.get(price.pair) ?? [];
    seen.push({ price, turn: this.turns++ });
    // Seldom, so that a tick costs next to nothing.
    const isOld = (each: Seen | undefined, ms: number) => each && Math.abs(price.atMs - each.price.atMs) > ms;
    this.byPair.set(
      price.pair,
      isOld(seen[0], 2 * KEPT_MS) ? seen.filter((each) => !isOld(each, KEPT_MS)) : seen,
    );
  }

  /** The first live price that met the order, among those struck after a moment, as `seen` has it. */
  firstMeeting(order: RestingOrder, afterMs: number, seen = (price: Price) => price): Price | undefined {
    const moves = [...new Set([order.pair, ...legsOf(order.pair)])]
      .flatMap((pair) => this.byPair.get(pair)?.filter(({ price }) => price.atMs > afterMs) ?? [])
      .sort((one, other) => one.turn - other.turn);
    for (const { turn, price: moved } of moves) {
      const price = priceOrCross(
        order.pair,
        (pair) => this.byPair.get(pair)?.findLast((each) => each.turn <= turn)?.price,
      );
      if (price && !price.stale && moved.atMs - price.atMs < STALE_AFTER_MS && isMet(order, seen(price)))
        return seen(price);
    }
    return undefined;
  }
}
