import { randomUUID } from 'node:crypto';
import { setTimeout as wait } from 'node:timers/promises';
import { withDatabase } from './support/database.js';
import { connect, sharedNowMs, withSubject } from './support/subject.js';

const COMMANDS_PER_SECOND = 50;
const WARM_UP_COMMANDS = 200;
const MEASURED_COMMANDS = 500;
const COMMANDS = WARM_UP_COMMANDS + MEASURED_COMMANDS;
const DRAIN_MS = 10_000;

const CLIENTS = Array.from({ length: 2 }, (_, index) => `client${index}`);
const DEALERS = 20;
const SOCKETS_PER_CLIENT = 40;
const DELIVERIES_PER_COMMAND = DEALERS + SOCKETS_PER_CLIENT;
const SUBSCRIBERS = [
  ...Array(DEALERS).fill('dealer'),
  ...CLIENTS.flatMap((name) => Array(SOCKETS_PER_CLIENT).fill(name)),
];

/** Sends commands on a fixed beat, whether or not earlier ones have been answered. `book` gives the new record's id. */
async function p99Of(ask, sockets, book) {
  const arrivals = [];
  for (const socket of sockets) {
    const seen = new Set();
    socket.on('frame', ({ upserts }, acknowledge) => {
      const atMs = sharedNowMs();
      for (const { id } of upserts) if (!seen.has(id) && seen.add(id)) arrivals.push({ id, atMs });
      acknowledge?.();
    });
  }

  const [startMs, replies] = [sharedNowMs(), []];
  for (let index = 0; index < COMMANDS; index++) {
    await wait(startMs + (index * 1000) / COMMANDS_PER_SECOND - sharedNowMs());
    replies.push(book(index));
  }
  const measured = new Set((await Promise.all(replies)).slice(WARM_UP_COMMANDS));
  const expected = COMMANDS * DELIVERIES_PER_COMMAND;
  for (const deadline = sharedNowMs() + DRAIN_MS; arrivals.length < expected && sharedNowMs() < deadline;)
    await wait(50);
  for (const socket of sockets) socket.disconnect();
  if (arrivals.length !== expected)
    throw new Error(`Only ${arrivals.length} of ${expected} rows arrived: the gateway fell behind`);

  const committedAtMs = await ask('committedAtMs');
  const commits = [...measured].map((id) => committedAtMs[id]);
  const delays = arrivals
    .filter(({ id }) => measured.has(id))
    .map(({ id, atMs }) => atMs - committedAtMs[id]);
  return {
    p99: delays.sort((one, other) => one - other)[Math.ceil(delays.length * 0.99) - 1],
    perSecond: Math.round((MEASURED_COMMANDS * 1000) / (Math.max(...commits) - Math.min(...commits))),
  };
}

async function throughGateway(ask) {
  const url = await ask('url');
  const tokens = {};
  async function post(username, path, body) {
    const headers = { Authorization: `Bearer ${tokens[username]}`, 'Idempotency-Key': randomUUID() };
    const response = await fetch(`${url}/api/${path}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return (await response.json()).data;
  }

  for (const username of new Set(SUBSCRIBERS))
    tokens[username] = (
      await post(username, 'tenant/v3/users/login', { username, password: 'Demo-pass-1' })
    ).idToken;
  const sockets = await Promise.all(SUBSCRIBERS.map((username) => connect(url, { token: tokens[username] })));
  await Promise.all(sockets.map((socket) => socket.emitWithAck('subscribe', { feed: 'conversions' })));

  const clientOf = (index) => CLIENTS[index % CLIENTS.length];
  const deal = { sellCurrencyCode: 'AUD', buyCurrencyCode: 'USD', fixedSide: 'sell', amount: '100' };
  const quotes = [];
  while (quotes.length < COMMANDS) quotes.push(await post(clientOf(quotes.length), 'rate/quotes', deal));

  return p99Of(ask, sockets, async (index) => {
    const booking = { quoteId: quotes[index].id, settlementType: 'wireTransfer' };
    return (await post(clientOf(index), 'trade/conversions', booking)).id;
  });
}

async function throughNotify(ask) {
  const url = await ask('url');
  const sockets = await Promise.all(
    SUBSCRIBERS.map((name) => connect(url, { room: name === 'dealer' ? 'staff' : name })),
  );
  return p99Of(ask, sockets, (index) =>
    sockets[SUBSCRIBERS.indexOf(CLIENTS[index % CLIENTS.length])].emitWithAck('book'),
  );
}

export function measure() {
  return withDatabase(async (url) => {
    const args = [url, ...CLIENTS];
    const gateway = await withSubject('feed-subject.js', args, throughGateway);
    const bare = await withSubject('notify-subject.js', args, throughNotify);
    return [
      {
        name: `Commit to subscriber: p99 at ${gateway.perSecond} bookings a second, ${SUBSCRIBERS.length} subscribers`,
        unit: 'ms',
        value: gateway.p99,
        baseline: { name: 'bare NOTIFY and a room emit', value: bare.p99 },
        target: { atMost: 100 },
      },
    ];
  });
}
