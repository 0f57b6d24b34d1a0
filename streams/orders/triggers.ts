import { defer, ignoreElements, merge, mergeMap, tap, type Observable } from 'rxjs';
import type { Pair } from '#shared/money/pair';
import type { Market, Price } from '#shared/money/market';
import { legsOf } from '../rates/cross.js';
import { OrderBook, type RestingOrder } from './book.js';

export type BookChange<Order> = { readonly rest: Order } | { readonly remove: string };

export interface Trigger<Order> {
  readonly order: Order;
  readonly price: Price;
}

/**
 * Emits each order once, with the live price that met it. `ticked$` names the pair that has just ticked, which
 * also moves every cross that has it as a leg.
 */
export function triggerOrders<Order extends RestingOrder>(
  changes$: Observable<BookChange<Order>>,
  ticked$: Observable<Pair>,
  market: Market,
): Observable<Trigger<Order>> {
  return defer(() => {
    const book = new OrderBook<Order>();
    const movedBy = new Map<Pair, Set<Pair>>();

    function apply(change: BookChange<Order>): void {
      if ('remove' in change) return book.remove(change.remove);
      const { pair } = change.rest;
      book.rest(change.rest);
      for (const source of [pair, ...legsOf(pair)])
        movedBy.set(source, (movedBy.get(source) ?? new Set<Pair>()).add(pair));
    }

    function triggersIn(pair: Pair): Trigger<Order>[] {
      const price = market.priceOf(pair);
      return price && !price.stale ? book.takeMet(price).map((order) => ({ order, price })) : [];
    }

    return merge(
      changes$.pipe(tap(apply), ignoreElements()),
      ticked$.pipe(mergeMap((pair) => [...(movedBy.get(pair) ?? [])].flatMap(triggersIn))),
    );
  });
}
