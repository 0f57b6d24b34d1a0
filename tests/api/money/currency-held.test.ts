import { describe, expect, test } from 'vitest';
import { bank, house, post, transfer } from '#gateway/modules/money/ledger/index';
import { expectBridged, goTo, nextDay, profitOf, todayOn } from '../../support/books';
import { convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';

const get = async (desk, path) => (await desk.as('admin')).get(`report/${path}`);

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
