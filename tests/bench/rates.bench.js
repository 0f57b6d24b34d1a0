import { setTimeout as wait } from 'node:timers/promises';
import { percentile } from './support/statistics.js';
import { connect, withSubject } from './support/subject.js';

const PAIRS_PER_CLIENT = 10;
const PRICES_PER_CLIENT_SECOND = PAIRS_PER_CLIENT * 10;
const MARGINS = ['0.3', '0.5', '0.8'];
const MAX_P99_MS = 150;
const MIN_SHARE_DELIVERED = 0.95;
const [FIRST_CLIENTS, MAX_CLIENTS, GROWTH] = [200, 8000, 1.15];
const COST_AT_CLIENTS = 300;
const JOINING_AT_ONCE = 50;
const [SETTLE_MS, MEASURE_MS] = [1000, 3000];

/** Adds clients in steps, until a step fails twice running.  */
function capacityOf(variant) {
  return withSubject('rates-subject.js', [variant], async (ask) => {
    const { url, pairs } = await ask('describe');
    const sockets = [];
    let delays;

    async function join(client) {
      const own = Array.from(
        { length: PAIRS_PER_CLIENT },
        (_, index) => pairs[(client + index * 7) % pairs.length],
      );
      const socket = await connect(url, { pairs: own, marginPercent: MARGINS[client % MARGINS.length] });
      return socket.on('rates', (entries, acknowledge) => {
        const nowMs = Date.now();
        for (const entry of entries) delays?.push(nowMs - entry[3]);
        acknowledge?.();
      });
    }

    async function growTo(clients) {
      while (sockets.length < clients) {
        const length = Math.min(JOINING_AT_ONCE, clients - sockets.length);
        sockets.push(
          ...(await Promise.all(Array.from({ length }, (_, index) => join(sockets.length + index)))),
        );
      }
    }

    async function observe() {
      await wait(SETTLE_MS);
      const [cpuBefore, startMs] = [await ask('cpuMicroseconds'), Date.now()];
      const seen = (delays = []);
      await wait(MEASURE_MS);
      delays = undefined;
      const due = (sockets.length * PRICES_PER_CLIENT_SECOND * (Date.now() - startMs)) / 1000;
      return {
        cpuPerPrice: ((await ask('cpuMicroseconds')) - cpuBefore) / seen.length,
        holds: seen.length >= due * MIN_SHARE_DELIVERED && percentile(seen, 99) < MAX_P99_MS,
      };
    }

    let [held, cpuPerPrice] = [0, undefined];
    for (let clients = FIRST_CLIENTS; clients <= MAX_CLIENTS; clients = Math.round(clients * GROWTH)) {
      await growTo(clients);
      const step = await observe();
      if (!step.holds && !(await observe()).holds) break;
      held = clients;
      if (clients >= COST_AT_CLIENTS) cpuPerPrice ??= step.cpuPerPrice;
    }
    for (const socket of sockets) socket.disconnect();
    if (!cpuPerPrice)
      throw new Error(`The ${variant} server held only ${held} clients. Is the machine idle?`);
    return { held, cpuPerPrice };
  });
}

export async function measure() {
  const [ours, rooms] = [await capacityOf('fanOut'), await capacityOf('rooms')];
  const name = 'a socket.io room emit per tick';
  return [
    {
      name: `Rates: clients held at a p99 under ${MAX_P99_MS} ms`,
      unit: 'clients',
      value: ours.held,
      baseline: { name, value: rooms.held },
      target: { ratioAtLeast: 8 },
    },
    {
      name: `Rates: server CPU per delivered price, about ${COST_AT_CLIENTS} clients`,
      unit: 'µs',
      value: ours.cpuPerPrice,
      baseline: { name, value: rooms.cpuPerPrice },
      target: { ratioAtMost: 0.25 },
    },
  ];
}
