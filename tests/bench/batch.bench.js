import { setTimeout as pause } from 'node:timers/promises';
import { withDatabase } from './support/database.js';
import { withLongestGap } from './support/rate-gaps.js';
import { connect, withSubject } from './support/subject.js';

const RUNS = 3;
const HEADER =
  'Beneficiary name,Country,Currency,Amount,Account number,Bank code,Payment date,Reason,Reference\n';

const fileOf = (rows) =>
  HEADER +
  Array.from(
    { length: rows },
    (_, row) =>
      `Supplier ${row} Pty Ltd,AU,AUD,${row + 1}.50,${10_000_000 + row},062000,,Goods,Bill ${row}\n`,
  ).join('');

async function medianPreviewMs(url, token, rows) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const body = new FormData();
    body.append('files', new Blob([fileOf(rows)]), 'payments.csv');
    const startMs = performance.now();
    const reply = await fetch(`${url}/api/payment/batches/preview`, {
      method: 'POST',
      body,
      headers: { Authorization: `Bearer ${token}` },
    });
    await reply.arrayBuffer();
    if (!reply.ok) throw new Error(`The preview answered ${reply.status}`);
    times.push(performance.now() - startMs);
  }
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

async function previews(ask) {
  const url = await ask('url');
  await ask('tickFast');
  const credentials = JSON.stringify({ username: 'client.admin', password: 'Demo-pass-1' });
  const { idToken: token } = (
    await (await fetch(`${url}/api/tenant/v3/users/login`, { method: 'POST', body: credentials })).json()
  ).data;
  const socket = await connect(url, { token });
  socket
    .on('rates', (_, acknowledge) => acknowledge?.())
    .emit('subscribe', { feed: 'rates', filter: { pairs: ['AUDUSD'] } });

  await medianPreviewMs(url, token, 1000);
  const idle = await withLongestGap(socket, () => pause(3000));
  const small = await medianPreviewMs(url, token, 1000);
  const large = await withLongestGap(socket, () => medianPreviewMs(url, token, 10_000));
  socket.disconnect();
  return [
    {
      name: 'Previewing a batch of 10,000 rows',
      unit: 'ms',
      value: large.value,
      baseline: { name: '1,000 rows', value: small },
      target: { ratioAtMost: 12 },
    },
    {
      name: 'Longest gap between rate frames meanwhile',
      unit: 'ms',
      value: large.gapMs,
      baseline: { name: 'an idle gateway', value: idle.gapMs },
      target: { ratioAtMost: 3 },
    },
  ];
}

export function measure() {
  return withDatabase((databaseUrl) => withSubject('./gateway-subject.js', [databaseUrl], previews));
}
