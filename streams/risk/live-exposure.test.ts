import { map } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, test } from 'vitest';
import { liveExposure } from './exposure';

const long = {
  id: 'AUDUSD',
  currencyPair: 'AUDUSD',
  baseAmount: '100000.00',
  counterAmount: '-65000.00',
  baseSpread: '0.00',
  counterSpread: '330.00',
  deals: 1,
};
const at = (mid) => ({
  priceOf: (pair) => (mid ? { pair, bid: mid, ask: mid, atMs: 0, stale: false } : undefined),
});

test('profit follows the market and the position, and is unknown without a price', () => {
  new TestScheduler((actual, expected) => expect(actual).toEqual(expected)).run(
    ({ cold, expectObservable }) => {
      const inputs$ = cold('nabf', {
        n: [[long], at()],
        a: [[long], at('0.65')],
        b: [[long], at('0.66')],
        f: [[], at('0.66')],
      });
      const profits$ = inputs$.pipe(
        liveExposure('AUD'),
        map(({ tradingProfit, salesProfit, totalProfit }) => [tradingProfit, salesProfit, totalProfit]),
      );
      expectObservable(profits$).toBe('nabf', {
        n: [null, null, null],
        a: ['0.00', '507.69', '507.69'],
        b: ['1515.15', '500.00', '2015.15'],
        f: ['0.00', '0.00', '0.00'],
      });
    },
  );
});
