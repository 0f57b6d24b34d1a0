import { expect, test } from 'vitest';
import { RecentPrices } from './recent-prices';

function after(ticks) {
  const recent = new RecentPrices();
  for (const [pair, rate, atMs] of ticks) recent.add({ pair, bid: rate, ask: rate, atMs, stale: false });
  return recent;
}
const selling = (pair, triggerRate) => ({ id: 'order', pair, side: 'sell' as const, triggerRate });

test('gives the first price that met an order, and none from before it rested', () => {
  const recent = after([
    ['AUDUSD', '0.67000', 1000],
    ['AUDUSD', '0.65000', 2000],
    ['AUDUSD', '0.66100', 3000],
    ['AUDUSD', '0.66200', 4000],
    ['AUDUSD', '0.65000', 5000],
  ]);
  expect(recent.firstMeeting(selling('AUDUSD', '0.66'), 1000)).toMatchObject({ bid: '0.66100', atMs: 3000 });
  expect(recent.firstMeeting(selling('AUDUSD', '0.66'), 4000)).toBeUndefined();
});

test('prices a cross from its legs as they stood together, and not from a stale one', () => {
  // 0.66 × 150 = 99, then 0.65 × 150 = 97.5, then 0.65 × 154 = 100.1. The best of each leg would be 101.64.
  const recent = after([
    ['USDJPY', '150.000', 1000],
    ['AUDUSD', '0.66000', 2000],
    ['AUDUSD', '0.65000', 3000],
    ['USDJPY', '154.000', 4000],
    ['AUDUSD', '0.70000', 100_000],
  ]);
  expect(Number(recent.firstMeeting(selling('AUDJPY', '100'), 1500)?.bid)).toBe(100.1);
  expect(recent.firstMeeting(selling('AUDJPY', '101'), 1500)).toBeUndefined();
});
