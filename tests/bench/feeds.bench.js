import { setTimeout as wait } from 'node:timers/promises';
import { withDatabase } from './support/database.js';
import { clientNames, DEAL, post, signIn } from './support/dealing.js';
import { percentile } from './support/statistics.js';
import { connect, sharedNowMs, withSubject } from './support/subject.js';

const COMMANDS_PER_SECOND = 200;
const WARM_UP_COMMANDS = 2000;
const MEASURED_COMMANDS = 2000;
const COMMANDS = WARM_UP_COMMANDS + MEASURED_COMMANDS;
const DRAIN_MS = 10_000;

const CLIENTS = clientNames(20);
const DEALERS = 20;
const SOCKETS_PER_CLIENT = 9;
const DELIVERIES_PER_COMMAND = DEALERS + SOCKETS_PER_CLIENT;
const SUBSCRIBERS = [
  ...Array(DEALERS).fill('dealer'),
  ...CLIENTS.flatMap((name) => Array(SOCKETS_PER_CLIENT).fill(name)),
];

/** Sends commands on a fixed beat, whether or not earlier ones have been answered. `send` gives the new record's id. */
async function p99Of(ask, sockets, send) {
  await ask('timeCommits');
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
    replies.push(send(index));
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
    p99: percentile(delays, 99),
    perSecond: Math.round((MEASURED_COMMANDS * 1000) / (Math.max(...commits) - Math.min(...commits))),
  };
}

async function throughGateways(writer, reader) {
  const [url, readerUrl] = [await writer('url'), await reader('url')];
  const users = {};
  for (const username of new Set(SUBSCRIBERS)) users[username] = await signIn(url, username);
  const sockets = await Promise.all(
    SUBSCRIBERS.map((name) => connect(readerUrl, { token: users[name].token })),
  );
  await Promise.all(sockets.map((socket) => socket.emitWithAck('subscribe', { feed: 'orders' })));

  return p99Of(writer, sockets, async (index) => {
    const order = { ...DEAL, rate: '0.75' };
    return (await post(users[CLIENTS[index % CLIENTS.length]], 'trade/orders', order)).id;
  });
}

async function throughNotify(writer, reader) {
  const [sender, url] = [await connect(await writer('url'), {}), await reader('url')];
  const sockets = await Promise.all(
    SUBSCRIBERS.map((name) => connect(url, { room: name === 'dealer' ? 'staff' : name })),
  );
  return p99Of(writer, sockets, (index) =>
    sender.emitWithAck('book', CLIENTS[index % CLIENTS.length]),
  ).finally(() => sender.disconnect());
}

const withTwo = (script, [first, second], work) =>
  withSubject(script, first, (writer) => withSubject(script, second, (reader) => work(writer, reader)));

export function measure() {
  return withDatabase(async (url) => {
    const args = [
      [url, ...CLIENTS],
      [url, '--second'],
    ];
    const gateways = await withTwo('gateway-subject.js', args, throughGateways);
    const bare = await withTwo('notify-subject.js', args, throughNotify);
    return [
      {
        name: `Commit to subscriber on another gateway: p99 at ${gateways.perSecond} commands a second, ${SUBSCRIBERS.length} subscribers`,
        unit: 'ms',
        value: gateways.p99,
        baseline: { name: 'bare NOTIFY and a room emit', value: bare.p99 },
        target: { ratioAtMost: 15 },
      },
    ];
  });
}
