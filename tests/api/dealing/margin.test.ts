import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { closeOutConversion } from '#gateway/modules/dealing/conversions/index';
import { setLimits } from '#gateway/modules/money/limits/index';
import { addBeneficiary, bankCredit, convert, newClient, paymentTo, quote } from '../../support/business';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';

const desk = useDesk();
beforeEach(() => desk.resetRates());

const DAY_MS = 86_400_000;

async function move(rate) {
  desk.tick('AUDUSD', rate);
  await desk.advance(3000);
}

/**
 * It sells AUD 500,000 forward with AUD 25,000 of initial margin and `spare` more in its wallet, and may lose
 * AUD 10,000. A rise in AUDUSD is its loss.
 */
async function hedger(spare = 0) {
  const client = await newClient(desk, { AUD: String(25_000 + spare) });
  await desk.run((context) =>
    setLimits(
      context,
      { companyId: client.id, holderId: client.id, setBy: 'staff' },
      { maxUnrealisedLoss: 1_000_000n },
    ),
  );
  const deal = await convert(client.admin, '500000', {
    settlementType: 'wireTransfer',
    settlementDate: '2026-12-15',
  });
  return { ...client, deal, ...viewOf(client) };
}

function viewOf({ id, admin: { username } }) {
  const me = () => desk.as(username);
  return {
    me,
    position: async () => (await me()).get('trade/margin/position'),
    calls: async () => (await me()).get('trade/margin/calls'),
    wallet: async () =>
      (
        await desk.query(
          `select (available / 100)::int as available, (collateral / 100)::int as collateral from balances where company_id = '${id}' and currency = 'AUD'`,
        )
      )[0],
    closeOut: async () =>
      (await desk.as('dealer')).send('PUT', `trade/margin/closeout/${id}`, { reason: 'In default' }),
  };
}

test('the call comes at the rate that the client was shown', async () => {
  const client = await hedger();
  const [{ rate }] = (await client.position()).callRates;
  await move((Number(rate) - 0.00002).toFixed(5));
  expect(await client.calls()).toEqual([]);
  await move((Number(rate) + 0.00002).toFixed(5));
  expect(await client.calls()).toMatchObject([
    { status: 'open', amount: '1000.00', dueTime: '2026-06-18T06:00:00.000Z' },
  ]);
});

test('a call is met by top-ups, grows with the loss, and is released by a recovery', async () => {
  const client = await hedger();
  await move('0.67000');
  // 500,000 × (1 - 0.65 × 0.994 / 0.67) is 17,836, or about 17,820 after forward points: 7,820 too much.
  expect(Number((await client.position()).result)).toBeCloseTo(-17_820, -1.5);
  expect(await client.calls()).toMatchObject([{ status: 'open', outstanding: '8000.00' }]);
  expect((await (await client.me()).get('user/notifications'))[0].text['zh-CN']).toContain('8,000.00 AUD');

  await bankCredit(desk, client.referenceNo, '3000');
  await desk.advance(3000);
  expect(await client.calls()).toMatchObject([{ status: 'open', outstanding: '5000.00' }]);
  await bankCredit(desk, client.referenceNo, '6000');
  await desk.advance(3000);
  expect(await client.wallet()).toEqual({ available: 1000, collateral: 8000 });

  await move('0.67300');
  expect(await client.calls()).toMatchObject([
    { status: 'open', amount: '10000.00', outstanding: '1000.00' },
  ]);
  await move('0.65950');
  expect(await client.wallet()).toEqual({ available: 0, collateral: 9000 });
  await move('0.65000');
  expect(await client.wallet()).toEqual({ available: 9000, collateral: 0 });
  const [{ timeline }] = await client.calls();
  expect(timeline.map((entry) => entry.step)).toEqual([
    'raised',
    'partPaid',
    'met',
    'increased',
    'partPaid',
    'released',
  ]);
});

test("a tenant's own rules set the size and the deadline of a call", async () => {
  const treasury = await desk.as('treasury');
  const usual = await treasury.get('trade/margin/rules');
  onTestFinished(() => treasury.put('trade/margin/rules', usual));
  await treasury.put('trade/margin/rules', { ...usual, callStep: '5000', graceBusinessDays: 4 });
  const client = await hedger();
  await move('0.66100');
  expect(await client.calls()).toMatchObject([{ amount: '5000.00', dueTime: '2026-06-22T06:00:00.000Z' }]);
});

test('collateral that pays for a cancelled deal is not given back a second time', async () => {
  const client = await hedger(40_000);
  await move('0.70000');
  expect(await client.wallet()).toEqual({ available: 11_000, collateral: 29_000 });
  await desk.run((context) => closeOutConversion(context, client.deal.id));
  const { available, collateral } = await client.wallet();
  expect(collateral).toBeLessThan(17_000);

  await desk.advance(3000);
  expect(await client.wallet()).toEqual({ available: available + collateral, collateral: 0 });
  const [{ timeline }] = await client.calls();
  expect(timeline.map((entry) => entry.step)).toEqual(['raised', 'met', 'applied', 'released']);
});

test('a wallet that holds enough meets the call at once', async () => {
  const client = await hedger(20_000);
  await move('0.67000');
  expect(await client.calls()).toMatchObject([{ status: 'met' }]);
  expect(await client.wallet()).toEqual({ available: 12_000, collateral: 8000 });
});

test('a stale price raises no call', async () => {
  const client = await hedger();
  desk.tick('AUDUSD', '0.67000');
  desk.rates.delete('AUDUSD');
  await desk.advance(11_000);
  expect(await client.position()).toMatchObject({ stale: true });
  expect(await client.calls()).toEqual([]);
});

test('a what-if lists the calls that the same real move then brings, and itself changes nothing', async () => {
  const client = await hedger();
  desk.tick('AUDUSD', '0.65000');
  const dealer = await desk.as('dealer');
  const outcome = await dealer.post('trade/risk/whatif', { shocks: [{ currencyCode: 'AUD', percent: '4' }] });
  expect(outcome.pairs).toMatchObject([{ id: 'AUDUSD', rate: { before: '0.65000', after: '0.67600' } }]);
  expect(await client.calls()).toEqual([]);

  await move('0.67600');
  expect(await client.calls()).toMatchObject([
    { amount: outcome.calls.find((call) => call.id === client.id).amount },
  ]);
  const { profit } = await dealer.post('trade/risk/whatif', {
    shocks: [{ currencyCode: 'AUD', percent: '0' }],
  });
  expect(Number(profit.before)).toBeCloseTo(Number(outcome.profit.after), -1.5);
  expect(Number(outcome.profit.after)).toBeGreaterThan(Number(outcome.profit.before) + 19_000);
});

test('an unmet call stops new deals and payments at its deadline, and paying it lifts the stop', async () => {
  const client = await hedger();
  const beneficiary = await addBeneficiary(client.admin);
  await move('0.67000');
  const [{ dueTime }] = await client.calls();
  await desk.advanceTo(new Date(dueTime).getTime() - 1000);
  expect(await client.closeOut()).toMatchObject({ code: 'notInDefault' });
  await desk.advance(1000);

  const me = await client.me();
  expect(await me.send('POST', 'payment/payments', paymentTo(beneficiary, '1'))).toMatchObject({
    code: 'companyStopped',
  });
  await expect(convert(me, '100')).rejects.toThrow('companyStopped');
  const told = await (await desk.as('dealer')).get('user/notifications');
  expect(told.map((each) => each.text['en-AU'])).toContain(
    `${client.name} is stopped for an unmet margin call. Close it out`,
  );

  const deposit = await me.post('payment/deposits', { currencyCode: 'AUD', amount: '9000' });
  await bankCredit(desk, deposit.referenceNo, '9000');
  expect(await client.closeOut()).toMatchObject({ code: 'notInDefault' });
  await desk.advance(3000);
  expect(await convert(me, '100')).toMatchObject({ status: 'completed' });
});

test('a close-out takes the loss from margin, then collateral, and the client stays stopped until it pays the rest', async () => {
  const client = await hedger(2000);
  await move('0.70000');
  await desk.advance(5 * DAY_MS);

  expect((await client.closeOut()).data).toEqual({ closed: [client.deal.referenceNo] });

  expect(await client.calls()).toMatchObject([{ status: 'closedOut' }]);
  expect(await client.wallet()).toEqual({ available: 0, collateral: 0 });
  expect(await client.position()).toMatchObject({ deals: [], stoppedFor: 'unpaidLoss' });
  await bankCredit(desk, client.referenceNo, '20000');
  await desk.advance(3000);
  expect(await client.position()).toMatchObject({ stoppedFor: null });
  // The loss is about 38,000, of which 27,000 was held.
  expect((await client.wallet()).available).toBeCloseTo(8000, -3.7);
});

test('a close-out ends live options too, and takes their loss from their margin first', async () => {
  const opened = await newClient(desk, { AUD: '4000' });
  const client = viewOf(opened);
  const treasury = () => desk.as('treasury');
  await (await treasury()).post('company/limits/live', { companyId: opened.id, maxUnrealisedLoss: '500' });
  const [option] = await executed(desk, opened);
  await move('0.74000');
  await desk.advance(6 * DAY_MS);

  expect((await client.closeOut()).data).toEqual({ closed: [option.referenceNo] });

  const { status, closeOutCost } = await (await treasury()).get(`trade/options/${option.id}`);
  expect([status, await client.wallet()]).toEqual(['closedOut', { available: 0, collateral: 0 }]);
  expect(await (await client.me()).get('account/accounts/receivables')).toMatchObject([
    { owed: (closeOutCost - 4000).toFixed(2) },
  ]);
  expect(await client.position()).toMatchObject({ deals: [], stoppedFor: 'unpaidLoss' });
});

test('a deal that is two business days overdue stops the company, and closing it out lifts the stop', async () => {
  const client = await newClient(desk, { AUD: '500' });
  const { position, closeOut, me } = viewOf(client);
  const deal = await convert(client.admin, '10000', { settlementType: 'wireTransfer' });
  await desk.advanceTo(`${deal.settlementDate}T07:00:00Z`);
  await desk.advance(DAY_MS);
  expect(await position()).toMatchObject({ stoppedFor: null });
  await desk.advance(4 * DAY_MS);
  expect(await position()).toMatchObject({ stoppedFor: 'overdueDeal' });

  expect((await closeOut()).data).toEqual({ closed: [deal.referenceNo] });
  expect(await position()).toMatchObject({ stoppedFor: null });
  expect(await quote(await me(), '100')).toMatchObject({ sellAmount: '100.00' });
});
