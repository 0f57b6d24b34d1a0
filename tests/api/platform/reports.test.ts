import readXlsxFile from 'read-excel-file/node';
import { beforeAll, describe, expect, test } from 'vitest';
import { reaches } from '#shared/access/permissions';
import { FEEDS } from '#shared/contracts';
import { changeAccess } from '#gateway/modules/parties/identity/index';
import { busyClient } from '../../access/world';
import { convert, newClient, newUser, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { rowsOfCsv } from '../../support/reports';

const desk = useDesk();
let busy;
let client;
let admin;

beforeAll(async () => {
  busy = await busyClient(desk);
  client = await newClient(desk, { AUD: '50000' });
  admin = await desk.as('admin');
  await convert(client.admin, '1000');
  await convert(client.admin, '250.50');
  await convert(client.admin, '400', { buyCurrencyCode: 'JPY' });
  await pay(client.admin, '20', { reference: '=1+1' });
  // More than two pages, with ties in every column but their order.
  await desk.query(`
    insert into wallet_entries (tenant_id, company_id, currency, minor, balance_minor, cause_kind, cause_id, created_at)
    select 'harbour', '${client.id}', 'KWD', n, n, 'fixture', gen_random_uuid(), '2026-06-10T00:00:00Z' from generate_series(1, 2300) as n`);
  await desk.settle();
});

describe("a grid's export", () => {
  const exported = (caller, feed, filter?, rest = {}) =>
    caller.send('POST', 'report/exports', { feed, filter, format: 'csv', ...rest });

  test('has every row that matches, whatever the window, in order and once', async () => {
    const { data } = await exported(admin, 'transactions', { currencyCode: 'KWD', limit: 5 });
    expect(rowsOfCsv(data).map((row) => row.Amount)).toEqual(
      Array.from({ length: 2300 }, (_, index) => ((2300 - index) / 1000).toFixed(3)),
    );
  });

  test("puts the grid's columns first, keeps its sort, and types each value", async () => {
    const columns = [
      { key: 'sellAmount', header: 'Sells' },
      { key: 'creationTime', header: 'Booked' },
      { key: 'status', header: 'Status' },
    ];
    const { data, headers } = await exported(
      admin,
      'conversions',
      { companyId: client.id, sort: 'sellAmount' },
      { format: 'xlsx', columns },
    );
    const [header, ...rows] = (await readXlsxFile(data))[0].data;
    expect(headers.get('content-disposition')).toContain('Conversions 2026-06-16.xlsx');
    expect(header.slice(0, 3)).toEqual(['Sells', 'Booked', 'Status']);
    expect(header).toEqual(expect.arrayContaining(['Sell currency', 'Cost rate']));
    expect(rows.map((row) => row[0])).toEqual([250.5, 400, 1000]);
    // 11:00 in Sydney.
    expect(Math.abs(rows[0][1] - Date.parse('2026-06-16T11:00:00Z'))).toBeLessThan(1000);
    expect(rows[0][2]).toBe('Completed');
  });

  test("gives a client its own rows, without the staff's fields or the truth about a held payment", async () => {
    const columns = [{ key: 'costRate', header: 'Cost' }];
    const deals = rowsOfCsv((await exported(client.admin, 'conversions', {}, { columns })).data);
    expect(deals).toHaveLength(3);
    expect(Object.keys(deals[0]).join()).not.toMatch(/cost rate|^Cost|spread|internal/i);
    expect((await exported(busy.admin, 'payments')).data.toString()).not.toMatch(/held|screening/i);
    expect(rowsOfCsv((await exported(client.admin, 'conversions', { companyId: busy.id })).data)).toEqual([]);
    expect(rowsOfCsv((await exported(client.admin, 'payments')).data)[0].Reference).toBe("'=1+1");
  });

  test("needs the feed's permission, names a bad filter, and is audited", async () => {
    expect(await exported(await desk.as('sales'), 'postings')).toMatchObject({ status: 403 });
    expect(await exported(client.admin, 'alerts')).toMatchObject({ status: 403 });
    expect(await exported(admin, 'payments', { status: 'nothing' })).toMatchObject({
      status: 400,
      errors: { 'status.0': expect.anything() },
    });
    const entries = await desk.query(
      `select details from audit_log where action = 'POST report/exports' and outcome = 'done' order by seq`,
    );
    expect(entries[0].details).toMatchObject({ feed: 'transactions' });
  });

  test('works for every staff feed, with as many rows as it has', async () => {
    for (const feed of FEEDS.filter(
      ({ access, filter }) => reaches(access, 'staff') && filter.safeParse({}).success,
    )) {
      const { status, data } = await exported(admin, feed.name);
      const { rows, socket } = await admin.follow(feed.name, { limit: 10_000 });
      await desk.settle();
      expect([feed.name, status, rowsOfCsv(data).length]).toEqual([feed.name, 200, (await rows()).length]);
      socket.disconnect();
    }
  });
});

describe('a report', () => {
  const own = () => ({ column: 'clientReference', operator: 'is', value: client.referenceNo });
  const request = (changes) => ({
    dataset: 'conversions',
    columns: ['sellAmount'],
    filters: [own()],
    groupBy: [],
    from: '2026-06-01',
    to: '2026-06-30',
    ...changes,
  });
  const run = (changes, caller = admin) => caller.send('POST', 'report/reports', request(changes));

  test('can show, filter and group by every column of every dataset', async () => {
    const datasets = await admin.get('report/datasets');
    expect(datasets.length).toBeGreaterThanOrEqual(11);
    for (const { name, columns } of datasets) {
      const keys = columns.map((column) => column.key);
      const plain = await run({ dataset: name, columns: keys, filters: [], from: '2026-01-01' });
      expect([name, plain.data?.columns.length]).toEqual([name, keys.length]);
      for (const { key, kind } of columns.filter((column) => column.kind !== 'moment')) {
        const filters = [{ column: key, operator: 'isNot', value: kind === 'date' ? '2000-01-01' : '-1' }];
        expect([
          name,
          key,
          (await run({ dataset: name, columns: keys, filters, groupBy: [key] })).status,
        ]).toEqual([name, key, 200]);
      }
    }
  });

  test('adds amounts up only within a currency', async () => {
    const { data } = await run({ columns: ['referenceNo', 'sellAmount', 'buyAmount'], groupBy: ['status'] });
    expect(data.columns.map((column) => column.header)).toEqual([
      'Status',
      'Sell currency',
      'Buy currency',
      'Count',
      'Sell amount',
      'Buy amount',
    ]);
    expect(data.rows).toEqual([
      ['Completed', 'AUD', 'JPY', '1', '400.00', expect.stringMatching(/^38\d{3}$/)],
      ['Completed', 'AUD', 'USD', '2', '1250.50', expect.stringMatching(/^80\d\.\d\d$/)],
    ]);
  });

  test("compares amounts as they are shown, and takes a filter's text as text", async () => {
    const where = async (column, operator, value) =>
      (await run({ filters: [own(), { column, operator, value }] })).data.rows.flat();
    expect(await where('sellAmount', 'atLeast', '400')).toEqual(['1000.00', '400.00']);
    expect(await where('buyAmount', 'atLeast', '30000')).toEqual(['400.00']);
    expect(await where('client', 'contains', "%' or 1=1 --")).toEqual([]);
  });

  test('names what is wrong with a definition, and keeps to the data that the caller may read', async () => {
    expect(await run({ columns: ['constructor'] })).toMatchObject({
      status: 400,
      errors: { columns: ['Conversions has no column "constructor"'] },
    });
    expect(await run({ filters: [{ column: 'tradeDate', operator: 'is', value: 'June' }] })).toMatchObject({
      errors: { 'filters.0.value': ['Trade date takes a date, as YYYY-MM-DD'] },
    });
    const treasurer = await newUser(desk, 'Treasury');
    await desk.query(
      `update roles set permissions = array_remove(permissions, 'BUSINESS-CENTRE.REVENUE:read') where name = 'Treasury'`,
    );
    expect(await run({ dataset: 'revenue', columns: ['amount'] }, treasurer)).toMatchObject({ status: 403 });
  });

  test('shows its first 1,000 rows, and exports them all', async () => {
    const changes = { dataset: 'transactions', columns: ['amount'], to: '2026-06-10' };
    const { data } = await run(changes);
    expect([data.rows.length, data.more]).toEqual([1000, true]);
    for (const groupBy of [[], ['amount']]) {
      const rows = rowsOfCsv(
        await admin.post('report/reports/file', request({ ...changes, groupBy, format: 'csv' })),
      );
      expect(new Set(rows.map((row) => row.Amount)).size).toBe(2300);
      expect(rows).toHaveLength(2300);
    }
  });

  test('across tenants covers only those granted, and is written to their audit logs', async () => {
    await newClient(desk, { NZD: '900' }, 'kauri');
    const senior = await newUser(desk, 'Senior manager');
    const body = request({
      dataset: 'balances',
      columns: ['balance'],
      filters: [{ column: 'currency', operator: 'is', value: 'NZD' }],
    });
    expect((await senior.post('report/crossreports', body)).rows).toEqual([]);
    await desk.run((context) => changeAccess(context, senior.id, { crossTenantIds: ['kauri'] }));
    await senior.signIn(senior.username);
    expect((await senior.post('report/crossreports', body)).rows).toEqual([
      [expect.stringContaining('Kauri'), '900.00'],
    ]);
    expect(
      await desk.query(
        `select actor_id from audit_log where tenant_id = 'kauri' and action = 'POST report/crossreports'`,
      ),
    ).toEqual([{ actorId: senior.id }]);
  });
});

describe('a template', () => {
  const details = {
    name: 'Daily deals',
    dataset: 'conversions',
    columns: ['sellAmount'],
    filters: [],
    groupBy: ['pair'],
    period: 'yesterday',
    schedule: 'daily',
    format: 'csv',
    recipientIds: [],
  };
  let template;

  test('has a name of its own, goes only to those who may read it, and is not overwritten from an old copy', async () => {
    const [senior, sales] = [await desk.user('senior'), await desk.user('sales')];
    expect(
      await admin.send('POST', 'report/templates', { ...details, recipientIds: [sales.id] }),
    ).toMatchObject({ code: 'recipientMayNotRead' });
    template = await admin.post('report/templates', details);
    expect(template.nextRun).toBe('2026-06-16T20:00:00.000Z');
    expect(await admin.send('POST', 'report/templates', { ...details, name: 'DAILY DEALS' })).toMatchObject({
      code: 'templateNameTaken',
    });
    const change = () =>
      admin.send('PUT', `report/templates/${template.id}`, {
        ...details,
        recipientIds: [senior.id],
        expectedVersion: 1,
      });
    expect(await change()).toMatchObject({ data: { version: 2 } });
    expect(await change()).toMatchObject({ code: 'changedSinceRead' });
  });

  test('runs once for each day that was due, catching up those missed, and tells its recipients', async () => {
    await desk.advanceTo('2026-06-18T00:00:00Z');
    await desk.advance(0);
    await desk.advance(0);
    const senior = await desk.as('senior');
    const runs = await senior.get('report/runs?sort=creationTime');
    expect(runs.map(({ from, to, rows }) => [from, to, rows])).toEqual([
      ['2026-06-16', '2026-06-16', 2],
      ['2026-06-17', '2026-06-17', 0],
    ]);
    expect(rowsOfCsv(await senior.get(`report/runs/${runs[0].id}/file`))[0]).toEqual({
      Pair: 'AUDJPY',
      'Sell currency': 'AUD',
      Count: '1',
      'Sell amount': '400.00',
    });
    expect(
      (await senior.get('user/notifications?search=Daily deals')).map((notice) => notice.linkId),
    ).toEqual([runs[1].id, runs[0].id]);
  });

  test('stops when it is removed, and leaves its files', async () => {
    await (await desk.as('admin')).ok('DELETE', `report/templates/${template.id}`);
    await desk.advanceTo('2026-06-19T00:00:00Z');
    expect(await (await desk.as('senior')).get('report/runs')).toHaveLength(2);
  });
});
