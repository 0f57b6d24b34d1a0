import { setTimeout as wait } from 'node:timers/promises';
import { withDatabase } from './support/database.js';
import { book, clientNames, quote, signIn } from './support/dealing.js';
import { connect, withSubject } from './support/subject.js';

const CLIENTS = clientNames(10);
const VISITORS = 50;
const MINUTE_MS = 60_000;
const [BASELINE_MINUTE, LAST_MINUTE] = [2, 10];
const BOOK_EVERY_MS = 200;
const FEEDS = ['conversions', 'balances', 'payments', 'orders'];
const PAIRS = ['AUDUSD', 'EURUSD', 'GBPUSD', 'USDJPY', 'NZDUSD'];

/** Stays for one to nine seconds. Windows differ, so that views come and go too, and one in four just drops the line. */
async function visit({ url, token }, turn) {
  const socket = await connect(url, { token });
  for (const event of ['frame', 'rates']) socket.on(event, (_, acknowledge) => acknowledge?.());
  const requests = [
    { feed: 'rates', filter: { pairs: PAIRS.slice(turn % PAIRS.length) } },
    ...FEEDS.map((feed) => ({ feed, filter: { limit: 20 + (turn % 13) } })),
  ];
  for (const request of requests) {
    const reply = await socket.emitWithAck('subscribe', request);
    if (!reply.ok) throw new Error(`${request.feed}: ${reply.detail}`);
  }
  await wait(1000 * (1 + (turn % 9)));
  if (turn % 4 === 0) socket.io.engine.transport.ws.terminate();
  else socket.disconnect();
}

async function soak(ask) {
  const url = await ask('url');
  const users = [];
  for (const name of [...CLIENTS, 'admin']) users.push(await signIn(url, name));
  await ask('tickFast');
  const count = { visits: 0, bookings: 0 };
  const startMs = Date.now();
  const untilMinute = (minute) => startMs + minute * MINUTE_MS - Date.now();

  async function repeat(work) {
    while (untilMinute(LAST_MINUTE) > 0) await work();
  }
  async function deal() {
    const user = users[count.bookings++ % CLIENTS.length];
    await Promise.all([book(user, await quote(user)), wait(BOOK_EVERY_MS)]);
  }
  const heapAt = (minute) => wait(untilMinute(minute)).then(() => ask('heapMegabytes'));

  const [early, late] = await Promise.all([
    heapAt(BASELINE_MINUTE),
    heapAt(LAST_MINUTE),
    repeat(deal),
    ...Array.from({ length: VISITORS }, () =>
      repeat(() => visit(users[count.visits % users.length], count.visits++)),
    ),
  ]);
  return [
    {
      name: `Heap after ${LAST_MINUTE} minutes, ${count.visits} visits and ${count.bookings} bookings`,
      unit: 'MB',
      value: late,
      baseline: { name: `at minute ${BASELINE_MINUTE}`, value: early },
      target: { ratioAtMost: 1.1 },
    },
  ];
}

export const measure = () =>
  withDatabase((url) => withSubject('gateway-subject.js', [url, ...CLIENTS], soak));
