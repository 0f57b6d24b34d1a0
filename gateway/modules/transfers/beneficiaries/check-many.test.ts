import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ManyPayeeChecks } from './check-many.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const payees = (count) =>
  Array.from({ length: count }, (_, index) => ({ name: 'Acme', accountNumber: `${index}` }));

async function answersOf(checks, asked, tenantId = 'harbour') {
  const answers = checks.of(tenantId, asked);
  await vi.runAllTimersAsync();
  return answers;
}

test('a slow bank is asked about each payee once, over as many calls as it takes', async () => {
  const check = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 1000, { result: 'match' })));
  const checks = new ManyPayeeChecks({ check });
  // Sixteen a second, for about eight seconds.
  const { size } = await answersOf(checks, payees(200));
  expect([size >= 100, size <= 144]).toEqual([true, true]);
  expect((await answersOf(checks, [...payees(200), ...payees(200)])).size).toBe(200);
  expect(check).toHaveBeenCalledTimes(200);
  await answersOf(checks, payees(1), 'kauri');
  expect(check).toHaveBeenCalledTimes(201);
});

test('a bank that never answers is an error, and holds nobody up', async () => {
  const checks = new ManyPayeeChecks({ check: () => new Promise(() => undefined) });
  expect([...(await answersOf(checks, payees(1))).values()]).toMatchObject([{ payeeCheck: 'error' }]);
});
