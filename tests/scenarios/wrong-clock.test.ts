import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { balancesOf, bankCredit, convert, newClient, pay, quote } from '../support/business';
import { MachineDesk } from '../support/machine';
import { executed } from '../support/options';
import { placeOrder } from '../support/orders';
import { reviewOf, tryClosing } from '../support/packs';
import { forward } from './forwards';

const [MINUTE, HOUR, DAY, YEAR] = [60_000, 3_600_000, 86_400_000, 365 * 86_400_000];

// It is 13:00 on Tuesday 16 June 2026 in Sydney.
let desk;
let client;
beforeEach(async () => {
  desk = await new MachineDesk().begin();
  client = await newClient(desk, { AUD: '100000' });
});
afterEach(async () => {
  try {
    expect(await desk.problems()).toEqual([]);
    expect(desk.errors.filter(({ clockSays }) => !clockSays)).toEqual([]);
  } finally {
    await desk.close();
  }
});

const asClient = () => desk.as(client.admin.username);
const status = async (tenant?) => (await desk.as('admin', tenant)).get('application/status');
const confirm = async (time = desk.clock.now(), tenant?) =>
  (await desk.as('admin', tenant)).send('POST', 'application/clock/confirm', { time });
const closeDay = async (day) => (await desk.as('admin')).send('POST', 'report/closeddays', { day });
const statuses = () =>
  desk.query(`select (select status from options) as option, (select status from orders) as "order",
    (select status from conversions where type = 'forward' order by seq limit 1) as forward, (select status from payments) as payment`);
const AT_REST = [{ option: 'live', order: 'open', forward: 'processing', payment: 'scheduled' }];

async function businessThatTimeEnds() {
  const admin = await asClient();
  await executed(desk, client);
  await placeOrder(admin, {
    expiryType: 'goodTillDate',
    expiryDate: '2026-06-17',
    expiryTime: '17:00',
    expiryTimeZone: 'Australia/Sydney',
  });
  await forward(admin, '1000');
  await pay(admin, '100', { paymentDate: '2026-06-18' });
  await desk.advance(0);
  expect(await statuses()).toEqual(AT_REST);
}

async function runForAMinute() {
  await desk.check();
  await desk.advance(MINUTE);
  await desk.check();
  await desk.advance(0);
}

const outOfOrder = () =>
  desk.query(`select cause_kind from (select cause_kind, posted_at, max(posted_at) over (order by seq) as latest from journals) as j
    where posted_at < latest or posted_at > '${desk.clock.now().toISOString()}'`);

describe('a clock in doubt', () => {
  test.each([
    ['jumps a year while running', 'jumped', () => desk.setError(YEAR)],
    ['jumps two days while running', 'jumped', () => desk.setError(2 * DAY)],
    ['jumps back a day while running', 'jumped', () => desk.setError(-DAY)],
    ['starts two days ahead', 'jumped', () => desk.restart({ errorMs: 2 * DAY })],
    ['boots a year ahead', 'longStop', () => desk.restart({ errorMs: YEAR, reboot: true })],
    ['boots a year behind', 'behind', () => desk.restart({ errorMs: -YEAR, reboot: true })],
    [
      'boots two days ahead of its database',
      'database',
      () => {
        desk.machine.databaseErrorMs = 0;
        return desk.restart({ errorMs: 2 * DAY, reboot: true });
      },
    ],
  ])('that %s ends nothing, and correcting it is enough', async (_, reason, goWrong) => {
    await businessThatTimeEnds();
    const written = () =>
      desk.query(`select (select count(*) from journals) as journals, (select count(*) from quotes) as quotes,
        (select max(as_of) from house_checkpoints) as checkpoint`);
    const before = await written();

    await goWrong();
    await desk.gateway.runSchedules();
    await runForAMinute();
    expect((await status()).clockDoubt).toMatchObject({ reason, isYoursToConfirm: true });
    expect(
      await (
        await asClient()
      ).send('POST', 'rate/quotes', {
        sellCurrencyCode: 'AUD',
        buyCurrencyCode: 'USD',
        fixedSide: 'sell',
        amount: '10',
      }),
    ).toMatchObject({ status: 503, code: 'clockInDoubt' });
    expect(await closeDay('2026-06-16')).toMatchObject({ code: 'clockInDoubt' });
    expect(desk.gateway.isLeading).toBe(false);
    expect([await statuses(), await written()]).toEqual([AT_REST, before]);

    desk.setError(0);
    await runForAMinute();
    expect([(await status()).clockDoubt, desk.gateway.isLeading]).toEqual([null, true]);
    expect(await convert(await asClient(), '100')).toMatchObject({
      creationTime: desk.clock.now().toISOString(),
    });
    expect([await statuses(), await outOfOrder()]).toEqual([AT_REST, []]);
    expect(await desk.query(`select from sessions where expires_at > '2026-06-24'`)).toEqual([]);
  });

  test('is told to the operator, who can still stop things, and survives a restart', async () => {
    desk.setError(2 * DAY);
    await runForAMinute();
    const cause = 'The clock has jumped 2 days forward.';
    expect(desk.errors).toMatchObject([{ msg: expect.stringContaining(cause) }]);
    expect(await desk.gateway.platform.metrics.registry.metrics()).toContain('crossrate_clock_in_doubt 1\n');
    expect(await desk.query(`select from sandbox_mail where subject like '%${cause}'`)).not.toEqual([]);
    const admin = await desk.as('admin');
    expect((await admin.send('GET', 'health/ready')).status).toBe(200);
    expect(
      await admin.put(`company/companies/freeze/${client.id}`, { reason: 'Until we know' }),
    ).toMatchObject({ status: 'frozen' });

    await desk.restart({ errorMs: 2 * DAY, reboot: true });
    expect(desk.doubt).toBe('jumped');
  });

  test('that is right is confirmed by the operator alone, on the record, and all that is due then happens', async () => {
    await businessThatTimeEnds();
    expect(await confirm()).toMatchObject({ code: 'clockNotInDoubt' });
    await desk.restart({ afterMs: 100 * DAY, reboot: true });
    expect((await status('kauri')).clockDoubt).toMatchObject({ reason: 'longStop', isYoursToConfirm: false });
    expect(await confirm(undefined, 'kauri')).toMatchObject({ status: 403 });
    expect(await confirm(new Date('2026-06-17'))).toMatchObject({ code: 'timeDiffers' });
    expect(await confirm()).toMatchObject({ status: 200 });

    await desk.advance(0);
    expect(await statuses()).toEqual([
      { option: 'live', order: 'expired', forward: 'completed', payment: 'awaitingAuthorisation' },
    ]);
    // Its cut was nine days ago, and the mid is now between its strikes.
    expect(await (await desk.as('treasury')).get('trade/options/expiry')).toMatchObject([
      { allowedActions: ['fix'] },
    ]);
    const { name } = await desk.user('admin');
    expect(
      await desk.query(
        `select tenant_id, actor_name from audit_log where action = 'confirm the time' order by 1`,
      ),
    ).toEqual([
      { tenantId: 'harbour', actorName: name },
      { tenantId: 'kauri', actorName: name },
      { tenantId: 'real', actorName: name },
    ]);
    await desk.restart();
    expect(desk.doubt).toBeUndefined();
  });

  test('cannot be confirmed back past more than a week of journals', async () => {
    for (let day = 0; day < 8; day++) {
      await desk.advance(DAY);
      await bankCredit(desk, client.referenceNo, '10');
    }
    await desk.restart({ errorMs: -YEAR });
    const journals = await desk.query('select posted_at from journals order by seq');
    expect(await confirm()).toMatchObject({ code: 'booksFarAhead' });
    expect([desk.doubt, await desk.query('select posted_at from journals order by seq')]).toEqual([
      'behind',
      journals,
    ]);
  });
});

test('a weekend off needs nobody', async () => {
  await businessThatTimeEnds();
  await desk.restart({ afterMs: 3 * DAY, reboot: true });
  await convert(await asClient(), '100');
  await runForAMinute();
  expect(await statuses()).toMatchObject([{ order: 'expired', payment: 'awaitingAuthorisation' }]);
});

describe('a clock that was believed while it was ahead', () => {
  test('for five seconds, ends nothing', async () => {
    await businessThatTimeEnds();
    await desk.restart({ errorMs: 2 * DAY, reboot: true });
    await desk.advance(5000);
    desk.setError(0);
    await convert(await asClient(), '100');
    await runForAMinute();
    expect(await statuses()).toEqual(AT_REST);
  });

  test.each([
    ['two days', 2 * DAY, false],
    ['a year, on the word of the operator', YEAR, true],
  ])('by %s, leaves books that go on at the true time', async (_, errorMs, isConfirmed) => {
    await desk.restart({ errorMs, reboot: true });
    if (isConfirmed) await confirm();
    await runForAMinute();
    await bankCredit(desk, client.referenceNo, '50000');
    expect(await closeDay('2026-06-17')).toMatchObject({ status: 200 });
    const { id: quoteId } = await quote(await asClient(), '100');

    await desk.restart();
    expect(desk.doubt).toBe(isConfirmed ? 'behind' : undefined);
    if (isConfirmed) {
      expect((await status()).clockDoubt.later).toEqual({ journals: 1, closedDays: 1 });
      await confirm();
      await desk.check();
    }
    const admin = await asClient();
    expect(
      await admin.send('POST', 'trade/conversions', { quoteId, settlementType: 'eWallet' }),
    ).toMatchObject({ code: 'quoteExpired' });
    await convert(admin, '120000');
    expect((await balancesOf(admin)).AUD[0]).toBe('30000.00');
    const today = await admin.get('account/transactions?currencyCode=AUD&from=2026-06-16&to=2026-06-16');
    expect(today.map(({ balance }) => balance)).toEqual(['30000.00', '150000.00', '100000.00']);
    expect(await outOfOrder()).toEqual([]);
    expect(
      await desk.query(`select details from audit_log where tenant_id = 'harbour' and details ? 'redated'`),
    ).toMatchObject([
      {
        details: {
          reopened: ['2026-06-17'],
          redated: [{ cause: expect.stringMatching(/^deposit:/), was: expect.any(String) }],
        },
      },
    ]);

    await desk.advance(3 * DAY);
    expect(await closeDay('2026-06-18')).toMatchObject({ status: 200 });
  });

  test('voids the close of a month whose days it reopens, and of no other', async () => {
    const goTo = async (afterMs, errorMs) => {
      await desk.restart({ afterMs, errorMs, reboot: true });
      await confirm();
      await runForAMinute();
    };
    await goTo(20 * DAY, 30 * DAY);
    expect((await reviewOf(desk, '2026-06')).blocks).toEqual([]);
    await tryClosing(desk, '2026-06');
    await tryClosing(desk, '2026-07');
    await goTo(1000, 0);
    expect(await (await desk.as('admin')).get('report/closedmonths')).toMatchObject([
      { month: '2026-07', status: 'void', packName: 'Void Audit pack harbour 2026-07.zip' },
      { month: '2026-06', status: 'closed' },
    ]);
    await goTo(30 * DAY, 0);
    expect(await tryClosing(desk, '2026-07')).toMatchObject({ data: { status: 'closed' } });
  });

  test('runs again the scheduled reports that it ran early', async () => {
    const report = {
      name: 'Deals',
      dataset: 'conversions',
      columns: ['sellAmount'],
      filters: [],
      groupBy: ['pair'],
    };
    await (
      await desk.as('admin')
    ).post('report/templates', {
      ...report,
      period: 'yesterday',
      format: 'csv',
      schedule: 'daily',
      recipientIds: [],
    });
    const nextRun = async () => (await (await desk.as('admin')).get('report/templates'))[0].nextRun;
    await desk.restart({ errorMs: 2 * DAY, reboot: true });
    await runForAMinute();
    expect(await nextRun()).toBe('2026-06-17T20:00:00.000Z');
    await desk.restart();
    await desk.advance(0);
    expect(await nextRun()).toBe('2026-06-16T20:00:00.000Z');
  });

  test('for more than an hour, is not put back unasked', async () => {
    await desk.restart({ errorMs: 2 * DAY, reboot: true });
    await desk.advance(2 * HOUR);
    await desk.restart();
    expect(desk.doubt).toBe('behind');
  });
});

test('a small step back stops nothing, and dates no journal before the last', async () => {
  await convert(await asClient(), '100');
  desk.setError(-10 * MINUTE);
  await convert(await asClient(), '100');
  await desk.check();
  expect([desk.doubt, desk.clock.now().getTime()]).toEqual([undefined, desk.machine.wallMs()]);
  desk.setError(0);
  expect(await outOfOrder()).toEqual([]);
});

test('with no heartbeat yet, as after the upgrade, what is audited in the wrong year does not lift the doubt', async () => {
  await businessThatTimeEnds();
  await desk.query(
    `update tenants set simulated = false; update heartbeat set seen_at = null, boot_id = null`,
  );
  await desk.stop();
  desk.machine.errorMs = YEAR;
  await desk.open();
  await desk.as('client.admin');
  await desk.check();
  await desk.check();
  expect([desk.doubt, await statuses()]).toEqual(['longStop', AT_REST]);
  desk.setError(0);
  await desk.check();
  expect(desk.doubt).toBeUndefined();
});
