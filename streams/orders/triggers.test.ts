import { map, tap } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, test } from 'vitest';
import { priceOrCross } from '../rates/cross';
import { pipsAway } from './book';
import { triggerOrders } from './triggers';

const price = (pair, bid, ask, stale = false) => ({ pair, bid, ask, atMs: 0, stale });
const rest = (id, side, triggerRate, pair = 'AUDUSD') => ({ rest: { id, pair, side, triggerRate } });

function expectTriggers([changes, changeValues], [ticks, tickValues], expected) {
  const latest = new Map();
  const market = { priceOf: (pair) => priceOrCross(pair, (direct) => latest.get(direct)) };
  new TestScheduler((actual, wanted) => expect(actual).toEqual(wanted)).run(({ hot, expectObservable }) => {
    const ticked$ = hot(ticks, tickValues).pipe(
      tap((tick) => latest.set(tick.pair, tick)),
      map((tick) => tick.pair),
    );
    expectObservable(
      triggerOrders(hot(changes, changeValues), ticked$, market).pipe(map(({ order }) => order.id)),
    ).toBe(expected);
  });
}

test('a seller triggers on the bid and a buyer on the ask, each once', () => {
  const ticks = {
    a: price('AUDUSD', '0.65999', '0.66010'),
    b: price('AUDUSD', '0.66000', '0.66010'),
    c: price('AUDUSD', '0.63990', '0.64001'),
    d: price('AUDUSD', '0.63990', '0.64000'),
  };
  expectTriggers(
    ['sb', { s: rest('s', 'sell', '0.66000'), b: rest('b', 'buy', '0.64000') }],
    ['--abbcdd', ticks],
    '---s--b',
  );
});

test('a gap triggers every order that it passes, nearest first and then oldest first', () => {
  const changes = {
    x: rest('x', 'sell', '0.67'),
    y: rest('y', 'sell', '0.66'),
    z: rest('z', 'sell', '0.66'),
    w: rest('w', 'sell', '0.70'),
  };
  expectTriggers(['xyzw', changes], ['----g', { g: price('AUDUSD', '0.68', '0.681') }], '----(yzx)');
});

test('a stale price triggers nothing', () => {
  expectTriggers(
    ['x', { x: rest('x', 'sell', '0.66') }],
    ['-sl', { s: price('AUDUSD', '0.67', '0.671', true), l: price('AUDUSD', '0.67', '0.671') }],
    '--x',
  );
});

test('a removed order never triggers, and a moved one only at its new level', () => {
  const changes = {
    x: rest('x', 'sell', '0.66'),
    y: rest('y', 'sell', '0.66'),
    r: { remove: 'x' },
    m: rest('y', 'sell', '0.68'),
  };
  expectTriggers(
    ['xyrm', changes],
    ['----ab', { a: price('AUDUSD', '0.67', '0.671'), b: price('AUDUSD', '0.68', '0.681') }],
    '-----y',
  );
});

test("an order on a cross triggers on either leg's tick", () => {
  const ticks = {
    a: price('AUDUSD', '0.65', '0.65'),
    j: price('USDJPY', '150', '150'),
    k: price('USDJPY', '154', '154'),
  };
  expectTriggers(['x', { x: rest('x', 'sell', '100', 'AUDJPY') }], ['-ajk', ticks], '---x');
});

test('distance is in pips, and negative once the market is through', () => {
  expect(pipsAway({ side: 'sell', triggerRate: '0.65255' }, price('AUDUSD', '0.65000', '0.65010'))).toBe(
    25.5,
  );
  expect(pipsAway({ side: 'buy', triggerRate: '150.100' }, price('USDJPY', '150.000', '150.010'))).toBe(-9);
});
