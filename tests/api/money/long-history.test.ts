// What is kept so that history need not be read again, against reading it all.
import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { bank, house, post, transfer } from '#gateway/modules/money/ledger/index';
import { forward } from '../../scenarios/forwards';
import { goTo, nextDay } from '../../support/books';
import { authoriseAndSend, convert, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk({ adapters: { statements: undefined } });
const get = async (path) => (await desk.as('admin')).get(`report/${path}`);
const close = async (day) => (await desk.as('admin')).send('POST', 'report/closeddays', { day });
const earn = (minor, day?) =>
  desk.run((context) =>
    post(
      context,
      { kind: 'test', id: randomUUID() },
      [transfer(bank(null), house('feeRevenue'), { currency: 'USD', minor })],
      day,
    ),
  );

let client, deal;

test('a deal that has yet to settle holds the time zone, though nothing is posted', async () => {
  await desk.advanceTo('2026-06-17T01:00:00+10:00');
  client = await newClient(desk);
  await convert(client.admin, '1000', { settlementType: 'wireTransfer' });
  expect(await desk.query('select from journals')).toEqual([]);
  const admin = await desk.as('admin');
  const { version, ...tenant } = await admin.get('tenant/tenants/current');
  const change = { ...tenant, timeZone: 'Australia/Perth', expectedVersion: version };
  expect(await admin.send('PUT', 'tenant/tenants/current', change)).toMatchObject({
    code: 'zoneOnAnotherDay',
  });
});

test('a reopened closing of 0.1.0 gives no rate', async () => {
  await desk.query(`insert into closed_days (tenant_id, id, day, ends_at, mids, closed_by_id, closed_by, reopened_by, created_at) values
    ('kauri', gen_random_uuid(), '2026-05-04', '2026-05-04 12:00Z', '{"NZDCHF": "0.4"}', gen_random_uuid(), 'A', 'B', '2026-05-05Z'),
    ('kauri', gen_random_uuid(), '2026-05-05', '2026-05-05 12:00Z', '{"NZDCHF": "0.5"}', gen_random_uuid(), 'A', null, '2026-05-06Z')`);
  const { rates } = await (await desk.as('admin', 'kauri')).get('report/closingmarkets?day=2026-05-04');
  expect(rates.CHF).toMatchObject({ mid: '0.500000', evidence: 'later' });
});

describe('after ten days of business', () => {
  beforeAll(async () => {
    await desk.advanceTo('2026-06-17T11:00:00+10:00');
    client = await newClient(desk, { AUD: '90000' });
    deal = await convert(client.admin, '1000');
    await forward(client.admin, '20000');
    await authoriseAndSend(desk, await pay(client.admin, '700'));
    await goTo(desk, '2026-06-19');
    await earn(300n);
    desk.tick('AUDUSD', '0.64000');
    await goTo(desk, '2026-06-23');
    await earn(5000n, '2026-06-18');
    await earn(70n, '2026-06-22');
    await goTo(desk, '2026-06-26');
    expect((await close('2026-06-19')).status).toBe(200);
    await earn(11n, '2026-06-18');
    await nextDay(desk);
  });

  test('the trial balance at any moment is the sum of the postings valued before it', async () => {
    for (let hours = 0; hours < 12 * 24; hours += 7) {
      const before = new Date(Date.parse('2026-06-16T00:00:00Z') + hours * 3_600_000).toISOString();
      const day = `('${before}' at time zone 'Australia/Sydney')::date`;
      const plain = await desk.query(`
        select kind || ' ' || currency || ' ' || (sum(minor) / 100)::numeric(20, 2) as line from postings
        where tenant_id = 'harbour' and (value_date < ${day} or value_date = ${day} and posted_at < '${before}') group by kind, currency`);
      const { accounts } = await get(`trialbalance?before=${before}`);
      expect(
        accounts.map((row) => `${row.account} ${row.currencyCode} ${row.credit ?? `-${row.debit}`}`).sort(),
        before,
      ).toEqual(plain.map(({ line }) => line).sort());
    }
  });

  test('an account that the reader cannot see, or that does not exist, has no postings', async () => {
    const treasury = await desk.as('treasury');
    for (const account of ['frozen', "it's"])
      expect(await treasury.get(`report/postings?account=${account}`)).toEqual([]);
  });

  test('revenue from kept days is that of their postings, and verify checks it', async () => {
    await earn(900n);
    const read = () =>
      Promise.all(
        ['day', 'pair', 'product', 'dealer'].map((by) =>
          get(`revenue?from=2026-06-01&to=2026-06-30&by=${by}`),
        ),
      );
    const kept = await read();
    expect(kept[0].currencies.find(({ currencyCode }) => currencyCode === 'USD')).toMatchObject({
      fees: '62.81',
    });
    await desk.query(`update book_days set revenue = '[]' where day = '2026-06-22'`);
    expect(await desk.problems()).toEqual([
      '2026-06-22 is kept with 0 USD of feeRevenue, but its postings sum to 70',
    ]);
    await desk.query('update book_days set revenue = null');
    expect(await read()).toEqual(kept);
  });

  const shift =
    (table, column, where = 'true') =>
    (by) =>
      `update ${table} set ${column} = ${column} + ${by} where ${where}`;
  let lastClosed = 19;

  test.each([
    ['a settled deal', shift('conversions', 'buy_minor', `status = 'completed'`)],
    ['a deposit', shift('deposits', 'minor', `status = 'completed'`)],
    ['a payment', shift('payments', 'fee_minor')],
    ['a transfer', shift('transfers', 'minor', `credit_kind = 'spreadRevenue'`)],
    ['a wallet entry', shift('wallet_entries', 'minor')],
    [
      'an old checkpoint',
      shift('house_checkpoints', 'minor', `kind = 'available' and as_of < '2026-06-20Z'`),
    ],
  ])('a change to %s that an earlier closing verified stops the next', async (_, change) => {
    const day = `2026-06-${++lastClosed}`;
    expect(await desk.query('select from verified_ledgers')).toHaveLength(1);
    await desk.query(change(1));
    expect(await close(day)).toMatchObject({ code: 'ledgerUnsound' });
    expect(await close(day)).toMatchObject({ code: 'ledgerUnsound' });
    await desk.query(change(-1));
    expect((await close(day)).status).toBe(200);
  });

  test('a transfer that is slipped into an old journal is found', async () => {
    await desk.query(`
      insert into transfers (tenant_id, journal_id, debit_kind, credit_kind, currency, minor, posted_at, value_date)
      select tenant_id, id, 'bank', 'capital', 'AUD', 5, posted_at, value_date from journals where cause_id = '${deal.id}'`);
    expect(await close('2026-06-26')).toMatchObject({ code: 'ledgerUnsound' });
    await desk.query(`delete from transfers where credit_kind = 'capital' and minor = 5`);
    expect((await close('2026-06-26')).status).toBe(200);
  });

  test('a closing does not read what was verified, and verify does', async () => {
    const unnoticed = (by) =>
      desk.query(`alter table conversions disable trigger user; ${shift('conversions', 'buy_minor', `id = '${deal.id}'`)(by)};
        alter table conversions enable trigger user`);
    await nextDay(desk);
    await unnoticed(1);
    expect((await close('2026-06-27')).status).toBe(200);
    expect((await get('ledger/verify')).problems).toEqual([
      expect.stringContaining(`conversion:${deal.id}:settled`),
    ]);
    await unnoticed(-1);
  });

  test('verify checks the sums that a closing kept, and rebuilding discards them', async () => {
    await desk.query(`update verified_ledgers set sums = sums - 0`);
    expect(await get('ledger/verify')).toMatchObject({
      hasWrongCheckpoints: true,
      problems: [expect.any(String)],
    });
    await (await desk.as('admin')).post('report/ledger/checkpoints/rebuild');
    expect((await get('ledger/verify')).problems).toEqual([]);
  });

  test('verify finds a wrong record in whichever slice of a long ledger it lies', async () => {
    await desk.query(`select setval(pg_get_serial_sequence('transfers', 'seq'), 31000)`);
    await earn(1n);
    await desk.advance(2 * 3_600_000);
    expect((await get('ledger/verify')).problems).toEqual([]);
    const ids = [...'05af'].map((digit) => digit.repeat(32));
    await desk.query(`
      insert into goodwill_credits (tenant_id, id, company_id, reference_no, status, currency, minor, worth_currency, worth_minor, reason, timeline, created_at)
      select 'harbour', id::uuid, '${client.id}', id, 'completed', 'AUD', 1, 'AUD', 1, '', '[]', now() from unnest('{${ids}}'::text[]) as id`);
    expect((await get('ledger/verify')).problems.map((problem) => problem.slice(0, 32))).toEqual(ids);
    await desk.query('delete from goodwill_credits');
  });
});
