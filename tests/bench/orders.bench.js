import { from, Subject } from 'rxjs';
import { triggerOrders } from '#streams/orders/triggers';
import { median } from './support/statistics.js';

const PAIRS = ['AUDUSD', 'NZDUSD', 'EURUSD', 'GBPUSD', 'AUDNZD'];
const TICKS = 20_000;
const ROUNDS = 7;

/** Orders on both sides of a market at 1, the nearest of them 10 pips away. */
function restingOrder(_, index) {
  const side = index % 2 === 0 ? 'sell' : 'buy';
  const away = 0.001 + ((index * 7919) % 10_000) / 100_000;
  const triggerRate = (side === 'sell' ? 1 + away : 1 - away).toFixed(5);
  return { rest: { id: String(index), pair: PAIRS[index % PAIRS.length], side, triggerRate } };
}

/** Returns a function that times a round of ticks through the gateway's own trigger stream. */
function bookOf(size) {
  const ticked$ = new Subject();
  let rate = '1.00000';
  let triggered = 0;
  const market = { priceOf: (pair) => ({ pair, bid: rate, ask: rate, atMs: 0, stale: false }) };
  triggerOrders(from(Array.from({ length: size }, restingOrder)), ticked$, market).subscribe(
    () => triggered++,
  );

  return {
    microsecondsPerTick() {
      const start = performance.now();
      for (let tick = 0; tick < TICKS; tick++) {
        rate = `1.000${10 + (tick % 50)}`;
        ticked$.next(PAIRS[tick % PAIRS.length]);
      }
      return ((performance.now() - start) * 1000) / TICKS;
    },
    requireAllResting() {
      const early = triggered;
      for (rate of ['2', '0.5']) for (const pair of PAIRS) ticked$.next(pair);
      if (early > 0 || triggered !== size)
        throw new Error(`Of ${size} orders, ${triggered - early} were resting`);
    },
  };
}

export async function measure() {
  const books = [bookOf(1000), bookOf(100_000)];
  const rounds = Array.from({ length: ROUNDS }, () => books.map((book) => book.microsecondsPerTick()));
  for (const book of books) book.requireAllResting();
  return [
    {
      name: 'A tick that triggers nothing, with 100,000 resting orders',
      unit: 'µs',
      value: median(rounds.map(([, large]) => large)),
      baseline: { name: 'with 1,000', value: median(rounds.map(([small]) => small)) },
      target: { ratioAtMost: 2 },
    },
  ];
}
