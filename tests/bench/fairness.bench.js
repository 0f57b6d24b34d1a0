import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import pg from 'pg';
import { callerFor } from './support/caller.js';
import { withDatabase } from './support/database.js';
import { DEAL } from './support/dealing.js';
import { percentile } from './support/statistics.js';
import { sharedNowMs, withSubject } from './support/subject.js';

const ROWS = Number(process.env.BATCH_ROWS ?? 10_000);
const SINGLES = ROWS / 40;
const IDLE_ROUNDS = ROWS / 100;
const AUTHORISED_AT_ONCE = 200;
const PAUSE_MS = 40;
const CLIENTS = ['single', 'warming', 'costed', 'busy', 'other'];
/** Linux counts a process's time in hundredths of a second. */
const TICK_MS = 10;

/** Each account ends in 0, so that the sandbox's payee check passes it. */
const fileOf = (client, length) =>
  'Beneficiary name,Country,Currency,Amount,Account number,Bank code,Reason,Reference\n' +
  Array.from(
    { length },
    (_, row) =>
      `${client} supplier ${row} Pty Ltd,AU,AUD,1.${10 + (row % 90)},${10_000_000 + row * 10},062000,Goods,Bill ${row}\n`,
  ).join('');

async function userOf(url, username) {
  const call = await callerFor(url, username);
  return async (...request) => (await (await call(...request)).json()).data;
}

/** The processor time that the gateway and its database's sessions spend meanwhile. */
async function cpuMsOf({ ask, sql }, work) {
  const sessions = new Map();
  async function sessionsMs() {
    const rows = await sql(
      'select pid from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()',
    );
    for (const { pid } of rows) {
      const stat = await fs.promises.readFile(`/proc/${pid}/stat`, 'utf8').catch(() => undefined);
      const [user, system] = stat?.split(') ')[1].split(' ').slice(11) ?? [];
      if (stat) sessions.set(pid, (Number(user) + Number(system)) * TICK_MS);
    }
    if (sessions.size === 0)
      throw new Error('This benchmark needs Linux, and PostgreSQL on the same machine');
    return [...sessions.values()].reduce((sum, each) => sum + each);
  }
  const spentMs = async () => (await ask('cpuMs')) + (await sessionsMs());
  const beforeMs = await spentMs();
  // A session that ends takes its count with it.
  const sampling = setInterval(sessionsMs, 1000);
  await work().finally(() => clearInterval(sampling));
  return (await spentMs()) - beforeMs;
}

async function until(isDone) {
  while (!(await isDone())) await pause(200);
}

/** Puts all that is released into files, and waits for the jobs that follow. */
async function send({ sql, officer, channelId }, client, count) {
  const ofClient = `from payments where company_id = (select id from companies where name = '${client}')`;
  while ((await sql(`select ${ofClient} and status = 'sending' limit 1`)).length > 0)
    await officer('POST', 'payment/bankfiles', { channelId });
  await until(
    async () =>
      (
        await sql(
          `select from jobs where party = (select id::text from companies where name = '${client}') limit 1`,
        )
      ).length === 0,
  );
  const [{ sent }] = await sql(`select count(*)::int as sent ${ofClient} and status = 'sentToBank'`);
  if (sent !== count) throw new Error(`${sent} of ${count} payments were sent`);
}

async function payBatch(desk, client, rows) {
  const { users, sql, officer } = desk;
  const form = new FormData();
  form.append('files', new Blob([fileOf(client, rows)]), 'payments.csv');
  const { id } = await users[client]('POST', 'payment/batches', form);
  const ofBatch = `from payments where batch_id = '${id}'`;
  await until(
    async () => (await sql(`select from batches where id = '${id}' and status = 'inProgress'`)).length > 0,
  );
  await until(async () => (await sql(`select ${ofBatch} and status = 'screening' limit 1`)).length === 0);
  const payments = await sql(`select id ${ofBatch} order by seq`);
  while (payments.length > 0)
    await officer('PUT', 'payment/payments/authorise/batch', {
      payments: payments.splice(0, AUTHORISED_AT_ONCE),
    });
  await send(desk, client, rows);
}

/** Gives the function that pays this payee, and waits for a step. */
async function payerOf({ users, ask }, client, name, accountNumber, step) {
  const details = {
    type: 'individual',
    countryCode: 'AU',
    currencyCode: 'AUD',
    address: '1 Example Street, Sydney',
    bankName: 'Coastal Mutual',
    bankCode: '062000',
  };
  const payee = await users[client]('POST', 'company/beneficiaries', { ...details, name, accountNumber });
  return async () => {
    const startMs = sharedNowMs();
    const terms = { beneficiaryId: payee.id, amount: '1.50', currencyCode: 'AUD', reason: 'goods' };
    const { id } = await users[client]('POST', 'payment/payments', terms);
    return { id, ms: (await ask('when', `payment.${step} ${id}`)) - startMs };
  };
}

async function costs(desk) {
  const pay = await payerOf(desk, 'single', 'Ada Brook', '20000001', 'screened');
  async function paySingly(count, total) {
    for (let paid = 0; paid < count; paid++)
      await desk.officer('PUT', `payment/payments/authorise/${(await pay()).id}`, {});
    await send(desk, 'single', total);
  }
  await paySingly(SINGLES, SINGLES);
  await payBatch(desk, 'warming', ROWS / 20);
  const singleMs = (await cpuMsOf(desk, () => paySingly(SINGLES, 2 * SINGLES))) / SINGLES;
  return {
    name: `A row of a ${ROWS}-row batch, from upload to sent`,
    unit: 'ms of CPU',
    value: (await cpuMsOf(desk, () => payBatch(desk, 'costed', ROWS))) / ROWS,
    baseline: { name: 'a single payment', value: singleMs },
    target: { ratioAtMost: 0.15 },
  };
}

async function waits(desk) {
  const pay = await payerOf(desk, 'other', 'Ada Brook', '20000001', 'screened');
  const payListed = await payerOf(desk, 'other', 'Tomas Verano', '20000002', 'held');
  const probes = {
    payment: async () => (await pay()).ms,
    alert: async () => (await payListed()).ms,
    async 'order fill'() {
      const { id } = await desk.users.other('POST', 'trade/orders', { ...DEAL, rate: '0.66' });
      await pause(PAUSE_MS);
      return desk.ask('cross', id);
    },
  };
  async function probeWhile(goesOn) {
    const times = Object.fromEntries(Object.keys(probes).map((name) => [name, []]));
    for (let round = 0; goesOn(round); round++)
      for (const [name, probe] of Object.entries(probes)) {
        times[name].push(await probe());
        await pause(PAUSE_MS);
      }
    return times;
  }

  await probeWhile((round) => round < IDLE_ROUNDS / 5);
  const idle = await probeWhile((round) => round < IDLE_ROUNDS);
  let isBusy = true;
  const [busy] = await Promise.all([
    probeWhile(() => isBusy),
    payBatch(desk, 'busy', ROWS).finally(() => (isBusy = false)),
  ]);
  return Object.keys(probes).map((name) => ({
    name: `Another client's ${name} meanwhile, p99 of ${busy[name].length}`,
    unit: 'ms',
    value: percentile(busy[name], 99),
    baseline: { name: 'an idle gateway', value: percentile(idle[name], 99) },
    target: { ratioAtMost: 3 },
  }));
}

async function run(databaseUrl, ask) {
  const { url, channelId } = await ask('setting');
  const users = Object.fromEntries(
    await Promise.all(CLIENTS.map(async (name) => [name, await userOf(url, name)])),
  );
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const sql = async (text) => (await client.query(text)).rows;
  const desk = { ask, sql, users, channelId, officer: await userOf(url, 'settlement') };
  try {
    return [await costs(desk), ...(await waits(desk))];
  } finally {
    await client.end();
  }
}

export function measure() {
  return withDatabase((databaseUrl) =>
    withSubject('./fairness-subject.js', [databaseUrl, ...CLIENTS], (ask) => run(databaseUrl, ask)),
  );
}
