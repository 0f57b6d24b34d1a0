import {
  defer,
  distinctUntilChanged,
  filter,
  groupBy,
  map,
  merge,
  mergeMap,
  tap,
  type Observable,
} from 'rxjs';
import type { Tick } from '#shared/money/market';
import { isSane, tickVetter } from './vet.js';

/** A source's price competes for this long after it was made. A silent source's price must not win by being old. */
const COMPETES_FOR_MS = 3000;

/** Quotes are in order of preference. When one's bid is above another's ask, the first is believed. */
function bestAmong(first: Tick, others: readonly Tick[]): Tick {
  const better = (side: 'bid' | 'ask', sign: number) =>
    others.reduce((best, each) => {
      const gain = sign * (Number(each[side]) - Number(best[side]));
      return gain > 0 || (gain === 0 && each.atMs > best.atMs) ? each : best;
    }, first);
  const [bidder, asker] = [better('bid', 1), better('ask', -1)];
  const best = { pair: first.pair, bid: bidder.bid, ask: asker.ask, atMs: Math.min(bidder.atMs, asker.atMs) };
  return isSane(best) ? best : first;
}

/**
 * The best fresh bid and ask of each pair, so a source that falls silent is left behind. A source whose price has
 * jumped sits out until it confirms it. If no other is fresh, the jump is passed on, for the market to go stale on.
 * A price dated after `latestPossibleMs` came before the clock was put back, and is forgotten.
 */
export function bestOf(
  sources: readonly Observable<Tick>[],
  latestPossibleMs: () => number,
): Observable<Tick> {
  return defer(() => {
    const books = sources.map((ticks$) => ({ ticks$, vet: tickVetter(), latest: new Map<string, Tick>() }));

    function take({ vet, latest }: (typeof books)[number], tick: Tick): Tick {
      if (vet(tick).stale) latest.delete(tick.pair);
      else latest.set(tick.pair, tick);
      const quotes = books.flatMap((book) => book.latest.get(tick.pair) ?? []);
      const newestMs = Math.max(tick.atMs, ...quotes.map((quote) => quote.atMs));
      const [first, ...others] = quotes.filter((quote) => newestMs - quote.atMs < COMPETES_FOR_MS);
      return first ? bestAmong(first, others) : tick;
    }

    function forgetFuture({ pair }: Tick): void {
      const limitMs = latestPossibleMs();
      for (const { latest } of books) if ((latest.get(pair)?.atMs ?? 0) > limitMs) latest.delete(pair);
    }

    const taken = books.map((book) =>
      book.ticks$.pipe(
        tap(forgetFuture),
        filter((tick) => isSane(tick) && tick.atMs >= (book.latest.get(tick.pair)?.atMs ?? -Infinity)),
        map((tick) => ({ tick, best: take(book, tick) })),
      ),
    );
    return merge(...taken).pipe(
      groupBy(({ tick }) => tick.pair),
      // Another source's tick must not repeat a price, or it would seem to confirm a jump.
      mergeMap((pair$) =>
        pair$.pipe(
          distinctUntilChanged((last, next) => isSame(last.best, next.best) && !isSame(next.best, next.tick)),
        ),
      ),
      map(({ best }) => best),
    );
  });
}

function isSame(one: Tick, other: Tick): boolean {
  return one.bid === other.bid && one.ask === other.ask && one.atMs === other.atMs;
}
