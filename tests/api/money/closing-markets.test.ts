import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays } from '#shared/calendar/date';
import { Decimal } from '#shared/money/money';
import { valueExposure } from '#streams/risk/exposure';
import { bookOf } from '#gateway/modules/dealing/hedging/index';
import { bank, house, post, transfer } from '#gateway/modules/money/ledger/index';
import { amend } from '../../scenarios/forwards';
import { byKey, expectBridged, goTo, nextDay, profitOf, sum, todayOn } from '../../support/books';
import { balancesOf, convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';

const get = async (desk, path) => (await desk.as('admin')).get(`report/${path}`);

describe('a closing market', () => {
  const desk = useDesk();
  const rateOn = async (day, currency = 'USD') =>
    (await get(desk, `closingmarkets?day=${day}`)).rates[currency];
  const earn = (currency, minor, day?) =>
    desk.run((context) =>
      post(
        context,
        { kind: 'test', id: crypto.randomUUID() },
        [transfer(bank(null), house('feeRevenue'), { currency, minor })],
        day,
      ),
    );
  const partsOn = async (from, to = from) => byKey((await profitOf(desk, from, to)).parts, 'account');

  test('is not made for each day since a slip in a year', async () => {
    const slip = [transfer(bank(null), house('feeRevenue'), { currency: 'NZD', minor: 500n })];
    await desk.run(
      (context) => post(context, { kind: 'test', id: crypto.randomUUID() }, slip, '2006-06-16'),
      'kauri',
    );
    await desk.advance(0);
    const profit = await (await desk.as('admin', 'kauri')).get('report/profit?from=1970-01-01&to=2026-06-15');
    expect([profit.days.length, profit.days[0], profit.total]).toMatchObject([
      92,
      { day: '2026-03-16', total: '5.00' },
      '5.00',
    ]);
  });

  test('gives days that are closed together each its own mid', async () => {
    for (const mid of ['0.64000', '0.62500']) {
      desk.tick('AUDUSD', mid);
      await earn('USD', 100_000n);
      await nextDay(desk);
    }
    desk.tick('AUDUSD', '0.61000');
    await (await desk.as('treasury')).post('report/closeddays', { day: '2026-06-17' });
    expect((await get(desk, 'revenue?from=2026-06-01&to=2026-06-17')).days).toEqual([
      { day: '2026-06-16', total: '1562.50' },
      { day: '2026-06-17', total: '1600.00' },
    ]);
    expect(await partsOn('2026-06-17')).toEqual({ feeRevenue: '1600.00', unrealisedOwnFunds: '37.50' });
  });

  test('carries a currency at its average cost, and takes in a journal that is dated back', async () => {
    desk.tick('AUDUSD', '0.62500');
    await goTo(desk, '2026-06-19');
    expect(await partsOn('2026-06-18')).toEqual({});
    // USD 2,000 cost 3,162.50. A quarter goes for 800.00, against a cost of 790.62 or so.
    await earn('USD', -50_000n, '2026-06-18');
    const expected = { feeRevenue: '-800.00', currencyGains: '9.38', unrealisedOwnFunds: '-9.38' };
    expect(await partsOn('2026-06-18')).toEqual(expected);
    await desk.advance(0);
    expect(await partsOn('2026-06-18')).toEqual(expected);
    expect(await rateOn('2026-06-19')).toMatchObject({ evidence: 'live' });
  });

  test('is rebuilt from candles and reference rates after an outage, and says so', async () => {
    const hour = Date.parse('2026-06-22T13:00:00Z');
    await desk.query(
      `insert into candles values ('AUDUSD', '1h', ${hour}, 0.6, 0.6, 0.6, 0.62), ('AUDUSD', '1h', ${hour + 3_600_000}, 1, 1, 1, 0.7)`,
    );
    await desk.query(
      `insert into reference_rates values ('2026-06-23', '[["AUD", "1.6"], ["USD", "1.024"]]')`,
    );
    await desk.advanceTo('2026-06-26T01:00:00Z');
    expect([
      await rateOn('2026-06-22'),
      await rateOn('2026-06-23'),
      await rateOn('2026-06-24'),
    ]).toMatchObject([
      { mid: '0.620000', evidence: 'candle' },
      { mid: '0.640000', evidence: 'reference' },
      { mid: '0.640000', evidence: 'reference' },
    ]);
    expect((await profitOf(desk, '2026-06-17', '2026-06-20')).estimatedDays).toEqual([
      '2026-06-19',
      '2026-06-20',
    ]);
  });

  test('takes a rate by hand only for a currency that has none', async () => {
    await earn('FJD', 30_000n, '2026-06-24');
    await desk.advance(0);
    expect(await profitOf(desk, '2026-06-24', '2026-06-26')).toMatchObject({ unpriced: ['FJD'] });
    const give = async (day, currencyCode, mid) =>
      (await desk.as('treasury')).send('POST', 'report/closingmarkets/rates', { day, currencyCode, mid });
    expect(await give('2026-06-24', 'USD', '0.7')).toMatchObject({ code: 'dayHasRate' });
    expect(await give('2026-06-17', 'FJD', '1.5')).toMatchObject({ code: 'dayClosed' });
    expect(await give('2026-06-26', 'FJD', '1.5')).toMatchObject({ code: 'dayNotOver' });
    expect(await give('2026-06-24', 'FJD', '0.00000001')).toMatchObject({ code: 'rateTooSmall' });
    await give('2026-06-24', 'FJD', '0.66');
    await give('2026-06-24', 'FJD', '1.5');
    const profit = await profitOf(desk, '2026-06-24', '2026-06-26');
    expect([profit.unpriced, byKey(profit.parts, 'account').feeRevenue]).toEqual([[], '200.00']);
    expect(await rateOn('2026-06-25', 'FJD')).toMatchObject({ mid: '1.500000', evidence: 'given' });
  });
});

describe('what the house holds', () => {
  const desk = useDesk();
  const postTo = (from, to, amounts) =>
    desk.run((context) =>
      post(
        context,
        { kind: 'test', id: crypto.randomUUID() },
        Object.entries(amounts).map(([currency, minor]) => transfer(from, to, { currency, minor })),
      ),
    );

  test('is realised when it is sold through another pair, and what a provider is owed is a liability', async () => {
    const dealer = await desk.as('dealer');
    const { id: providerId } = await dealer.post('trade/providers', { name: 'Cedar' });
    async function deal(currencyPair, side, amount, rate) {
      const terms = { currencyPair, side, amount, valueDate: todayOn(desk), dealt: { providerId, rate } };
      await (await desk.as('dealer')).post('trade/covers', terms);
      await desk.advance(0);
    }
    desk.tick('AUDUSD', '0.62500');
    desk.tick('EURUSD', '1.25000');
    await deal('EURAUD', 'buy', '100000', '2');
    await nextDay(desk);
    expect(await get(desk, 'balancesheet?day=2026-06-16')).toMatchObject({
      assets: [{ account: 'provider', amount: '100000.00', value: '200000.00' }],
      liabilities: [{ account: 'owedToProviders', currencyCode: 'AUD', value: '200000.00' }],
    });
    desk.tick('EURUSD', '1.30000');
    await deal('EURUSD', 'sell', '100000', '1.3');
    await deal('AUDUSD', 'buy', '208000', '0.625');
    await nextDay(desk);
    desk.tick('EURUSD', '1.27000');
    const profit = await profitOf(desk, '2026-06-01', '2026-06-30', 'pair');
    expect(profit).toMatchObject({ realised: '8000.00', unrealised: '0.00' });
    expectBridged(profit);
    expect((await get(desk, 'balancesheet?day=2026-06-18')).totals).toEqual({
      assets: '8000.00',
      liabilities: '0.00',
      equity: '8000.00',
    });
  });

  test('as capital is no profit when its currency first gets a rate', async () => {
    await postTo(bank(null), house('capital'), { CAD: 50_000_000n });
    await goTo(desk, '2026-06-20');
    await (await desk.as('treasury')).post('report/closeddays', { day: '2026-06-19' });
    desk.tick('USDCAD', '1.25000');
    await nextDay(desk);
    expect((await profitOf(desk, '2026-06-19', '2026-06-19')).unpriced).toEqual(['CAD']);
    expect((await profitOf(desk, '2026-06-18', '2026-06-20')).total).toBe('0.00');
    expect((await get(desk, 'balancesheet?day=2026-06-20')).equity[0]).toMatchObject({
      account: 'capital',
      value: '640000.00',
    });
  });

  test("keeps Friday's close over a weekend, and has only an estimate after a source has been silent", async () => {
    const evidenceOn = async (day) => (await get(desk, `closingmarkets?day=${day}`)).rates.USD.evidence;
    async function silentUntil(lastPrice, then) {
      await desk.advanceTo(lastPrice);
      desk.clock.set(new Date(then));
      await desk.gateway.runSchedules();
    }
    await silentUntil('2026-06-24T11:00:00+10:00', '2026-06-25T00:10:00+10:00');
    expect(await evidenceOn('2026-06-24')).toBe('candle');
    await silentUntil('2026-06-26T16:59:00-04:00', '2026-06-29T00:10:00+10:00');
    expect(await evidenceOn('2026-06-28')).toBe('close');
  });

  test('stays in its day when the time zone changes', async () => {
    async function moveTo(timeZone) {
      const admin = await desk.as('admin');
      const { version, ...tenant } = await admin.get('tenant/tenants/current');
      return admin.send('PUT', 'tenant/tenants/current', { ...tenant, timeZone, expectedVersion: version });
    }
    expect(await moveTo('Australia/Perth')).toMatchObject({ code: 'zoneOnAnotherDay' });
    await desk.advanceTo('2026-06-29T00:11:00+08:00');
    await convert((await newClient(desk, { AUD: '5000' })).admin, '1000');
    expect((await moveTo('Australia/Perth')).status).toBe(200);
    await desk.advanceTo('2026-06-29T23:00:00+08:00');
    expect(await moveTo('Australia/Sydney')).toMatchObject({ code: 'zoneOnAnotherDay' });
    await desk.advanceTo('2026-06-30T12:00:00+08:00');
    for (const day of ['2026-06-28', '2026-06-29']) expectBridged(await profitOf(desk, day, day));
  });
});

describe("over a deal's life", () => {
  const desk = useDesk();
  const PAIRS = {
    USD: ['AUDUSD', 0.65],
    SGD: ['AUDSGD', 0.83],
    EUR: ['EURAUD', 1.78],
    JPY: ['AUDJPY', 97.5],
  };
  const story = fc.record({
    amount: fc.integer({ min: 1000, max: 40_000 }),
    buys: fc.boolean(),
    kind: fc.constantFrom('spot', 'forward', 'covered', 'rolled', 'cancelled'),
    moves: fc.array(fc.integer({ min: -150, max: 150 }), { minLength: 5, maxLength: 5 }),
  });
  /** The house's cash in each currency's pair, as its clients' wallets and its covers show it. */
  const cash = Object.fromEntries(
    Object.keys(PAIRS).map((currency) => [currency, { AUD: Decimal(0), [currency]: Decimal(0) }]),
  );
  const midOf = (currency) => desk.rates.get(PAIRS[currency][0])[0];
  const isBase = (currency) => PAIRS[currency][0].startsWith(currency);
  const move = (currency, points) =>
    desk.tick(
      PAIRS[currency][0],
      (PAIRS[currency][1] * (1 + points / 10_000)).toFixed(currency === 'JPY' ? 3 : 5),
    );

  async function open(currency, { amount, buys, kind }, valueDate, provider) {
    const opening = { AUD: '200000', [currency]: '50000' };
    const client = await newClient(desk, opening);
    const sides = buys
      ? { buyCurrencyCode: currency, fixedSide: 'buy' }
      : { sellCurrencyCode: currency, buyCurrencyCode: 'AUD' };
    const deal = await convert(client.admin, String(amount), {
      ...sides,
      ...(kind !== 'spot' && { settlementDate: valueDate }),
    });
    if (kind === 'covered') {
      const dealer = await desk.as('dealer');
      const cover = await dealer.post('trade/covers', {
        currencyPair: PAIRS[currency][0],
        side: buys === isBase(currency) ? 'buy' : 'sell',
        amount: String(amount),
        valueDate,
        dealt: {
          providerId: provider.id,
          rate: midOf(currency),
          amountIn: isBase(currency) ? 'base' : 'counter',
        },
      });
      const [sign, paid] = [buys ? 1 : -1, isBase(currency) ? cover.counterAmount : cover.filledAmount];
      cash[currency][currency] = cash[currency][currency].plus(sign * amount);
      cash[currency].AUD = cash[currency].AUD.minus(Decimal(paid).times(sign));
    }
    return { currency, kind, client, deal, opening };
  }

  async function count({ currency, client, opening }) {
    const balances = await balancesOf(await desk.as(client.admin.username));
    for (const each of ['AUD', currency])
      cash[currency][each] = cash[currency][each].plus(opening[each]).minus(balances[each][0]);
  }

  test('its revaluations and realised profit sum to its cash result', async () => {
    const provider = await (await desk.as('dealer')).post('trade/providers', { name: 'Cedar' });
    await goTo(desk, '2026-08-18');
    const stories = fc.record(Object.fromEntries(Object.keys(PAIRS).map((currency) => [currency, story])));
    const property = fc.asyncProperty(stories, fc.boolean(), async (given, isCall) => {
      const [start, deals] = [todayOn(desk), []];
      for (const currency of Object.keys(PAIRS)) move(currency, 0);
      for (const [currency, each] of Object.entries(given))
        deals.push(await open(currency, each, addDays(start, 9), provider));
      const opening = { AUD: '200000', USD: '50000' };
      const holder = { currency: 'USD', client: await newClient(desk, opening), opening };
      const terms = {
        product: 'vanilla',
        strike: isCall ? '0.665' : '0.635',
        firstExpiry: addDays(start, 7),
      };
      await executed(desk, holder.client, terms, { solveFor: null });

      for (const [step, days] of [1, 3, 7, 10, 14].entries()) {
        await goTo(desk, addDays(start, days));
        for (const [currency, { moves }] of Object.entries(given)) move(currency, moves[step]);
        if (days === 7) await desk.advanceTo(`${todayOn(desk)}T06:00:10Z`);
        for (const { kind, client, deal } of step === 0 ? deals : []) {
          const change = { rolled: { settlementDate: addDays(start, 10) }, cancelled: 'cancel' }[kind];
          if (change) await amend(await desk.as(client.admin.username), deal, change);
        }
      }
      for (const each of [...deals, holder]) await count(each);

      const profit = await profitOf(desk, '2026-08-01', todayOn(desk), 'pair');
      const expected = Object.entries(cash).map(([currency, held]) => {
        const worth = isBase(currency)
          ? held[currency].times(midOf(currency))
          : held[currency].div(midOf(currency));
        return [PAIRS[currency][0], sum([held.AUD, worth.round(2, Decimal.roundHalfEven)])];
      });
      const byPair = byKey(profit.groups, 'id', 'total');
      expect(expected.map(([pair]) => [pair, byPair[pair]])).toEqual(expected);
      // Each balance is rounded by itself, and the cents that this leaves belong to no pair.
      expect(Math.abs(byPair.none ?? 0)).toBeLessThan(0.05);
      const {
        unrealisedConversions,
        unrealisedOptions,
        unrealisedCovers = '0.00',
      } = byKey(profit.parts, 'account');
      expect([unrealisedConversions, unrealisedOptions, unrealisedCovers]).toEqual(['0.00', '0.00', '0.00']);
      expectBridged(profit);
    });
    await fc.assert(property, { seed: 19, numRuns: 3, endOnFailure: true });
  });

  test('the bridge starts from the figure that Risk and hedging shows', async () => {
    const client = await newClient(desk, { AUD: '90000' });
    await convert(client.admin, '77777', { settlementDate: '2027-03-17' });
    await convert(client.admin, '12345', { settlementDate: '2026-12-15', buyCurrencyCode: 'JPY' });
    desk.tick('AUDUSD', '0.66123', '0.66131');
    const { totalProfit } = await desk.run(async (context) =>
      valueExposure(await bookOf(context), context.market, 'AUD'),
    );
    expect((await profitOf(desk, '2026-01-01', '2026-12-31')).bridge.risk[0].amount).toBe(totalProfit);
  });
});
