import { expect, test } from 'vitest';
import { hasTriesLeft, RETRY_WAITS, waitMsAfter } from './retry.js';

const secondsOf = (waits, count) => Array.from({ length: count }, (_, at) => waitMsAfter(waits, at) / 1000);

test('an outage is tried again after twice as long each time, and then every quarter of an hour', () => {
  expect(secondsOf(RETRY_WAITS.outage, 8)).toEqual([30, 60, 120, 240, 480, 900, 900, 900]);
});

test('a job is tried seven times', () => {
  expect(secondsOf(RETRY_WAITS.job, 6)).toEqual([2, 4, 8, 16, 32, 64]);
  expect([5, 6].map((failures) => hasTriesLeft(RETRY_WAITS.job, failures))).toEqual([true, false]);
});
