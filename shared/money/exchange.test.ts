import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAmountEntry } from './entry';
import { addMargin, exchange, removeMargin } from './exchange';
import { amountOf, Decimal, fitsCurrency, groupDigits, money, parseMoney } from './money';
import { pairOf, rateDecimals } from './pair';

const seeded = { seed: 20260616, numRuns: 500 };
const rates = fc.integer({ min: 1000, max: 999_999 }).map((units) => Decimal(units).div(100_000).toFixed(5));
const margins = fc
  .integer({ min: 0, max: 2000 })
  .map((basisPoints) => Decimal(basisPoints).div(100).toFixed());

test('what the client receives is rounded down', () => {
  expect(exchange(parseMoney('1234.56', 'AUD'), 'sell', { pair: 'AUDJPY', value: '97.123' }).buy).toEqual(
    money('JPY', 119_904n),
  );
});

test('what the client pays is rounded up', () => {
  expect(amountOf(exchange(parseMoney('1000', 'USD'), 'buy', { pair: 'GBPUSD', value: '1.4079' }).sell)).toBe(
    '710.28',
  );
});

test('a round trip never profits the client, even with no margin', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 1n, max: 10n ** 12n }), rates, (minor, value) => {
      const rate = { pair: 'AUDUSD', value };
      const dollars = exchange(money('AUD', minor), 'sell', rate).buy;
      expect(exchange(dollars, 'sell', rate).buy.minor).toBeLessThanOrEqual(minor);
      expect(
        exchange(exchange(money('AUD', minor), 'buy', rate).sell, 'buy', rate).sell.minor,
      ).toBeGreaterThanOrEqual(minor);
    }),
    seeded,
  );
});

test('a margin moves each side against the client', () => {
  const cost = { pair: 'AUDUSD', value: '0.65003' };
  expect([addMargin(cost, 'sell', '0.5').value, addMargin(cost, 'buy', '0.5').value]).toEqual([
    '0.64677',
    '0.65329',
  ]);
});

test("the market at an order's trigger rate gives the client at least the order's rate", () => {
  fc.assert(
    fc.property(rates, margins, fc.constantFrom('buy', 'sell'), (value, margin, side) => {
      const given = Decimal(
        addMargin(removeMargin({ pair: 'AUDUSD', value }, side, margin), side, margin).value,
      );
      expect(side === 'sell' ? given.gte(value) : given.lte(value)).toBe(true);
    }),
    seeded,
  );
});

test.each([
  ['10000', 'JPY', 10_000n, '10000'],
  ['1.234', 'KWD', 1234n, '1.234'],
  ['0.5', 'IDR', 50n, '0.50'],
  ['-0.07', 'AUD', -7n, '-0.07'],
  ['999999999999.99', 'AUD', 99_999_999_999_999n, '999999999999.99'],
])('%s %s is exact in minor units and back', (amount, currency, minor, written) => {
  expect(parseMoney(amount, currency).minor).toBe(minor);
  expect(amountOf(money(currency, minor))).toBe(written);
});

test('an amount finer than its currency is never rounded silently', () => {
  expect([fitsCurrency('5.00', 'JPY'), fitsCurrency('5.10', 'JPY'), fitsCurrency('1.005', 'AUD')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(() => parseMoney('1.005', 'AUD')).toThrow('too many decimals');
});

test('only the whole part is grouped', () => {
  expect(groupDigits('-1234567.12345')).toBe('-1,234,567.12345');
});

test.each([
  ['USD', 'AUD', 'AUDUSD'],
  ['AUD', 'EUR', 'EURAUD'],
  ['JPY', 'SGD', 'SGDJPY'],
  ['SGD', 'CHF', 'CHFSGD'],
  ['SGD', 'CNY', 'CNYSGD'],
])('%s with %s is %s either way round', (one, other, pair) =>
  expect([pairOf(one, other), pairOf(other, one)]).toEqual([pair, pair]),
);

test('a rate too small for five decimals gets more', () => {
  expect(['AUDUSD', 'AUDJPY', 'IDRSGD'].map(rateDecimals)).toEqual([5, 3, 9]);
});

test.each([
  ['250k', '250000'],
  ['1.5m', '1500000'],
  ['1,250.50', '1250.5'],
  [' .5 ', '0.5'],
  ['１２００', '1200'],
  ['12.', '12'],
])('the entry "%s" reads as %s', (typed, amount) => expect(readAmountEntry(typed)).toBe(amount));

test.each(['1,25', '1.234,56', '0,500', 'abc', '-5'])(
  'the doubtful entry "%s" is left for validation to refuse',
  (typed) => {
    expect(readAmountEntry(typed)).toBe(typed);
  },
);
