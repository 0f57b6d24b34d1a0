import { describe, expect, test } from 'vitest';
import { bank, house, post, transfer } from '#gateway/modules/money/ledger/index';
import { byKey, goTo, nextDay, profitOf } from '../../support/books';
import { useDesk } from '../../support/desk';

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
