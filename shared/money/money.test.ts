import { expect, test } from 'vitest';
import { quotientOf } from './money.js';

test.each([
  [7n, 2n, 4n],
  [5n, 2n, 2n],
  [-7n, 2n, -4n],
  [5n, -2n, -2n],
  [-8n, -3n, 3n],
  [-1n, 3n, 0n],
  [2n, -3n, -1n],
])('%i over %i is %i, to the nearest and a half to the even', (dividend, divisor, quotient) => {
  expect(quotientOf(dividend, divisor)).toBe(quotient);
});
