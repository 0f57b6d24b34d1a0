import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { valueIn } from '#shared/money/market';
import { amountOf, Decimal, money } from '#shared/money/money';
import { pairOf } from '#shared/money/pair';
import { closeOutConversion } from '#gateway/modules/dealing/conversions/index';
import { insertTrade } from '#gateway/modules/dealing/hedging/index';
import { companiesToReview } from '#gateway/modules/dealing/margin/assess';
import { OpenBook } from '#gateway/modules/dealing/margin/book/open-book';
import { curvesOf, pricerOf, setCurve } from '#gateway/modules/market/pricing/index';
import { setLimits } from '#gateway/modules/money/limits/index';
import { changeSettings, tenantOf } from '#gateway/modules/parties/tenants/index';
import { SYSTEM } from '#gateway/platform/actor';
import { bankCredit, convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { plainResult, plainWorth } from '../../support/plain-margin';

const desk = useDesk();
const read = (query) => desk.gateway.platform.runner.read('harbour', SYSTEM, query);
const forward = ({ admin }, amount, buyCurrencyCode = 'USD', settlementDate = '2026-12-15') =>
  convert(admin, amount, { settlementType: 'wireTransfer', buyCurrencyCode, settlementDate });
const allow = ({ id }, maxUnrealisedLoss) =>
  desk.run((context) =>
    setLimits(context, { companyId: id, holderId: id, setBy: 'staff' }, { maxUnrealisedLoss }),
  );

async function plainResultOf({ id }) {
  const deals = await desk.query(
    `select * from conversions where company_id = '${id}' and status in ('processing', 'overdue') and not funded`,
  );
  return read(async (context) => {
    const [pricer, curves] = [await pricerOf(context), await curvesOf(context)];
    const spotDateOf = (pair) => pricer.spotDate(pair);
    return plainResult(deals, { currency: 'AUD', market: context.market, curves, spotDateOf });
  });
}

test('an amount is worth what long division in decimals makes it, halves included', () => {
  const currencies = fc.uniqueArray(fc.constantFrom('AUD', 'USD', 'JPY', 'KWD'), {
    minLength: 2,
    maxLength: 2,
  });
  const rate = fc.oneof(
    fc.constantFrom('0.5', '2', '0.25'),
    fc.integer({ min: 1, max: 2e7 }).map((n) => (n / 1e5).toFixed(5)),
  );
  fc.assert(
    fc.property(currencies, rate, fc.bigInt(-(10n ** 14n), 10n ** 14n), ([from, to], bid, minor) => {
      const market = { priceOf: () => ({ pair: pairOf(from, to), bid, ask: bid }) };
      const plain = plainWorth(Decimal(amountOf(money(from, minor))), from, to, market);
      expect(plain.eq(amountOf(valueIn(to, money(from, minor), market)))).toBe(true);
    }),
    { seed: 3, numRuns: 1000 },
  );
});

describe('the margin review', () => {
  const book = new OpenBook();
  const toReview = () => read((context) => companiesToReview(context, book));
  let client;
  beforeAll(async () => {
    client = await newClient(desk, { AUD: '60000' });
    await allow(client, 100_000_000n);
    for (const [amount, currency, date] of [
      ['300000.01', 'USD', '2026-12-15'],
      ['7777.77', 'USD', '2026-12-15'],
      ['123456.78', 'USD', '2026-08-18'],
      ['55555.55', 'JPY', '2026-10-20'],
      ['99999.99', 'EUR', '2026-09-15'],
      ['1234.56', 'GBP', '2026-06-18'],
    ])
      await forward(client, amount, currency, date);
  });

  /** A maximum of the loss itself brings no call, and one of a cent less does. */
  async function expectCallAtTheCent() {
    const lossMinor = BigInt((await plainResultOf(client)).times(-100).toFixed(0));
    for (const [spare, ids] of [
      [50_000n, []],
      [0n, []],
      [-1n, [client.id]],
      [-50_000n, [client.id]],
    ]) {
      await allow(client, lossMinor + spare);
      expect(await toReview()).toEqual(ids);
    }
    await allow(client, 100_000_000n);
  }

  test('finds a client at the very cent at which its deals, valued one by one, pass its maximum', async () => {
    const dealer = await desk.as('dealer');
    for (const [aud, yen] of fc.sample(fc.tuple(fc.nat(5000), fc.nat(9000)), { seed: 5, numRuns: 12 })) {
      desk.tick('AUDUSD', (0.655 + aud / 1e5).toFixed(5), (0.65513 + aud / 1e5).toFixed(5));
      desk.tick('USDJPY', (146 + yen / 1e3).toFixed(3));
      await expectCallAtTheCent();
      const row = (await dealer.get('trade/margin/positions')).find(({ id }) => id === client.id);
      expect(row.result).toBe((await plainResultOf(client)).toFixed(2));
    }
  });

  test('follows a new deal, a cancelled one and a change of interest rates, before any is delivered', async () => {
    const deal = await forward(client, '40000', 'SGD');
    await expectCallAtTheCent();
    await desk.run((context) => closeOutConversion(context, deal.id));
    await expectCallAtTheCent();

    const before = await plainResultOf(client);
    await desk.run(async (context) => {
      const percents = Object.entries((await curvesOf(context)).get('USD'));
      const raised = percents.map(([tenor, each]) => [tenor, Decimal(each).plus(0.1).toFixed()]);
      await setCurve(context, { currencyCode: 'USD', ...Object.fromEntries(raised) });
    });
    expect((await plainResultOf(client)).minus(before).abs().toNumber()).toBeGreaterThan(100);
    await expectCallAtTheCent();
  });

  test("follows the tenant's usual maximum, and within ten minutes a row that was changed by hand", async () => {
    await allow(client, null);
    const { defaultTerms } = (await read(tenantOf)).settings;
    const usually = (maxUnrealisedLoss) =>
      desk.run((context) =>
        changeSettings(context, { defaultTerms: { ...defaultTerms, maxUnrealisedLoss } }),
      );
    await usually('900000');
    expect(await toReview()).toEqual([]);
    await usually('1');
    expect(await toReview()).toEqual([client.id]);
    await usually(defaultTerms.maxUnrealisedLoss);

    await allow(client, 100_000_000n);
    expect(await toReview()).toEqual([]);
    await desk.query(`update limits set max_unrealised_loss = 1 where holder_id = '${client.id}'`);
    desk.clock.advance(600_000);
    desk.retick();
    expect(await toReview()).toEqual([client.id]);
    await allow(client, 100_000_000n);
  });
});

describe('the clientMargin subscription', () => {
  test('gives what the REST call does, and follows ticks and deals', async () => {
    desk.resetRates();
    const dealer = await desk.as('dealer');
    const feed = await dealer.follow('clientMargin');
    async function expectSame() {
      await feed.frames();
      await desk.settle();
      const listed = await dealer.get('trade/margin/positions');
      const rows = listed.map(({ deals, ...row }) => ({ ...row, openDeals: deals.length }));
      const byId = (one, other) => one.id.localeCompare(other.id);
      await expect.poll(async () => (await feed.rows()).toSorted(byId)).toEqual(rows.toSorted(byId));
      return rows;
    }
    await expectSame();

    const client = await newClient(desk, { AUD: '5000' });
    const deal = await forward(client, '50000', 'NZD');
    expect(await expectSame()).toContainEqual(expect.objectContaining({ id: client.id, openDeals: 1 }));
    desk.tick('NZDUSD', '0.60100');
    await expectSame();
    expect((await feed.frames()).at(-1).upserts.map(({ id }) => id)).toEqual([client.id]);
    await desk.run((context) => closeOutConversion(context, deal.id));
    expect(await expectSame()).not.toContainEqual(expect.objectContaining({ id: client.id }));

    const frames = await feed.frames();
    expect(frames.slice(1).map(({ from }) => from)).toEqual(frames.slice(0, -1).map(({ to }) => to));
    feed.socket.disconnect();
  });

  test('sends one who is slow to acknowledge only the latest', async () => {
    const socket = await (await desk.as('dealer')).connect();
    const frames = [];
    socket.on('frame', (frame, acknowledge) => frames.push({ ...frame, acknowledge }));
    await socket.emitWithAck('subscribe', { feed: 'clientMargin' });
    for (const rate of ['0.65100', '0.65200']) {
      desk.tick('AUDUSD', rate);
      await desk.settle();
    }
    const received = () => socket.emitWithAck('unsubscribe', { key: 'nothing' }).then(() => frames.length);
    expect(await received()).toBe(1);
    frames[0].acknowledge();
    expect(await received()).toBe(2);
    const [row] = frames[1].upserts;
    expect(row.result).toBe((await plainResultOf(row)).toFixed(2));
    socket.disconnect();
  });

  test("is refused to clients, and shows no other tenant's", async () => {
    expect((await (await desk.as('client.admin')).follow('clientMargin')).reply).toMatchObject({
      code: 'noPermission',
    });
    const theirs = await (await desk.as('admin', 'kauri')).follow('clientMargin');
    expect([theirs.reply, await theirs.rows()]).toEqual([{ ok: true }, []]);
    theirs.socket.disconnect();
  });
});

describe('running sums', () => {
  const trade = (valueDate, baseMinor) => (context) =>
    insertTrade(context, {
      dealId: randomUUID(),
      companyId: null,
      pair: 'GBPJPY',
      valueDate,
      baseMinor,
      counterMinor: -2n * baseMinor,
      baseSpreadMinor: 0n,
      counterSpreadMinor: 0n,
    });

  test('give each date to come, and the past dates as one', async () => {
    for (const [date, minor] of [
      ['2026-05-01', 100n],
      ['2026-06-01', 2000n],
      ['2026-07-01', 30_000n],
      ['2026-07-01', -30_000n],
    ])
      await desk.run(trade(date, minor));
    const dealer = await desk.as('dealer');
    async function since(from) {
      const rows = (await (await dealer.follow('datedPositions', { from })).rows()).filter(({ id }) =>
        id.startsWith('GBPJPY'),
      );
      return Object.fromEntries(rows.map((row) => [row.valueDate, [row.baseAmount, row.counterAmount]]));
    }
    expect(await since('2026-06-16')).toEqual({ null: ['21.00', '-4200'], '2026-07-01': ['0.00', '0'] });
    expect(Object.keys(await since('2026-05-01')).sort()).toEqual(['2026-05-01', '2026-06-01', '2026-07-01']);
  });

  test.runIf(process.env.TEST_DATABASE_URL)(
    'keep no trade waiting for another of the same pair and date',
    async () => {
      let release, written;
      const [held, isWritten] = [
        new Promise((resolve) => (release = resolve)),
        new Promise((resolve) => (written = resolve)),
      ];
      const slow = desk.run((context) =>
        trade(
          '2026-06-01',
          1n,
        )(context)
          .then(written)
          .then(() => held),
      );
      await isWritten;
      await desk.run(trade('2026-06-01', 2n));
      release();
      await slow;
      const rows = await (await desk.as('dealer')).get('trade/positions');
      expect(rows.find(({ id }) => id === 'GBPJPY').baseAmount).toBe('21.03');
    },
  );

  test('await what the wallet does not cover, earliest first, both before and after it is counted', async () => {
    const client = await newClient(desk, { AUD: '1500' });
    await forward(client, '20000', 'USD', '2026-11-10');
    await forward(client, '10000', 'USD', '2026-11-04');
    async function expectAwaited(amounts) {
      for (const then of [() => desk.advance(5000), () => {}]) {
        const rungs = await (
          await desk.as('treasury')
        ).get('report/cashladder?currencyCode=AUD&from=2026-06-16');
        expect(
          ['2026-11-04', '2026-11-10'].map((date) => rungs.find(({ day }) => day === date)?.moneyIn),
        ).toEqual(amounts);
        await then();
      }
      expect(await desk.query('select from wallets_to_recount')).toEqual([]);
    }
    // The 1,500 is all held as initial margin.
    await expectAwaited(['10000.00', '20000.00']);
    await bankCredit(desk, client.referenceNo, '4000');
    await expectAwaited(['6000.00', '20000.00']);
    await bankCredit(desk, client.referenceNo, '7000');
    await expectAwaited([undefined, '19000.00']);
  });

  test('are checked against their records, and can be made afresh', async () => {
    await desk.query(`update trade_sums set base_minor = base_minor + 1 where value_date = '2026-05-01';
      update awaited_days set minor = minor + 1 where due_date = '2026-11-10'`);
    expect(await desk.problems()).toEqual([
      expect.stringContaining('The GBPJPY position for 2026-05-01 is kept as {1,0,101,-200,0,0}'),
      'The cash ladder awaits 1900001 AUD on 2026-11-10, but the funding requests need 1900000',
    ]);
    await desk.query('call sum_trades_afresh(); call count_awaited_afresh()');
    expect(await desk.problems()).toEqual([]);
  });
});
