import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMoney } from '#shared/money/money';
import { rateThatLoses, shocked, spotLegsOf, worthOf } from './holdings.js';

const marketAt = (mids) => ({
  priceOf: (pair) => mids[pair] && { pair, bid: mids[pair], ask: mids[pair], atMs: 0, stale: false },
});
const resultOf = (holdings, market) =>
  Number(worthOf(holdings.flatMap(spotLegsOf), market, 'AUD').minor) / 100;

test('a forward is valued at the forward rate', () => {
  const forward = {
    currencyPair: 'AUDUSD',
    baseAmount: '100000.00',
    counterAmount: '-65650.00',
    forwardFactor: '1.01',
  };
  expect(resultOf([forward], marketAt({ AUDUSD: '0.65' }))).toBe(0);
});

test('a shock moves every pair of its currency, and no other', () => {
  const market = shocked(marketAt({ AUDUSD: '0.65', EURAUD: '1.65', EURUSD: '1.1' }), { AUD: '10' });
  expect(['AUDUSD', 'EURAUD', 'EURUSD'].map((pair) => Number(market.priceOf(pair).bid))).toEqual([
    0.715, 1.5, 1.1,
  ]);
});

test('no rate can lose more than a long position is worth', () => {
  const long = { currencyPair: 'AUDUSD', baseAmount: '-1000.00', counterAmount: '650.00' };
  expect(
    rateThatLoses(parseMoney('1000', 'AUD'), 'AUDUSD', spotLegsOf(long), marketAt({ AUDUSD: '0.65' })),
  ).toBeNull();
});

test('at the rate that loses a cushion, that much is lost, on either side of either kind of pair', () => {
  const pairs = fc.constantFrom(['AUDUSD', 0.65], ['EURAUD', 1.65]);
  fc.assert(
    fc.property(
      pairs,
      fc.constantFrom(1, -1),
      fc.integer({ min: 0, max: 20_000 }),
      ([pair, mid], sign, cushion) => {
        const holdings = [
          {
            currencyPair: pair,
            baseAmount: String(sign * 100_000),
            counterAmount: (-sign * 100_000 * mid).toFixed(2),
          },
        ];
        const rate = rateThatLoses(
          parseMoney(String(cushion), 'AUD'),
          pair,
          holdings.flatMap(spotLegsOf),
          marketAt({ [pair]: String(mid) }),
        );
        expect(resultOf(holdings, marketAt({ [pair]: rate }))).toBeCloseTo(-cushion, -0.5);
      },
    ),
    { seed: 7 },
  );
});
