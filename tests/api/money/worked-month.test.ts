// The month of docs/money/worked-month.md, whose figures were worked out apart from the code.
import { spawnSync } from 'node:child_process';
import { beforeAll, describe, expect, test } from 'vitest';
import { volatilities } from '#gateway/modules/dealing/options/index';
import { curves } from '#gateway/modules/market/pricing/index';
import { amend } from '../../scenarios/forwards';
import { byKey, expectBridged, figuresOf, goTo, hledgerBalances, profitOf, sum } from '../../support/books';
import { convert, newClient } from '../../support/business';
import { correct } from '../../support/corrections';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';
import { rowsOfCsv } from '../../support/reports';

const desk = useDesk();
const JULY = ['2026-07-01', '2026-07-31'];
const IN_JULY = 'from=2026-07-01&to=2026-07-31';
const SELL_USD = { sellCurrencyCode: 'USD', buyCurrencyCode: 'AUD', settlementType: 'wireTransfer' };

const flat = (percent) => ({ '1M': percent, '3M': percent, '6M': percent, '1Y': percent, '2Y': percent });
const get = async (path) => (await desk.as('admin')).get(`report/${path}`);
const closeUpTo = async (day) => (await desk.as('treasury')).post('report/closeddays', { day });
const trialBalance = () => get('trialbalance?before=2026-07-31T14:00:00Z');
let spot;
let cover;

beforeAll(async () => {
  await goTo(desk, '2026-07-07');
  desk.tick('AUDUSD', '0.64000');
  await desk.run(async (context) => {
    await curves.seed(context, 'AUD', flat('3.65'));
    await curves.seed(context, 'USD', flat('7.2'));
    await volatilities.seed(context, 'AUDUSD', flat('10'));
  });
  const [alder, birch] = [await newClient(desk, { AUD: '150000' }), await newClient(desk)];
  const dealer = await desk.as('dealer');
  spot = await convert(alder.admin, '64000', { fixedSide: 'buy' });
  await convert(dealer, '100000', { companyId: alder.id, fixedSide: 'buy', settlementDate: '2026-11-13' });
  cover = await dealer.post('trade/covers', {
    currencyPair: 'AUDUSD',
    side: 'sell',
    amount: '100000',
    valueDate: '2026-11-13',
    dealt: {
      providerId: (await dealer.post('trade/providers', { name: 'Cedar' })).id,
      rate: '0.648',
      amountIn: 'counter',
    },
  });
  const open = await convert(alder.admin, '50000', { ...SELL_USD, settlementDate: '2026-07-24' });
  await executed(desk, alder, { product: 'vanilla', firstExpiry: '2026-09-30' }, { solveFor: null });

  await goTo(desk, '2026-07-14');
  const unpaid = await convert(await desk.as(birch.admin.username), '20000', SELL_USD);
  await goTo(desk, '2026-07-15');
  desk.tick('AUDUSD', '0.62500');
  await amend(await desk.as(alder.admin.username), open, { settlementDate: '2026-09-24' });
  const { id: previewId } = await (await desk.as('treasury')).get(`trade/conversions/amendment/${open.id}`);
  await (await desk.as('treasury')).put(`trade/conversions/hrrapprove/${open.id}`, { previewId });
  await amend(await desk.as('dealer'), unpaid, 'cancel');

  await goTo(desk, '2026-07-31');
  const [debt] = await (await desk.as('treasury')).get('trade/debts');
  const { proposal } = await (
    await desk.as('treasury')
  ).post('trade/debts/writeoffs', { debtId: debt.id, reason: 'It has no assets' });
  await (
    await desk.as('senior')
  ).put(`trade/debts/decision/${debt.id}`, { proposalId: proposal.id, approve: true });
  await goTo(desk, '2026-08-01');
});

test('what is open is discounted on the closing market', async () => {
  const { rates, holidays } = await get('closingmarkets?day=2026-07-31');
  expect([rates.USD, holidays.AUD]).toMatchObject([{ mid: '0.625000', evidence: 'close' }, ['2026-08-03']]);
  const { deals, total } = await get('valuations?day=2026-07-31');
  expect(
    deals.map((deal) => [deal.product, deal.baseAmount, deal.exchangeRate, deal.closingRate, deal.value]),
  ).toEqual([
    ['forward', '155248.17', '0.64413', '0.631188', '-3151.69'],
    ['forward', '-77542.22', '0.64481', '0.628109', '2051.48'],
    ['vanilla', '79365.08', '0.63', expect.any(String), '-1362.94'],
    ['cover', '-154320.99', '0.64800', '0.631188', '4069.69'],
  ]);
  expect(total).toBe('1606.54');
  const before = await get('valuations?day=2026-07-14');
  expect(before.deals.map(({ valueDate }) => valueDate).sort()).toEqual([
    '2026-07-16',
    '2026-07-24',
    '2026-10-02',
    '2026-11-13',
    '2026-11-13',
  ]);
  expect((await get('valuations?day=2026-07-06')).deals).toEqual([]);
});

test('the profit is right to the cent, by every grouping', async () => {
  const profit = await profitOf(desk, ...JULY, 'product');
  expect(profit).toMatchObject({
    total: '1176.71',
    realised: '1970.17',
    unrealised: '-793.46',
    isLive: false,
  });
  expect(byKey(profit.parts, 'account')).toEqual({
    spreadRevenue: '769.46',
    optionRevenue: '156.25',
    tradingProfit: '1981.94',
    badDebts: '-937.48',
    unrealisedConversions: '-1100.21',
    unrealisedCovers: '4069.69',
    unrealisedOptions: '-1362.94',
    unrealisedPosition: '-2400.00',
  });
  // The spots' margins, and Birch's 750.00 less its write-off. The forwards' values, and the roll's 568.56.
  expect(byKey(profit.groups, 'name', 'total')).toEqual({
    Spot: '502.52',
    Forward: '-531.65',
    Cover: '4069.69',
    Option: '-463.85',
    'Currency held': '-2400.00',
  });
  const [dealer, sales] = [await desk.user('dealer'), await desk.user('sales')];
  expect(byKey((await profitOf(desk, ...JULY, 'dealer')).groups, 'name', 'total')).toEqual({
    [dealer.name]: '918.00',
    [sales.name]: '-463.85',
    'No dealer': '722.56',
  });
  for (const by of ['day', 'pair']) expectBridged(await profitOf(desk, ...JULY, by), 0);
});

test('the bridges explain each cent', async () => {
  const { revenue, risk, ledger } = (await profitOf(desk, ...JULY)).bridge;
  expect(byKey(revenue, 'id')).toEqual({
    revenue: '925.71',
    trading: '1981.94',
    revaluation: '-793.46',
    costs: '-937.48',
  });
  expect((await get(`revenue?${IN_JULY}`)).total.total).toBe('925.71');
  expect(byKey(risk, 'id')).toEqual({ risk: '2141.58', discounting: '-27.39', costs: '-937.48' });
  expect(byKey(ledger, 'id')).toEqual({ ledger: '-11.77', unposted: '1188.48' });
});

test('the balance sheet balances on that profit', async () => {
  const { assets, totals, equity } = await get('balancesheet?day=2026-07-31');
  expect(totals).toEqual({ assets: '156121.17', liabilities: '154944.46', equity: '1176.71' });
  expect(byKey(assets, 'account', 'value')).toEqual({ bank: '150000.00', dealAssets: '6121.17' });
  expect(byKey(equity, 'account', 'value')).toEqual({ realised: '1970.17', unrealised: '-793.46' });
});

describe('closing its days', () => {
  const inBase = (accounts, account) =>
    sum(
      accounts.filter((row) => row.account === account).map((row) => row.baseCredit ?? `-${row.baseDebit}`),
    );
  async function expectProfitPosted() {
    const { accounts, base } = await trialBalance();
    const posted = ['position', 'tradingProfit', 'unrealisedPosition', 'dealAssets', 'dealLiabilities'];
    expect(posted.map((account) => inBase(accounts, account))).toEqual([
      '0.00',
      '1981.94',
      '-2400.00',
      '-6121.17',
      '4514.63',
    ]);
    expect(base).toMatchObject({ day: '2026-07-31', credit: base.debit, rounding: '0.00' });
    expect(byKey((await profitOf(desk, ...JULY)).bridge.ledger, 'id')).toEqual({ ledger: '1176.71' });
  }
  let closing;

  test('takes the profit out of the position, with a reversing journal for each day', async () => {
    expect(inBase((await trialBalance()).accounts, 'position')).toBe('-418.06');
    closing = await closeUpTo('2026-07-31');
    await expectProfitPosted();
    const postings = await get('postings?account=unrealisedPosition&limit=100');
    expect(
      postings
        .filter(({ valueDate }) => valueDate === '2026-07-16')
        .map(({ cause, amount }) => [cause, amount]),
    ).toEqual([
      ['Day end: revalued', '2400.00'],
      ['Day end: reversed', '2400.00'],
    ]);
  });

  test('posts nothing twice when they are reopened and closed again', async () => {
    await (await desk.as('admin')).put(`report/closeddays/reopen/${closing.id}`, { reason: 'To be sure' });
    await closeUpTo('2026-07-10');
    await closeUpTo('2026-07-31');
    await expectProfitPosted();
  });
});

describe('the journal', () => {
  test.skipIf(spawnSync('hledger', ['--version']).error)(
    'gives hledger the same profit and balances',
    async () => {
      expect(hledgerBalances(await get(`journal?${IN_JULY}&format=hledger`), 1)).toEqual({
        assets: '156121.17',
        liabilities: '-154944.46',
        income: '-2114.19',
        expenses: '937.48',
      });
      const { total } = await profitOf(desk, '2026-07-01', '2026-07-19');
      expect(
        hledgerBalances(await get('journal?from=2026-07-20&to=2026-07-31&format=hledger'), 3),
      ).toMatchObject({
        'assets:Cash at banks:AUD': '150000.00',
        'equity:Earlier profit': sum([-total]),
      });
    },
  );

  test("takes the tenant's codes, and balances on every day", async () => {
    const treasury = await desk.as('treasury');
    const { version } = await get('accountcodes');
    const change = { codes: { spreadRevenue: '200', optionRevenue: '200' }, expectedVersion: version };
    await treasury.put('report/accountcodes', change);
    expect(await treasury.send('PUT', 'report/accountcodes', change)).toMatchObject({
      code: 'changedSinceRead',
    });
    expect((await treasury.send('PUT', 'report/accountcodes', { codes: { bank: '=1+1' } })).status).toBe(400);

    const csv = rowsOfCsv(await get(`journal?${IN_JULY}&format=csv`));
    expect(sum(csv.filter(({ Code }) => Code === '200').map(({ Credit }) => Credit))).toBe('925.71');
    const xero = rowsOfCsv(await get(`journal?${IN_JULY}&format=xero`));
    expect(xero.find((row) => row['*AccountCode'] === '200')).toMatchObject({
      '*Narration': 'Business of the day, 2026-07-07',
      '*Date': '07/07/2026',
      '*TaxRate': 'BAS Excluded',
      '*Amount': '-658.77',
    });
    for (const narration of new Set(xero.map((row) => row['*Narration'])))
      expect(sum(xero.filter((row) => row['*Narration'] === narration).map((row) => row['*Amount']))).toBe(
        '0.00',
      );
  });

  test('is offered to Xero in periods of under 300 lines', async () => {
    await goTo(desk, '2026-08-10');
    const { xeroPeriods } = await get('journal/lines?from=2026-07-01&to=2026-08-10');
    const lengths = [];
    for (const { from, to } of [...xeroPeriods, { from: '2026-07-01', to: '2026-08-10' }])
      lengths.push(rowsOfCsv(await get(`journal?from=${from}&to=${to}&format=xero`)).length);
    expect([lengths.length, lengths[0] < 300, lengths[0] + lengths[1]]).toEqual([3, true, lengths[2]]);
  });
});

test('putting July right in August leaves July as it was', async () => {
  const before = await figuresOf(desk, ...JULY);
  desk.tick('AUDUSD', '0.63000');
  await desk.run(async (context) => {
    await curves.seed(context, 'AUD', flat('5'));
    await volatilities.seed(context, 'AUDUSD', flat('14'));
  });
  await (
    await desk.as('admin')
  ).put('rate/calendars', { currencyCode: 'AUD', date: '2026-08-03', closed: false, name: 'Open' });
  await correct(desk, spot, { amount: '60000' });
  const { proposal } = await (
    await desk.as('dealer')
  ).post('trade/covers/voids', { coverId: cover.id, reason: 'Never dealt' });
  await (
    await desk.as('treasury')
  ).put(`trade/covers/decision/${cover.id}`, { proposalId: proposal.id, approve: true });
  await desk.query('update candles set close = 0.5');
  await desk.query('delete from book_days');

  expect(await figuresOf(desk, ...JULY)).toEqual(before);
  expectBridged(await profitOf(desk, '2026-08-01', '2026-08-31'));
});
