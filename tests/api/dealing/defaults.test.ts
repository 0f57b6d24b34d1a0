import { beforeEach, describe, expect, test } from 'vitest';
import { addDays, DAY_MS } from '#shared/calendar/date';
import { moveCompany } from '#gateway/modules/parties/clients/index';
import { authoriseAndSend, bankCredit, convert, newClient, pay } from '../../support/business';
import { correct } from '../../support/corrections';
import { newBorrower, onCredit } from '../../support/credit';
import { declareDefault, LOSS, owedBy, runUpDebt, unfundedSpot } from '../../support/debts';
import { useDesk } from '../../support/desk';
import { getOrder, handle, placeOrder } from '../../support/orders';
import { textOfPdf } from '../../support/reports';

const desk = useDesk();
beforeEach(() => desk.resetRates());

const treasury = () => desk.as('treasury');
const closeOut = async ({ id }) =>
  (await desk.as('dealer')).send('PUT', `trade/margin/closeout/${id}`, { reason: 'Liquidator appointed' });
const positionOf = async ({ id }) =>
  (await (await treasury()).get('trade/margin/positions')).find((row) => row.id === id);
const walletOf = async ({ id }) =>
  Object.fromEntries(
    (await (await desk.as('admin')).get(`account/accounts/balances?companyId=${id}`)).map((row) => [
      row.currencyCode,
      row.available,
    ]),
  );
const debtOf = async ({ id }) => (await (await treasury()).get(`trade/debts?companyId=${id}`))[0];
const ask = async (what, debt, terms = {}) =>
  (await treasury()).send('POST', `trade/debts/${what}`, {
    debtId: debt.id,
    reason: 'Per the file',
    ...terms,
  });

async function approved(what, debt, terms?) {
  const { proposal } = (await ask(what, debt, terms)).data;
  return (await desk.as('senior')).put(`trade/debts/decision/${debt.id}`, {
    proposalId: proposal.id,
    approve: true,
  });
}

/** Gives the function that says how far the house's AUD accounts have moved since. A credit is positive. */
async function watchBooks() {
  const read = () =>
    desk.query(`select kind, sum(minor)::int as minor from postings where currency = 'AUD' group by 1`);
  const before = await read();
  return async (...kinds) => {
    const minorIn = (rows, kind) => rows.find((row) => row.kind === kind)?.minor ?? 0;
    const after = await read();
    return kinds.map((kind) => (minorIn(after, kind) - minorIn(before, kind)) / 100);
  };
}

describe('a declared default', () => {
  test("shows in a client's open list of what it owes", async () => {
    const client = await newClient(desk);
    await runUpDebt(desk, client.admin);
    const { rows } = await client.admin.follow('receivables', {});
    expect(await rows()).toMatchObject([{ owed: LOSS, isStopped: false }]);
    await declareDefault(desk, client);
    expect(await rows()).toMatchObject([{ owed: LOSS, isStopped: true }]);
  });

  test('stops a client in good standing at once, and only two people lift it', async () => {
    const client = await newClient(desk, { AUD: '5000' });
    await (
      await desk.as('dealer')
    ).post('trade/margin/defaults', { companyId: client.id, reason: 'Insolvent' });
    const { declaration } = await positionOf(client);
    expect(await closeOut(client)).toMatchObject({ code: 'notInDefault' });
    expect(JSON.stringify(await client.admin.get('trade/margin/position'))).not.toContain('Insolvent');

    await (
      await treasury()
    ).put(`trade/margin/defaults/${client.id}`, { proposalId: declaration.id, approve: true });
    await bankCredit(desk, client.referenceNo, '100');
    await desk.advance(3000);
    await expect(convert(client.admin, '100')).rejects.toThrow('companyStopped');
    expect((await closeOut(client)).data).toEqual({ closed: [] });
    expect(await positionOf(client)).toMatchObject({ stoppedFor: 'declared', debts: [] });

    await declareDefault(desk, client, 'lift');
    expect(await convert(client.admin, '100')).toMatchObject({ status: 'completed' });
  });

  test('keeps a payment that was already on its way from the bank, until it is lifted', async () => {
    const client = await newClient(desk, { AUD: '5000' });
    const { id } = await pay(client.admin, '900');
    await desk.settle();
    await declareDefault(desk, client);
    await authoriseAndSend(desk, { id });
    const statusNow = async () => (await (await desk.as('admin')).get(`payment/payments/${id}`)).status;
    expect(await statusNow()).toBe('sending');
    await declareDefault(desk, client, 'lift');
    expect(await statusNow()).not.toBe('sending');
  });
});

describe('a close-out', () => {
  async function defaulter(balances) {
    const client = await newClient(desk, balances);
    const deal = await unfundedSpot(client.admin);
    desk.tick('AUDUSD', '0.68000');
    await declareDefault(desk, client);
    return { ...client, deal };
  }

  test('sells other currencies, the largest first, and its statement leads to what is still owed', async () => {
    const client = await defaulter({ EUR: '100', USD: '340' });
    const preview = await (await treasury()).get(`trade/margin/closeout/${client.id}`);
    await closeOut(client);

    // USD 340 ÷ 0.68 is 500.00, and EUR 100 × 1.16 ÷ 0.68 is 170.58. The loss of 770.76 leaves 100.18.
    const setOffs = [
      { sold: { currencyCode: 'USD', amount: '340.00' }, bought: { currencyCode: 'AUD', amount: '500.00' } },
      { sold: { currencyCode: 'EUR', amount: '100.00' }, bought: { currencyCode: 'AUD', amount: '170.58' } },
    ];
    const stillOwed = [{ currencyCode: 'AUD', amount: '100.18' }];
    expect(preview).toMatchObject({ cost: LOSS, setOffs, stillOwed });
    expect(await positionOf(client)).toMatchObject({ deals: [], debts: stillOwed });
    expect(await walletOf(client)).toEqual({ AUD: '0.00', EUR: '0.00', USD: '0.00' });

    const [statement] = await client.admin.get('trade/margin/closeouts');
    expect(statement).toMatchObject({
      cause: 'declared',
      deals: [{ referenceNo: client.deal.referenceNo, closingRate: '0.68000', charges: '14.71', cost: LOSS }],
      setOffs,
      currencies: [
        {
          currencyCode: 'AUD',
          heldBefore: '0.00',
          cost: LOSS,
          setOff: '670.58',
          other: '0.00',
          owed: '100.18',
        },
        { currencyCode: 'EUR', heldBefore: '100.00', setOff: '-100.00', other: '0.00', held: '0.00' },
        { currencyCode: 'USD', heldBefore: '340.00', setOff: '-340.00', other: '0.00', held: '0.00' },
      ],
    });
    const paper = textOfPdf(await client.admin.get(`trade/margin/closeouts/${statement.id}/file`));
    expect(paper).toMatch(/You owe +100\.18 AUD/);
    expect(paper).toMatch(/15,461\.93 AUD +10,000\.00 USD .* 0\.64675 +0\.68000 +14\.71 +770\.76 AUD/);
  });

  test.each([
    // USD 5,000 was sold at 0.65336 for AUD 7,652.74, and costs 7,352.95 to buy back. Less 7.35, it gains 292.44.
    ['5000', '-292.44', ['478.32 AUD']],
    // Ten times that gains more than the loss, and the house keeps the rest.
    ['50000', `-${LOSS}`, []],
  ])('meets a loss with the gain on USD %s dealt the other way', async (amount, gain, owed) => {
    const client = await newClient(desk);
    const terms = { sellCurrencyCode: 'USD', buyCurrencyCode: 'AUD', settlementType: 'wireTransfer' };
    await convert(client.admin, amount, terms);
    await unfundedSpot(client.admin);
    desk.tick('AUDUSD', '0.68000');
    await declareDefault(desk, client);
    const preview = await (await treasury()).get(`trade/margin/closeout/${client.id}`);
    await closeOut(client);

    const [statement] = await client.admin.get('trade/margin/closeouts');
    for (const { deals } of [preview, statement])
      expect(deals).toMatchObject([{ cost: gain }, { cost: LOSS }]);
    expect(await owedBy(client.admin)).toEqual(owed);
    expect((await walletOf(client)).AUD).toBe('0.00');
  });

  test('pays a drawdown before a payment that waits for money, which is met once the stop is lifted', async () => {
    const client = await newBorrower(desk);
    await onCredit(client.admin, '50000');
    const terms = { sellCurrencyCode: 'EUR', buyCurrencyCode: 'AUD', fixedSide: 'buy' };
    const deal = await convert(client.admin, '20000', { ...terms, settlementType: 'wireTransfer' });
    const payment = await pay(client.admin, '19000', { conversionId: deal.id });
    const statusNow = async () => (await client.admin.get(`payment/payments/${payment.id}`)).status;
    await declareDefault(desk, client);
    await client.admin.put(`trade/conversions/unbind/${deal.id}`);
    await closeOut(client);

    // USD 32,337.50 ÷ 0.6501 is 49,742.34, against the drawdown's 50,175 and the deal's cost of 125.56.
    const [{ currencies }] = await client.admin.get('trade/margin/closeouts');
    expect(currencies[0]).toMatchObject({ currencyCode: 'AUD', held: '0.00', owed: '558.22' });
    await bankCredit(desk, client.referenceNo, '20000');
    await desk.advance(30_000);
    expect([(await walletOf(client)).AUD, await statusNow()]).toEqual(['19441.78', 'awaitingFunds']);
    await declareDefault(desk, client, 'lift');
    expect([(await walletOf(client)).AUD, await statusNow()]).toEqual(['441.78', 'systemProcessing']);
  });

  test('of a declared default cancels its orders, and has the desk withdraw one that is with a bank', async () => {
    const client = await newClient(desk);
    const order = await placeOrder(client.admin);
    await handle(desk, order, 'place', { provider: 'Meridian Bank' });
    await declareDefault(desk, client);
    await closeOut(client);
    expect(await getOrder(client.admin, order)).toMatchObject({ status: 'cancelled' });
    const notices = (await (await treasury()).get('user/notifications')).map(({ text }) => text['en-AU']);
    expect(notices.filter((text) => text.includes(order.referenceNo))).toContainEqual(
      expect.stringMatching(/withdraw/i),
    );
  });

  test('sells no more than is needed', async () => {
    const client = await defaulter({ USD: '1000', EUR: '100' });
    await closeOut(client);
    // 770.76 × 0.68 is 524.12, rounded up.
    expect(await walletOf(client)).toEqual({ AUD: '0.00', EUR: '100.00', USD: '475.88' });
    expect(await owedBy(client.admin)).toEqual([]);
  });

  test('sells nothing of a client that compliance has frozen, and can be run again for what comes later', async () => {
    const client = await defaulter({ USD: '340' });
    await desk.run((context) => moveCompany(context, client.id, 'frozen'));
    await closeOut(client);
    expect((await walletOf(client)).USD).toBe('340.00');

    await desk.run((context) => moveCompany(context, client.id, 'unfrozen'));
    await declareDefault(desk, client, 'lift');
    expect((await closeOut(client)).data).toEqual({ closed: [] });
    expect(await positionOf(client)).toMatchObject({
      stoppedFor: 'unpaidLoss',
      debts: [{ amount: '270.76' }],
    });
    expect(await closeOut(client)).toMatchObject({ code: 'notInDefault' });
  });

  test('of a declared default calls in its drawdowns, and unwinds a forward that they pay for', async () => {
    const client = await newBorrower(desk, { AUD: '1000' });
    await onCredit(client.admin, '10000');
    const forward = await onCredit(client.admin, '20000', { settlementDate: '2026-12-15' });
    await declareDefault(desk, client);
    expect((await closeOut(client)).data).toEqual({ closed: [forward.referenceNo] });

    // The first drawdown is 10,000, with a margin of 25 and a fee of 50. The wallet's AUD pays what it can.
    const [{ deals, setOffs }] = await client.admin.get('trade/margin/closeouts');
    expect(setOffs).toMatchObject([
      { bought: { amount: (10_075 - 1000 + Number(deals[0].cost)).toFixed(2) } },
    ]);
    expect((await client.admin.get('trade/loans')).map(({ status }) => status)).toEqual([
      'cancelled',
      'repaid',
    ]);
  });
});

describe('a receivable', () => {
  test('is provided for, written off and recovered, and is owed throughout', async () => {
    const client = await newClient(desk);
    await runUpDebt(desk, client.admin);
    expect(await positionOf(client)).toMatchObject({ stoppedFor: null, debts: [{ amount: LOSS }] });
    const [debt, moved] = [await debtOf(client), await watchBooks()];
    const books = () => moved('receivable', 'debtProvision', 'badDebts', 'debtsRecovered');
    expect(await ask('provisions', debt, { amount: '770.77' })).toMatchObject({ code: 'provisionTooHigh' });
    expect(await ask('extensions', debt, { dueDate: '2026-09-01' })).toMatchObject({ code: 'notExtendable' });

    await approved('provisions', debt, { amount: '700' });
    expect(await books()).toEqual([0, 700, -700, 0]);
    await bankCredit(desk, client.referenceNo, '170.76');
    expect(await books()).toEqual([170.76, 600, -600, 0]);
    await approved('provisions', debt, { amount: '450' });
    expect(await approved('writeoffs', debt)).toMatchObject({ status: 'writtenOff', writtenOff: '600.00' });
    expect(await books()).toEqual([770.76, 0, -600, 0]);
    expect(await owedBy(client.admin)).toEqual(['600.00 AUD']);
    expect(await ask('writeoffs', debt)).toMatchObject({ code: 'debtNotOpen' });

    await bankCredit(desk, client.referenceNo, '250');
    expect(await books()).toEqual([770.76, 0, -600, 250]);
    await bankCredit(desk, client.referenceNo, '400');
    expect(await books()).toEqual([770.76, 0, -600, 600]);
    expect(await debtOf(client)).toMatchObject({ status: 'paid', recovered: '600.00' });
    expect((await walletOf(client)).AUD).toBe('50.00');
  });

  test('that is paid while its write-off waits leaves nothing to approve', async () => {
    const client = await newClient(desk);
    await runUpDebt(desk, client.admin);
    const { id, proposal } = (await ask('writeoffs', await debtOf(client))).data;
    await bankCredit(desk, client.referenceNo, LOSS);
    const decision = { proposalId: proposal.id, approve: true };
    expect(await (await desk.as('senior')).send('PUT', `trade/debts/decision/${id}`, decision)).toMatchObject(
      {
        code: 'changedSinceRead',
      },
    );
  });
});

test('a drawdown is extended, falls overdue again, and earns nothing once it is written off', async () => {
  const client = await newBorrower(desk, {}, { maxTenorWeeks: 2 });
  await onCredit(client.admin, '100000');
  const debt = await debtOf(client);
  const loan = async () => (await treasury()).get(`trade/loans/${debt.id}`);
  expect(await ask('writeoffs', debt)).toMatchObject({ code: 'loanNotDue' });
  await desk.advance(18 * DAY_MS);
  expect(await ask('extensions', debt, { dueDate: addDays(debt.dueDate, 4) })).toMatchObject({
    code: 'extensionOutOfRange',
  });

  await approved('extensions', debt, { dueDate: addDays(debt.dueDate, 14) });
  // On 100,250: 28 days at 9% is 692.14, and the 4 late days at 5% are 54.93. The fee is 50.
  expect(await loan()).toMatchObject({ status: 'active', penalty: '54.93', owedAtDueDate: '101047.07' });
  await desk.advance(12 * DAY_MS);
  // 30 days are 741.58, and 6 late days 82.40.
  expect(await loan()).toMatchObject({ status: 'overdue', daysOverdue: 2, totalOwed: '101123.98' });

  const moved = await watchBooks();
  await approved('writeoffs', debt);
  await desk.advance(10 * DAY_MS);
  await bankCredit(desk, client.referenceNo, '1123.98');
  await desk.advance(30_000);
  expect(await debtOf(client)).toMatchObject({ owed: '100000.00', recovered: '1123.98' });
  expect(await moved('loans', 'interestRevenue', 'badDebts', 'debtsRecovered')).toEqual([
    101_123.98, 0, -101_123.98, 1123.98,
  ]);
});

test('a drawdown whose deal is corrected stays due, provided for and written off, and recovers nothing', async () => {
  const client = await newBorrower(desk, {}, { maxTenorWeeks: 2 });
  const deal = await onCredit(client.admin, '10000');
  await desk.advance(15 * DAY_MS);
  const [today, moved] = [addDays((await debtOf(client)).dueDate, 1), await watchBooks()];
  const books = () => moved('debtProvision', 'badDebts', 'debtsRecovered');
  await approved('provisions', await debtOf(client), { amount: '9000' });

  const { right } = await correct(desk, deal, { exchangeRate: '0.64700' });
  expect(await debtOf(client)).toMatchObject({ owed: '10075.00', provided: '9000.00', dueDate: today });
  expect(await books()).toEqual([9000, -9000, 0]);

  await approved('writeoffs', await debtOf(client));
  const { right: last } = await correct(desk, right, { amount: '8000' });
  // It borrows 8,000 and the margin of 20, and owes the fee of 50.
  expect(await debtOf(client)).toMatchObject({ status: 'writtenOff', writtenOff: '8070.00', dueDate: today });
  expect(await books()).toEqual([0, -8070, 0]);
  await correct(desk, last, null);
  expect(await books()).toEqual([0, 0, 0]);
});
