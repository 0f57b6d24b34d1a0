import { setTimeout as wait } from 'node:timers/promises';
import { connect, withSubject } from './support/subject.js';

const CLIENTS = 300;
const PAIRS_PER_CLIENT = 10;
const MARGINS = ['0.3', '0.5', '0.8'];
const WARM_UP_MS = 4000;
const MEASURE_MS = 6000;

function cpuPerPrice(variant) {
  return withSubject('rates-subject.js', [variant], async (ask) => {
    const { url, pairs } = await ask('describe');
    let delivered = 0;
    const sockets = await Promise.all(
      Array.from({ length: CLIENTS }, (_, client) => {
        const own = Array.from(
          { length: PAIRS_PER_CLIENT },
          (_, index) => pairs[(client + index * 7) % pairs.length],
        );
        return connect(url, { pairs: own, marginPercent: MARGINS[client % MARGINS.length] });
      }),
    );
    for (const socket of sockets) {
      socket.on('rates', (entries, acknowledge) => {
        delivered += entries.length;
        acknowledge?.();
      });
    }

    await wait(WARM_UP_MS);
    const before = { cpu: await ask('cpuMicroseconds'), delivered };
    await wait(MEASURE_MS);
    const microseconds = ((await ask('cpuMicroseconds')) - before.cpu) / (delivered - before.delivered);
    for (const socket of sockets) socket.disconnect();
    return microseconds;
  });
}

export async function measure() {
  return [
    {
      name: `Rates: server CPU per delivered price, ${CLIENTS} clients`,
      unit: 'µs',
      value: await cpuPerPrice('fanOut'),
      baseline: { name: 'a socket.io room emit per tick', value: await cpuPerPrice('rooms') },
      target: { ratioAtMost: 0.25 },
    },
  ];
}
