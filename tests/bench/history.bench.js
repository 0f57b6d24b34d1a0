import { setTimeout as pause } from 'node:timers/promises';
import { query } from '../support/query.js';
import { callerFor } from './support/caller.js';
import { signIn } from './support/dealing.js';
import { FULL, TENTH, withLargeBook } from './support/large-book.js';
import { withProcessorTime } from './support/processor-time.js';
import { withLongestGap } from './support/rate-gaps.js';
import { median } from './support/statistics.js';
import { connect, withSubject } from './support/subject.js';

const [WARM_UP_READS, READS, STARTS] = [6, 7, 3];

/** The full book has ten times the open deals, and ten times the deals in any month. */
const [FLAT, WITH_THE_BOOK] = [1.5, 10];

const withGateway = (databaseUrl, work) => withSubject('history-subject.js', [databaseUrl], work);

async function datesIn(databaseUrl) {
  const [dates] = await query(
    databaseUrl,
    `select today::text, ended::text, to_char(month, 'YYYY-MM') as month,
       format('from=%s&to=%s', month::date, (month + interval '1 month - 1 day')::date) as period
     from (select (now() at time zone 'Australia/Sydney')::date as today, max(day) as ended,
       date_trunc('month', max(day) + 1) - interval '1 month' as month from book_days where tenant_id = 'harbour') as days`,
  );
  return dates;
}

const readsOf = ({ period }) => [
  ["A client's one-month statement", 'typical', `report/statements/file?${period}&format=csv`],
  ['Audit search for an absent word', 'admin', 'compliance/audit?search=platypus'],
  [
    'Audit search for an absent word made of common fragments',
    'admin',
    'compliance/audit?search=settlements',
  ],
  ['Word search in conversions', 'admin', 'trade/conversions?search=platypus'],
  ['Word search in payments', 'admin', 'payment/payments?search=platypus'],
  ['Trial balance', 'admin', 'report/trialbalance'],
  ["A month's revenue by product", 'admin', `report/revenue?${period}&by=product`],
  ['First page of postings', 'admin', 'report/postings'],
  ['A later page of postings', 'admin', 'report/postings?after=00000000-0000-4000-8000-000000004000'],
  ["A quiet account's postings", 'admin', 'report/postings?account=goodwill'],
];

/** Signs everyone in, and gives a function that calls as one of them and waits for the whole reply. */
async function callsOn(url) {
  const callers = {};
  for (const name of ['admin', 'treasury', 'typical']) callers[name] = await callerFor(url, name);
  return async (name, ...call) => (await callers[name](...call)).arrayBuffer();
}

const dataOf = (reply) => JSON.parse(Buffer.from(reply).toString()).data;

/** Closes the last day that has ended, and gives the function that reopens it. */
async function closeDay(call, day) {
  const { id } = dataOf(await call('treasury', 'POST', 'report/closeddays', { day }));
  return () => call('admin', 'PUT', `report/closeddays/reopen/${id}`, { reason: 'To close it again' });
}

/** A template that an earlier day or release made has some catching up to do. */
async function catchUp(databaseUrl, ask) {
  await ask('indexAuditLog');
  await ask('keepDays');
  const reopen = await closeDay(await callsOn(await ask('url')), (await datesIn(databaseUrl)).ended);
  await reopen();
}

async function startUpMs(databaseUrl) {
  const times = [];
  while (times.length < STARTS) {
    const startMs = performance.now();
    times.push(await withGateway(databaseUrl, () => performance.now() - startMs));
  }
  return median(times);
}

async function measureCalls(databaseUrl, ask, timed) {
  const [url, dates, rows] = [await ask('url'), await datesIn(databaseUrl), []];
  const call = await callsOn(url);
  for (const [name, user, path] of readsOf(dates)) {
    const times = [];
    while (times.length < WARM_UP_READS + READS) times.push(await timed(() => call(user, 'GET', path)));
    rows.push({ name, ms: median(times.slice(WARM_UP_READS)), most: FLAT });
  }

  await ask('tickFast');
  const socket = await connect(url, { token: (await signIn(url, 'client.admin')).token });
  socket
    .on('rates', (_, acknowledge) => acknowledge?.())
    .emit('subscribe', { feed: 'rates', filter: { pairs: ['AUDUSD'] } });
  await pause(1000);
  const idleGapMs = (await withLongestGap(socket, () => pause(3000))).gapMs;
  const gaps = [];
  async function watched(name, work) {
    const { value, gapMs } = await withLongestGap(socket, work);
    gaps.push({ name, gapMs });
    return value;
  }
  async function heavy(name, work) {
    let value;
    rows.push({
      name,
      ms: await timed(async () => (value = await watched(name, work))),
      most: WITH_THE_BOOK,
    });
    return value;
  }

  const { today, ended, month } = dates;
  for (const [name, user, path] of readsOf(dates)) await watched(name, () => call(user, 'GET', path));
  await watched('Valuations', () => call('admin', 'GET', `report/valuations?day=${today}`));
  await heavy("Today's profit", () => call('admin', 'GET', `report/profit?from=${today}&to=${today}`));
  await query(databaseUrl, `delete from book_days where tenant_id = 'harbour' and day = '${ended}'`);
  await heavy("The night's general ledger", () => ask('keepDays'));
  await heavy('Day close', () => closeDay(call, ended));
  const review = dataOf(
    await heavy('Month end', () => call('treasury', 'GET', `report/monthend?month=${month}`)),
  );
  const acknowledged = review.warnings.map(({ key }) => key);
  await heavy('Closing the month', () =>
    call('treasury', 'POST', 'report/closedmonths', { month, acknowledged, note: 'Benchmark' }),
  );
  socket.disconnect();
  return { rows, gaps, idleGapMs };
}

async function measureOn(databaseUrl) {
  await withGateway(databaseUrl, (ask) => catchUp(databaseUrl, ask));
  const startUp = { name: 'Start-up', ms: await startUpMs(databaseUrl), most: FLAT };
  const { rows, ...rest } = await withGateway(databaseUrl, (ask) =>
    withProcessorTime(
      databaseUrl,
      () => ask('cpuMs'),
      (timed) => measureCalls(databaseUrl, ask, timed),
    ),
  );
  return { rows: [...rows, startUp], ...rest };
}

export async function measure() {
  const [tenth, full] = [await withLargeBook(TENTH, measureOn), await withLargeBook(FULL, measureOn)];
  const [worst] = full.gaps.toSorted((one, other) => other.gapMs - one.gapMs);
  return [
    ...full.rows.map(({ name, ms, most }, index) => ({
      name: `${name}, on the full book`,
      unit: 'ms',
      value: ms,
      baseline: { name: 'a tenth of it', value: tenth.rows[index].ms },
      target: { ratioAtMost: most },
    })),
    {
      name: `Longest gap in rates during any of those calls (${worst.name})`,
      unit: 'ms',
      value: worst.gapMs,
      baseline: { name: 'an idle gateway', value: full.idleGapMs },
      target: { ratioAtMost: 3 },
    },
  ];
}
