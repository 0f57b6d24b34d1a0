import { describe, expect, onTestFinished, test } from 'vitest';
import { bankCredit, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { decideOn, newAccount, transferIn, whitelisted } from '../../support/money-in';
import { moneyInSteps } from './money-in-steps';

const desk = useDesk();
const { as, put, get, announce, aud, depositsOf, newestLine, bankHolds, setStatus } = moneyInSteps(desk);

describe('refunds', () => {
  async function deposited(announced, arrived) {
    const client = await newClient(desk);
    const [deposit, from] = [await announce(client, announced), await whitelisted(desk, client)];
    await transferIn(desk, arrived, { reference: deposit.referenceNo, from });
    return { client, deposit, from };
  }
  const refund = (username, deposit, amount) =>
    as(username, 'POST', `payment/deposits/refund/${deposit.id}`, { amount, reason: 'Not needed' });
  const statusOf = async (deposit) => (await get('settlement', `payment/deposits/${deposit.id}`)).status;

  test('take a second person, go to the account that paid, and total at most the deposit', async () => {
    const { client, deposit, from } = await deposited('500', '500');
    await bankCredit(desk, client.referenceNo, '900');
    const { data: first } = await refund('settlement', deposit, '200');
    expect(first.payerAccount).toEqual(from);
    expect(await aud(client)).toEqual(['1200.00', '200.00']);
    expect((await refund('sales', deposit, '1')).code).toBe('refundInProgress');
    expect((await put('settlement2', `payment/refunds/account/${first.id}`, newAccount())).code).toBe(
      'payerAccountKnown',
    );
    expect((await put('settlement', `payment/refunds/approve/${first.id}`)).code).toBe('needsAnotherPerson');
    await put('settlement2', `payment/refunds/approve/${first.id}`);
    expect(await statusOf(deposit)).toBe('returnInitiated');
    expect((await put('settlement', `payment/refunds/outcome/${first.id}`, { outcome: 'failed' })).code).toBe(
      'bankDecides',
    );
    await desk.advance(5000);

    expect((await refund('sales', deposit, '300.01')).code).toBe('refundTooLarge');
    await put('settlement', `payment/refunds/approve/${(await refund('sales', deposit, '300')).data.id}`);
    await desk.advance(5000);
    expect([await statusOf(deposit), await aud(client)]).toEqual(['returned', ['900.00', '0.00']]);
    expect(
      await desk.query(`select minor from sandbox_bank_payments where reference = '${first.referenceNo}'`),
    ).toEqual([{ minor: 20000n }]);
  });

  test('wait for compliance when the payer has been listed since, before or after the asking', async () => {
    const [client, compliance] = [await newClient(desk), await desk.as('compliance')];
    const [payerName, from] = ['Quorvane Maritime Holdings', await whitelisted(desk, client)];
    for (const amount of ['51', '52'])
      await transferIn(desk, amount, { reference: client.referenceNo, from, payerName });
    const [one, other] = await depositsOf(client);
    const { data: earlier } = await refund('sales', one, '10');
    await desk.settle();
    await compliance.post('compliance/watchlist', { name: payerName, entityType: 'organisation' });
    const approve = ({ id }) => put('settlement', `payment/refunds/approve/${id}`);
    expect((await approve(earlier)).code).toBe('underReview');
    await desk.settle();
    expect((await approve(earlier)).code).toBe('underReview');
    expect((await refund('sales', other, '10')).code).toBe('notCleared');

    // Both tickets ask the same question.
    await decideOn(desk, one, 'pass');
    const { data: later } = await refund('sales', other, '10');
    expect([(await approve(earlier)).status, (await approve(later)).status]).toEqual([200, 200]);
    await desk.advance(5000);
  });

  test('a client can ask only for an overpayment, and a failed refund frees its money', async () => {
    const { client, deposit } = await deposited('500', '550');
    expect(await client.admin.get(`payment/deposits/${deposit.id}`)).toMatchObject({
      overpaid: '50.00',
      allowedActions: ['refundOverpayment'],
    });
    expect((await refund(client.admin.username, deposit, '51')).code).toBe('refundTooLarge');
    const { data: asked } = await refund(client.admin.username, deposit, '50');
    expect(asked.kind).toBe('overpayment');
    desk.sandbox.bank.setMode('harbour', 'fail');
    await put('settlement', `payment/refunds/approve/${asked.id}`);
    await desk.advance(5000);
    desk.sandbox.bank.setMode('harbour', 'complete');
    expect([await statusOf(deposit), await aud(client)]).toEqual(['completed', ['550.00', '0.00']]);
  });

  test('spent money cannot be refunded, and nor can a frozen company', async () => {
    const { client, deposit } = await deposited('500', '500');
    await pay(client.admin, '400');
    expect((await refund('sales', deposit, '101')).code).toBe('notCleared');
    const { data: asked } = await refund('sales', deposit, '50');
    await setStatus(client, 'frozen');
    expect((await put('settlement', `payment/refunds/approve/${asked.id}`)).code).toBe('companyNotActive');
    await put('settlement', `payment/refunds/decline/${asked.id}`, { reason: 'Not now' });
    expect((await refund('sales', deposit, '50')).code).toBe('companyNotActive');
  });

  test('money leaves suspense for its payer only when a second person approves the account that was typed', async () => {
    const before = await bankHolds();
    await transferIn(desk, '77.70');
    const line = await newestLine();
    await put('admin', `payment/suspense/return/${line.id}`, { reason: 'Not a client' });
    const [{ id }] = await get('settlement', `payment/refunds?sourceId=${line.id}`);
    expect((await put('settlement', `payment/refunds/approve/${id}`)).code).toBe('payerAccountUnknown');
    await put('settlement', `payment/refunds/account/${id}`, newAccount());
    expect((await put('settlement', `payment/refunds/approve/${id}`)).code).toBe('needsAnotherPerson');
    await put('settlement2', `payment/refunds/approve/${id}`);
    await desk.advance(5000);
    expect([(await newestLine()).status, await bankHolds()]).toEqual(['returned', before]);
  });
});

test('with no bank connected, staff record how a refund ended', async () => {
  const client = await newClient(desk, { AUD: '80' });
  await desk.stop();
  await desk.open({ adapters: { bank: undefined } });
  onTestFinished(() => desk.stop().then(() => desk.open()));
  const [deposit] = await depositsOf(client);
  async function approvedRefund() {
    const { data } = await as('sales', 'POST', `payment/deposits/refund/${deposit.id}`, {
      amount: '80',
      reason: 'Closing',
    });
    await put('settlement', `payment/refunds/account/${data.id}`, newAccount());
    await put('settlement2', `payment/refunds/approve/${data.id}`);
    await desk.advance(5000);
    return data.id;
  }
  const id = await approvedRefund();
  const sayFailed = (username) => put(username, `payment/refunds/outcome/${id}`, { outcome: 'failed' });
  expect((await sayFailed('settlement')).data.status).toBe('returnInitiated');
  expect([(await sayFailed('settlement')).code, await aud(client)]).toEqual([
    'needsAnotherPerson',
    ['0.00', '80.00'],
  ]);
  expect([(await sayFailed('settlement2')).data.status, await aud(client)]).toEqual([
    'failed',
    ['80.00', '0.00'],
  ]);
  await put('settlement2', `payment/refunds/outcome/${await approvedRefund()}`, { outcome: 'returned' });
  expect([await depositsOf(client), await aud(client)]).toMatchObject([
    [{ status: 'returned', refunded: '80.00' }],
    ['0.00', '0.00'],
  ]);
});
