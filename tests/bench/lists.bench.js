import { callerFor } from './support/caller.js';
import { withDatabase } from './support/database.js';
import { addCompanies, growTable } from './support/history.js';
import { median } from './support/statistics.js';
import { withSubject } from './support/subject.js';

const [SMALL, LARGE] = [100_000, 1_000_000];
const [WARM_UP_READS, READS] = [8, 11];

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

const TWO_DAYS = `from=${daysAgo(30)}&to=${daysAgo(29)}`;

const LISTS = [
  {
    table: 'conversions',
    path: 'trade/conversions',
    ended: ['completed', 'cancelled'],
    open: 'status=pendingApproval,processing',
    sorts: ['settlementDate', 'currencyPair', '-sellAmount', 'buyAmount'],
  },
  {
    table: 'orders',
    path: 'trade/orders',
    ended: ['filled', 'cancelled'],
    open: 'status=open,triggered',
    sorts: ['currencyPair', 'rate', '-sellAmount', 'buyAmount'],
  },
  {
    table: 'payments',
    path: 'payment/payments',
    ended: ['completed', 'cancelled'],
    open: 'status=pendingApproval,sending',
    sorts: ['-amount', 'currencyCode'],
  },
  {
    table: 'deposits',
    path: 'payment/deposits',
    ended: ['completed', 'cancelled'],
    open: 'status=pendingFund',
    sorts: ['-amount', 'currencyCode'],
  },
  {
    table: 'wallet_entries',
    path: 'account/transactions',
    filters: ['', 'currencyCode=AUD', TWO_DAYS],
  },
];

/** Each as staff and as a client. */
function viewsOf({ table, ended, open, sorts, filters }) {
  const queries = filters ?? [
    open,
    `${open}&sort=${sorts[0]}`,
    TWO_DAYS,
    `currencyCode=AUD&minAmount=1000&sort=${sorts[0]}`,
    `search=${referenceOf(table)}`,
    ...['-creationTime', ...sorts].map((sort) => `status=${ended}&sort=${sort}`),
  ];
  return ['admin', 'client.admin'].flatMap((username) => queries.map((text) => ({ username, text })));
}

const PREFIXES = { conversions: 'CV', orders: 'OR', payments: 'PY', deposits: 'DP' };
const referenceOf = (table) => `${PREFIXES[table]}-BBBBBBBB`;

async function millisecondsFor(call, path) {
  const times = [];
  while (times.length < WARM_UP_READS + READS) {
    const startMs = performance.now();
    await (await call('GET', path)).arrayBuffer();
    times.push(performance.now() - startMs);
  }
  return median(times.slice(WARM_UP_READS));
}

async function slowestGrowth(url, callers, list) {
  const views = viewsOf(list);
  for (const size of [SMALL, LARGE]) {
    await growTable(url, list, size);
    for (const view of views)
      view[size] = await millisecondsFor(callers[view.username], `${list.path}?${view.text}`);
  }
  const [worst] = views.toSorted((one, other) => other[LARGE] / other[SMALL] - one[LARGE] / one[SMALL]);
  return {
    name: `First page of ${list.path} at 1,000,000 rows, the worst of ${views.length} views (${worst.username}, ${worst.text})`,
    unit: 'ms',
    value: worst[LARGE],
    baseline: { name: 'at 100,000', value: worst[SMALL] },
    target: { ratioAtMost: 2 },
  };
}

export function measure() {
  return withDatabase((url) =>
    withSubject('books-subject.js', [url, '--history'], async (ask) => {
      await addCompanies(url);
      const figures = [];
      for (const list of LISTS) {
        const callers = {};
        for (const name of ['admin', 'client.admin']) callers[name] = await callerFor(await ask('url'), name);
        figures.push(await slowestGrowth(url, callers, list));
      }
      return figures;
    }),
  );
}
