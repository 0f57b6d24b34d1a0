import { once } from 'node:events';
import { setTimeout as wait } from 'node:timers/promises';
import { withDatabase } from './support/database.js';
import { book, clientNames, quote, signIn } from './support/dealing.js';
import { median } from './support/statistics.js';
import { connect, withSubject } from './support/subject.js';

const CLIENTS = clientNames(2);
const [SOCKETS, VIEWS_PER_SOCKET] = [59, 50];
const [WARM_UP_ROUNDS, ROUNDS] = [3, 9];
/** Long enough for the views to have heard of the booking, and no more. */
const AFTER_BOOKING_MS = 20;

/** One client books, and the other asks for a quote. `last` is the socket whose view is refreshed last. */
async function quoteMsAfterBooking([booker, other], last) {
  const times = [];
  while (times.length < WARM_UP_ROUNDS + ROUNDS) {
    const refreshed = once(last, 'frame');
    await book(booker, await quote(booker));
    await wait(AFTER_BOOKING_MS);
    const startMs = performance.now();
    await quote(other);
    times.push(performance.now() - startMs);
    const [, acknowledge] = await refreshed;
    acknowledge?.();
  }
  return median(times.slice(WARM_UP_ROUNDS));
}

async function follow({ url, token }, filters) {
  const socket = await connect(url, { token });
  for (const [index, filter] of filters.entries()) {
    const [snapshot, subscription] = [
      once(socket, 'frame'),
      { feed: 'conversions', key: `view${index}`, filter },
    ];
    const reply = await socket.emitWithAck('subscribe', subscription);
    if (!reply.ok) throw new Error(reply.detail);
    await snapshot;
  }
  return socket;
}

async function compare(gateway) {
  const users = [];
  for (const name of CLIENTS) users.push(await signIn(await gateway('url'), name));
  const alone = await follow(users[0], [{}]);
  const baseline = await quoteMsAfterBooking(users, alone);
  alone.disconnect();

  const searchesOf = (socket) =>
    Array.from({ length: VIEWS_PER_SOCKET }, (_, view) => ({ search: `${socket} ${view}` }));
  const sockets = await Promise.all(
    Array.from({ length: SOCKETS }, (_, each) => follow(users[0], searchesOf(each))),
  );
  sockets.push(await follow(users[0], [{}]));
  const value = await quoteMsAfterBooking(users, sockets.at(-1));
  for (const socket of sockets) socket.disconnect();
  return [
    {
      name: `Another client's quote after a booking, with ${SOCKETS * VIEWS_PER_SOCKET} distinct subscriptions`,
      unit: 'ms',
      value,
      baseline: { name: 'with one subscription', value: baseline },
      target: { ratioAtMost: 3 },
    },
  ];
}

export const measure = () =>
  withDatabase((url) => withSubject('gateway-subject.js', [url, ...CLIENTS], compare));
