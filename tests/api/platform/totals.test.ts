import readXlsxFile from 'read-excel-file/node';
import { beforeAll, expect, test } from 'vitest';
import { schemaFor } from '#shared/contract/reply';
import { FEEDS } from '#shared/contracts';
import { fieldsOf } from '#gateway/reports/exports/fields';
import { SUMS } from '#gateway/reports/exports/sums';
import { amend, forward } from '../../scenarios/forwards';
import { convert, newClient, pay } from '../../support/business';
import { correct } from '../../support/corrections';
import { newBorrower, onCredit } from '../../support/credit';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';
import { rowsOfCsv, summaryOfCsv } from '../../support/reports';

const desk = useDesk();
const JUNE = { from: '2026-06-01', to: '2026-06-30' };
const LEFT_OUT = 'Records not in the totals (replaced, cancelled or never carried out)';
let client;

const request = (dataset, columns, { of = client, filters = [], ...changes } = {}) => ({
  dataset,
  columns,
  filters: [
    ...(of ? [{ column: 'clientReference', operator: 'is', value: of.referenceNo }] : []),
    ...filters,
  ],
  groupBy: [],
  ...JUNE,
  ...changes,
});
const run = async (...asked) => (await desk.as('admin')).post('report/reports', request(...asked));
const totalsOf = async (...asked) =>
  (await run(...asked)).totals.map(
    ({ header, amount, currencyCode }) => `${header} ${amount} ${currencyCode}`,
  );

// What stands is 4,000 + 6,000 + 2,000 + 330 = 12,330 AUD, and 50 USD.
beforeAll(async () => {
  client = await newClient(desk, { AUD: '90000', USD: '500' });
  const { admin, member } = client;
  await amend(admin, await forward(admin, '10000'), { amount: '4000' });
  await amend(admin, await forward(admin, '2000'), { settlementDate: '2026-08-18' });
  await amend(admin, await forward(admin, '700'), 'cancel');
  await correct(desk, await convert(admin, '3300'), { amount: '330' });
  await correct(desk, await convert(admin, '55'), null);
  await convert(member, '20000');
  await convert(admin, '50', { sellCurrencyCode: 'USD', buyCurrencyCode: 'AUD' });
});

test('a deal that was split, moved, corrected, cancelled, voided or never dealt is counted once or not at all', async () => {
  const { rows, leftOut } = await run('conversions', ['sellAmount'], { groupBy: ['client'] });
  expect(rows.map((row) => row.slice(1))).toEqual([
    ['AUD', '4', '12330.00'],
    ['USD', '1', '50.00'],
  ]);
  expect(leftOut).toBe(6);
  expect((await run('conversions', ['sellAmount'])).rows).toHaveLength(5);
});

test("the dashboard's figure for today follows the same rule, with a split deal as one", async () => {
  const figures = await (await desk.as('dealer')).get('report/dashboard');
  // USD 50 at the mid of 0.65005 is AUD 76.92.
  expect(figures.find(({ id }) => id === 'conversions')).toMatchObject({ count: 4, value: '12406.92' });
});

test('such a deal is listed beside its status, and added up only when that status is asked for', async () => {
  const columns = ['status', 'sellAmount'];
  const status = (operator, value) => ({ filters: [{ column: 'status', operator, value }] });
  const standing = ['Sell amount 12330.00 AUD', 'Sell amount 50.00 USD'];
  expect((await run('conversions', columns)).rows).toContainEqual(['Split', '10000.00']);
  expect(await totalsOf('conversions', columns)).toEqual(standing);
  expect(await totalsOf('conversions', columns, { groupBy: ['status'] })).toEqual(standing);
  expect(await totalsOf('conversions', columns, status('isNot', 'cancelled'))).toEqual(standing);
  expect(await totalsOf('conversions', columns, status('is', 'cancelled'))).toEqual([
    'Sell amount 700.00 AUD',
  ]);
});

test('a cancelled payment and a deposit that never came are not counted', async () => {
  await pay(client.admin, '120.50');
  await client.admin.put(
    `payment/payments/cancel/${(await pay(client.admin, '900', { paymentDate: '2026-06-25' })).id}`,
  );
  await client.admin.post('payment/deposits', { currencyCode: 'AUD', amount: '777' });
  expect(await totalsOf('payments', ['amount'])).toEqual(['Amount 120.50 AUD']);
  expect(await totalsOf('deposits', ['amount'])).toEqual(['Amount 90000.00 AUD', 'Amount 500.00 USD']);
});

test('loans, options and covers are reported on', async () => {
  const of = await newBorrower(desk, { AUD: '30000' });
  await onCredit(of.admin, '4000');
  await correct(desk, await onCredit(of.admin, '1000'), null);
  // 4,000 and its 0.25% are lent, and the fee is 50.
  expect(await totalsOf('loans', ['principal', 'owed'], { of })).toEqual([
    'Principal 4010.00 AUD',
    'Owed 4060.00 AUD',
  ]);

  await executed(desk, of, { product: 'vanilla', repeatType: 'monthly', totalExpiries: 2 }, {});
  const [{ amount: paid }] = await of.admin.get('account/transactions?currencyCode=AUD');
  expect(await totalsOf('options', ['amount', 'premium'], { of })).toEqual([
    'Protected amount 100000.00 USD',
    `Premium ${paid.replace(/^-/, '')} AUD`,
  ]);

  await (
    await desk.as('dealer')
  ).post('trade/covers', { currencyPair: 'AUDUSD', side: 'sell', amount: '1000' });
  await desk.settle();
  const filters = [{ column: 'origin', operator: 'is', value: 'dealer' }];
  expect(await totalsOf('covers', ['sellAmount', 'buyAmount'], { of: null, filters })).toEqual([
    'Sell amount 1000.00 AUD',
    'Buy amount 650.00 USD',
  ]);
});

test("a report's file names its period and has its totals, and a CSV stays one table unless it is asked", async () => {
  const file = async (changes) =>
    (await desk.as('admin')).post('report/reports/file', request('conversions', ['sellAmount'], changes));
  expect(summaryOfCsv(await file({ format: 'csv' }))).toEqual([]);
  expect(summaryOfCsv(await file({ format: 'csv', summary: true }))).toEqual([
    'Conversions',
    'Period 2026-06-01 to 2026-06-30',
    expect.stringMatching(/^Exported 2026-06-16 11:00:\d\d Australia\/Sydney$/),
    'Total: Sell amount AUD 12330.00',
    'Total: Sell amount USD 50.00',
    `${LEFT_OUT} 6`,
  ]);
  const [table, summary] = await readXlsxFile(await file({ format: 'xlsx' }));
  expect([table.data.length, summary.sheet]).toEqual([6, 'Summary']);
  expect(summary.data).toContainEqual(['Total: Sell amount', 'AUD', 12330]);
});

test("a client's list has its own rows, in its own words, with totals by the same rule", async () => {
  const exported = (filter) =>
    client.admin.send('POST', 'report/exports', {
      ...{ feed: 'conversions', filter, format: 'csv', summary: true, title: '兑换', language: 'zh-CN' },
      onlyColumns: true,
      columns: [
        { key: 'status', header: '状态', labels: { split: '已拆分' } },
        { key: 'sellAmount', header: '卖出' },
        { key: 'spread', header: '收入' },
      ],
    });
  const { data, headers } = await exported(JUNE);
  expect(decodeURIComponent(headers.get('content-disposition'))).toContain(
    '兑换 2026-06-01 至 2026-06-30.csv',
  );
  expect(rowsOfCsv(data)).toHaveLength(11);
  expect(rowsOfCsv(data)).toContainEqual({ 状态: '已拆分', 卖出: '10000.00' });
  expect(summaryOfCsv(data).slice(3, -1)).toEqual(['合计：卖出 AUD 12330.00', '合计：卖出 USD 50.00']);
  expect(summaryOfCsv((await exported({ status: ['voided'] })).data)).toEqual([
    '兑换',
    '截至 2026-06-16',
    expect.any(String),
    '合计：卖出 AUD 55.00',
  ]);
});

test('a column that is asked for twice is added up once', async () => {
  const columns = Array(2).fill({ key: 'sellAmount', header: 'Sold' });
  const body = { feed: 'conversions', format: 'csv', summary: true, onlyColumns: true, columns };
  expect(summaryOfCsv(await client.admin.post('report/exports', body))).toContain('Total: Sold AUD 12330.00');
});

test('what is added up for each feed is a figure of that feed, with a currency', () => {
  for (const [name, { amounts }] of Object.entries(SUMS)) {
    const fields = fieldsOf(schemaFor(FEEDS.find((feed) => feed.name === name).row, 'staff'), String);
    const kindOf = (key) => fields.find((field) => field.key === key)?.kind;
    for (const [key, [currency]] of Object.entries(amounts))
      expect([name, key, kindOf(key), kindOf(currency)]).toEqual([name, key, 'number', 'text']);
  }
});

test('a deal that is split in a later month stays in its own, and a scheduled run has the same total', async () => {
  const of = await newClient(desk, { AUD: '5000' });
  const deal = await forward(of.admin, '10000');
  const { from, to, ...definition } = request('conversions', ['sellAmount'], { of });
  await (
    await desk.as('admin')
  ).post('report/templates', {
    ...definition,
    ...{
      name: 'Volume',
      period: 'lastMonth',
      schedule: 'monthly',
      format: 'csv',
      summary: true,
      recipientIds: [],
    },
  });
  await desk.advanceTo('2026-07-02T01:00:00Z');
  await amend(await desk.as(of.admin.username), deal, { amount: '2500' });

  expect(await totalsOf('conversions', ['sellAmount'], { of })).toEqual(['Sell amount 10000.00 AUD']);
  expect(await totalsOf('conversions', ['sellAmount'], { of, from: '2026-07-01', to: '2026-07-31' })).toEqual(
    [],
  );
  const admin = await desk.as('admin');
  const [{ id }] = await admin.get('report/runs');
  expect(summaryOfCsv(await admin.get(`report/runs/${id}/file`))).toEqual([
    'Volume',
    `Period ${from} to ${to}`,
    expect.any(String),
    'Total: Sell amount AUD 10000.00',
  ]);
});

test('a deal that is corrected to another client in a later month, and then to a third, stays in its own', async () => {
  const [first, second, of] = [
    await newClient(desk, { AUD: '5000' }),
    await newClient(desk, { AUD: '5000' }),
    await newClient(desk, { AUD: '5000' }),
  ];
  const deal = await convert(first.admin, '7000', { settlementDate: '2026-09-16' });
  await desk.advanceTo('2026-08-03T01:00:00Z');
  const { right } = await correct(desk, deal, { companyId: second.id });
  await correct(desk, right, { companyId: of.id });

  const rowsIn = async (from, to) => (await run('conversions', ['day', 'sellAmount'], { of, from, to })).rows;
  expect(await rowsIn('2026-07-01', '2026-07-31')).toEqual([['2026-07-02', '7000.00']]);
  expect(await rowsIn('2026-08-01', '2026-08-31')).toEqual([]);
});
