import { expect, test } from 'vitest';
import { factorRange, forwardFactor, percentAt } from './forward';

const flat = (percent) => ({ '1M': percent, '3M': percent, '6M': percent, '1Y': percent, '2Y': percent });

test('each currency earns interest on its own day count', () => {
  expect(
    forwardFactor({ pair: 'AUDUSD', base: flat('4'), counter: flat('5') }, 90)
      .times('0.65')
      .toFixed(6),
  ).toBe('0.651697');
});

test('a curve is straight between its points and flat beyond them', () => {
  const curve = { ...flat('1'), '1Y': '2', '2Y': '4' };
  expect([1, 365, 438, 2000].map((days) => percentAt(curve, days).toFixed())).toEqual(['1', '2', '2.4', '4']);
});

test("a window's worst day can be inside it", () => {
  const curves = { pair: 'AUDUSD', base: { ...flat('4'), '3M': '9' }, counter: flat('4') };
  expect(factorRange(curves, 30, 182).low.lte(forwardFactor(curves, 91))).toBe(true);
  expect(factorRange(curves, 30, 182).high).toEqual(forwardFactor(curves, 182));
});
