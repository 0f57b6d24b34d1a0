import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as wait } from 'node:timers/promises';
import { addressOf } from '../support/address.js';
import { RedisServer } from '../support/redis.js';
import { withDatabase } from './support/database.js';
import { signIn } from './support/dealing.js';
import { connect } from './support/subject.js';

const ROUNDS = 3;
const WATCH_MS = 6000;

async function startDemo(settings) {
  const env = { ...process.env, ...settings, HOST: '127.0.0.1', PORT: '0', METRICS_PORT: '' };
  const child = spawn(process.execPath, ['bin/crossrate.js', 'demo'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const url = await addressOf(child);
  return { url, kill: () => child.kill('SIGKILL') && exited };
}

/** The longest wait for a newer price, from just before `event` until a while after it. */
async function longestGapMs(url, event) {
  const socket = await connect(url, { token: (await signIn(url, 'dealer')).token });
  await socket.emitWithAck('subscribe', { feed: 'rates', filter: { pairs: ['AUDUSD', 'EURUSD', 'USDJPY'] } });
  const arrivals = [performance.now()];
  let newestMs = 0;
  socket.on('rates', (entries, acknowledge) => {
    const atMs = Math.max(...entries.map((entry) => entry[3]));
    if (atMs > newestMs) arrivals.push(performance.now());
    newestMs = Math.max(newestMs, atMs);
    acknowledge?.();
  });
  await event();
  await wait(WATCH_MS);
  socket.disconnect();
  return Math.max(...arrivals.map((atMs, index) => (arrivals[index + 1] ?? performance.now()) - atMs));
}

export function measure() {
  return withDatabase(async (DATABASE_URL) => {
    const redis = await new RedisServer().start();
    const gateways = [];
    const addGateway = async () => gateways.push(await startDemo({ DATABASE_URL, REDIS_URL: redis.url }));
    try {
      await addGateway();
      const [steady, afterLoss] = [[], []];
      while (afterLoss.length < ROUNDS) {
        await addGateway();
        const { url } = gateways[1];
        steady.push(await longestGapMs(url, () => undefined));
        afterLoss.push(await longestGapMs(url, () => gateways.shift().kill()));
      }
      return [
        {
          name: 'Longest gap in rates when the leader is killed',
          unit: 'ms',
          value: Math.max(...afterLoss),
          baseline: { name: 'while it lives', value: Math.max(...steady) },
          target: { atMost: 5000 },
        },
      ];
    } finally {
      await Promise.all([...gateways.map((gateway) => gateway.kill()), redis.stop()]);
    }
  });
}
