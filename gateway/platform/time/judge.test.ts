import { expect, test } from 'vitest';
import { judge } from './judge.js';
import { MachineClock } from './machine-clock.js';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const LAST = { wallMs: Date.UTC(2027, 2, 5, 7), uptimeMs: 10 * DAY, bootId: 'one' };

const rebooted = (gapMs) => ({ wallMs: LAST.wallMs + gapMs, uptimeMs: MINUTE, bootId: 'two' });
const sameBoot = (passedMs, errorMs = 0) => ({
  ...LAST,
  wallMs: LAST.wallMs + passedMs + errorMs,
  uptimeMs: LAST.uptimeMs + passedMs,
});

function verdictOn(now, more = {}) {
  const verdict = judge({ now, heartbeat: LAST, databaseAheadMs: null, isDemo: false, ...more });
  return verdict.reason ?? verdict;
}

const running = { anchor: LAST };

test.each([
  ['a restart', 'steady', sameBoot(5000)],
  ['a reboot', 'steady', rebooted(3 * MINUTE)],
  ['a month stopped on a machine that stayed up', 'steady', sameBoot(30 * DAY)],
  ['a night off', 'leapt', rebooted(14 * HOUR)],
  ['Easter off', 'leapt', rebooted(4.6 * DAY)],
  ['a week off', 'longStop', rebooted(7 * DAY)],
  [
    'a week off, which a database on the same machine agrees with',
    'longStop',
    rebooted(7 * DAY),
    { databaseAheadMs: 0 },
  ],
  ['a start two days ahead on a machine that stayed up', 'jumped', sameBoot(5000, 2 * DAY)],
  ['a start two days ahead of the database', 'database', rebooted(2 * DAY), { databaseAheadMs: -2 * DAY }],
  [
    'a start ten minutes ahead of the database',
    'database',
    rebooted(10 * MINUTE),
    { databaseAheadMs: -10 * MINUTE },
  ],
  ['a start a day behind', 'behind', rebooted(-DAY)],
  ['a start that takes a leap back', 'corrected', rebooted(-DAY), { leaptFromMs: LAST.wallMs - 2 * DAY }],
  ['a start from before that leap', 'behind', rebooted(-3 * DAY), { leaptFromMs: LAST.wallMs - 2 * DAY }],
  [
    'a reboot into a time that was doubted',
    'jumped',
    rebooted(2 * DAY),
    { jumpedToMs: LAST.wallMs + 2 * DAY },
  ],
  ['a reboot that corrects it', 'leapt', rebooted(HOUR), { jumpedToMs: LAST.wallMs + 2 * DAY }],
  ['the demo next month', 'leapt', rebooted(35 * DAY), { isDemo: true }],
  ['the demo next year', 'longStop', rebooted(365 * DAY), { isDemo: true }],
  ['a laptop that wakes after a week', 'steady', sameBoot(7 * DAY), running],
  ['a step of 15 minutes', 'steady', sameBoot(2000, 15 * MINUTE), running],
  ['an hour forward', 'jumped', sameBoot(2000, HOUR), running],
  ['an hour back', 'jumped', sameBoot(2000, -HOUR), running],
  [
    'a step away from the database',
    'database',
    sameBoot(2000, 5 * MINUTE),
    { ...running, databaseAheadMs: -5 * MINUTE },
  ],
  [
    "a jump of the database's clock alone",
    'steady',
    sameBoot(2000),
    { ...running, databaseAheadMs: 365 * DAY },
  ],
])('%s: %s', (_, expected, now, more) => {
  expect(verdictOn(now, more)).toBe(expected);
});

test('after a small step back, the time runs at half speed until the machine has caught up', () => {
  let [wallMs, uptimeMs] = [100_000, 0];
  const clock = new MachineClock({ wallMs: () => wallMs, uptimeMs: () => uptimeMs });
  const seconds = [clock.now() / 1000];
  wallMs -= 4000;
  for (let step = 0; step < 6; step++) {
    seconds.push(clock.now() / 1000);
    [wallMs, uptimeMs] = [wallMs + 2000, uptimeMs + 2000];
  }
  // The machine says 100, and then 96, 98, 100, 102, 104 and 106.
  expect(seconds).toEqual([100, 100, 101, 102, 103, 104, 106]);

  wallMs -= 60_000;
  expect(clock.now() / 1000).toBe(48);
});
