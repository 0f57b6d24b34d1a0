import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { callerFor } from './support/caller.js';
import { post, quote, signIn } from './support/dealing.js';
import { FULL, TENTH, withLargeBook } from './support/large-book.js';
import { withProcessorTime } from './support/processor-time.js';
import { withLongestGap } from './support/rate-gaps.js';
import { median } from './support/statistics.js';
import { connect, withSubject } from './support/subject.js';

/** Each connection plans a statement anew five times before it keeps a plan. */
const WARM_UPS = 30;
const RUNS = 15;
const [IDLE_WARM_UP_MS, IDLE_MS] = [10_000, 30_000];
/** The full book has this many times the open deals of the tenth. */
const OPEN_BOOK_TIMES = FULL / TENTH;

const TODAY = new Date().toISOString().slice(0, 10);
const CALLS = [
  ['GET', 'trade/margin/positions'],
  ['POST', 'trade/risk/whatif', { shocks: [{ currencyCode: 'AUD', percent: '20' }] }],
  ['GET', 'trade/positions'],
  ['GET', `trade/positions/dates?limit=10000&from=${TODAY}`],
  ['GET', 'trade/positions/factors'],
  ['GET', 'report/cashladder?limit=10000'],
  ['GET', 'report/safeguarding'],
];

const withGateway = (percent, work) =>
  withLargeBook(percent, (databaseUrl) =>
    withSubject('./open-book-subject.js', [databaseUrl], async (ask) => {
      const url = await ask('url');
      const { token } = await signIn(url, 'admin');
      const socket = await connect(url, { token });
      for (const event of ['frame', 'rates']) socket.on(event, (_, acknowledge) => acknowledge?.());
      const gatewayMs = () => ask('cpuMs');
      return withProcessorTime(databaseUrl, gatewayMs, (cpuMsOf) =>
        work({ ask, url, socket, cpuMsOf }),
      ).finally(() => socket.disconnect());
    }),
  );

/** Resolves with the function that ends it, once its first frame has come. */
async function follow(socket, feed, filter, event = 'frame') {
  const [reply] = await Promise.all([
    socket
      .emitWithAck('subscribe', { feed, filter })
      .then((answer) => answer.ok || Promise.reject(new Error(answer.detail))),
    once(socket, event),
  ]);
  return reply && (() => socket.emitWithAck('unsubscribe', { feed }));
}

/** `prepare` is not counted, and gives the task. */
async function medianCpuMs({ cpuMsOf }, prepare) {
  const times = [];
  while (times.length < WARM_UPS + RUNS) times.push(await cpuMsOf(await prepare()));
  return median(times.slice(WARM_UPS));
}

async function bookingMs(gateway) {
  const { ask, url, socket } = gateway;
  const client = await signIn(url, 'typical');
  const ends = [
    await follow(socket, 'positions'),
    await follow(socket, 'datedPositions', { from: TODAY, limit: 10_000 }),
    await follow(socket, 'cashLadder', { limit: 10_000 }),
    await follow(socket, 'safeguarding'),
    await follow(socket, 'safeguardedAccounts'),
  ];
  const ms = await medianCpuMs(gateway, async () => {
    const quoteId = await quote(client);
    return async () => {
      await post(client, 'trade/conversions', { quoteId, settlementType: 'eWallet' });
      await ask('settle');
      await ask('runSchedule', 'count awaited cash');
    };
  });
  for (const end of ends) await end();
  return ms;
}

async function costsOf(gateway) {
  const { ask, socket } = gateway;
  return {
    booking: await bookingMs(gateway),
    review: await medianCpuMs(gateway, () =>
      ask('tick').then(() => () => ask('runSchedule', 'review margin')),
    ),
    screen: await medianCpuMs(gateway, () => () => follow(socket, 'clientMargin').then((end) => end())),
  };
}

async function idlePercent({ ask, cpuMsOf }) {
  await ask('startWorkers');
  await pause(IDLE_WARM_UP_MS);
  return (100 * (await cpuMsOf(() => pause(IDLE_MS)))) / IDLE_MS;
}

async function gapsOf({ ask, url, socket }) {
  const call = await callerFor(url, 'admin');
  await ask('tickFast');
  await follow(socket, 'rates', { pairs: ['AUDUSD'] }, 'rates');
  const idle = await withLongestGap(socket, () => pause(3000));
  const busy = await withLongestGap(socket, async () => {
    for (const request of CALLS) await (await call(...request)).arrayBuffer();
    await follow(socket, 'clientMargin').then((end) => end());
  });
  return { idleMs: idle.gapMs, busyMs: busy.gapMs };
}

export async function measure() {
  const tenth = await withGateway(TENTH, costsOf);
  // Each is idle from its start, so that neither has had more time to warm up.
  const emptyIdle = await withGateway(0, idlePercent);
  const fullIdle = await withGateway(FULL, idlePercent);
  const [full, gaps] = await withGateway(FULL, async (gateway) => [
    await costsOf(gateway),
    await gapsOf(gateway),
  ]);

  const cost = (name, key, ratioAtMost) => ({
    name,
    unit: 'ms of CPU',
    value: full[key],
    baseline: { name: 'a tenth of the book', value: tenth[key] },
    target: { ratioAtMost },
  });
  return [
    cost('One booking with the position, ladder and safeguarding feeds open', 'booking', 1.5),
    cost('A margin review after a tick', 'review', OPEN_BOOK_TIMES),
    cost('Filling the Client margin screen', 'screen', OPEN_BOOK_TIMES),
    {
      name: 'An idle gateway on the full book',
      unit: '% of a core',
      value: fullIdle,
      baseline: { name: "the demo's book alone", value: emptyIdle },
      target: { ratioAtMost: 1.5 },
    },
    {
      name: 'Longest gap in rates during calls on risk, margin and cash',
      unit: 'ms',
      value: gaps.busyMs,
      baseline: { name: 'an idle gateway', value: gaps.idleMs },
      target: { ratioAtMost: 3 },
    },
  ];
}
