import { expect, test } from 'vitest';
import { PAYMENT_STATUSES } from '#shared/modules/transfers/payments/contract';
import {
  addBeneficiary,
  authoriseAndSend,
  balancesOf,
  IN_THE_US,
  newClient,
  pay,
  paymentTo,
} from '../../support/business';
import { useDesk } from '../../support/desk';
import { expectFiltersAgree } from '../../support/filters';
import { decideOn } from '../../support/money-in';
import { act, readPayment as read } from '../../support/payments';
import { settlementSteps } from './settlement-steps';

const desk = useDesk();
const { officers, clientOn, queuesOf } = settlementSteps(desk);

test('by hand, one officer completes a payment, but reversing, failing or returning it takes two', async () => {
  const { admin } = await clientOn({ delivery: 'manual' }, { USD: '1000' });
  const [first, second] = await officers();
  const payment = await pay(admin, '100', { payee: IN_THE_US });
  await authoriseAndSend(desk, payment);
  expect([await queuesOf(payment), (await read(first, payment)).keyIn]).toEqual([['keying'], null]);
  expect((await act(first, 'keyin', payment)).data).toMatchObject({
    status: 'sentToBank',
    keyIn: { accountNumber: '12345678' },
  });
  expect((await act(second, 'keyin', payment)).code).toBe('wrongStatus');
  for (const other of [second, await desk.as('sales')]) expect((await read(other, payment)).keyIn).toBeNull();
  expect(await queuesOf(payment)).toEqual([]);
  async function correct(body) {
    const before = [await read(admin, payment), await balancesOf(admin)];
    await first.put(`payment/payments/outcome/${payment.id}`, { reason: 'Per the bank', ...body });
    expect((await act(first, 'outcomedecision', payment, { approve: true })).code).toBe(
      'secondPersonDecides',
    );
    expect([await read(admin, payment), await balancesOf(admin)]).toEqual(before);
    expect(await queuesOf(payment)).toEqual(['decision']);
    const { status } = (await act(second, 'outcomedecision', payment, { approve: true })).data;
    expect(await desk.problems()).toEqual([]);
    return [status, ...(await balancesOf(admin)).USD];
  }

  await act(first, 'complete', payment);
  expect(await correct({ outcome: 'reversed' })).toEqual(['sentToBank', '890.00', '110.00']);
  expect((await read(first, payment)).keyIn).toBeNull();
  expect(await correct({ outcome: 'failed' })).toEqual(['failed', '1000.00', '0.00']);
  await act(second, 'retry', payment);
  await authoriseAndSend(desk, payment);
  await act(first, 'complete', payment);
  await act(first, 'enquiry', payment, { kind: 'recallRequested', note: 'Case 77' });
  expect(JSON.stringify(await read(admin, payment))).not.toContain('Case 77');
  expect(
    (await act(first, 'outcome', payment, { outcome: 'returned', amount: '100.01', reason: 'x' })).code,
  ).toBe('returnExceedsPayment');
  expect(await correct({ outcome: 'returned', amount: '85' })).toEqual(['returned', '975.00', '0.00']);
  expect((await act(first, 'retry', payment)).code).toBe('wrongStatus');
});

test('a payment is not offered for keying in while frozen or failing, nor retried to an account since changed', async () => {
  const { id, admin } = await clientOn({ delivery: 'manual' }, { AUD: '1000' });
  const [first, second] = await officers();
  const payment = await pay(admin, '100');
  await authoriseAndSend(desk, payment);
  const keyIn = async () => (await read(first, payment)).keyIn;
  const setStatus = (status) => desk.query(`update companies set status = '${status}' where id = '${id}'`);
  await setStatus('frozen');
  expect((await act(first, 'keyin', payment)).code).toBe('wrongStatus');
  await setStatus('active');
  await act(first, 'keyin', payment);
  await setStatus('frozen');
  expect(await keyIn()).toBeNull();
  await setStatus('active');
  expect(await keyIn()).not.toBeNull();
  await act(first, 'outcome', payment, { outcome: 'failed', reason: 'Wrong account' });
  expect(await keyIn()).toBeNull();

  await act(second, 'outcomedecision', payment, { approve: true });
  await desk.query(
    `update beneficiaries set account_number = '99887766' where id = '${payment.beneficiaryId}'`,
  );
  expect((await act(first, 'retry', payment)).code).toBe('beneficiaryChanged');
});

test('a payee confirmed after the release is not paid, and what fails or comes back is frozen until two officers release it', async () => {
  const { id, admin } = await clientOn({ delivery: 'manual' }, { AUD: '1000' });
  const [[first, second], name] = [await officers(), 'Drevanko Ostrel Metals'];
  const payee = await addBeneficiary(admin, { name });
  const payments = [];
  for (const amount of ['100', '200']) {
    payments.push(await admin.post('payment/payments', paymentTo(payee, amount)));
    await authoriseAndSend(desk, payments.at(-1));
  }
  const [unsent, sent] = payments;
  await act(first, 'complete', sent);
  await (await desk.as('compliance')).post('compliance/watchlist', { name, entityType: 'organisation' });
  await desk.settle();
  expect((await read(first, unsent)).allowedActions).not.toContain('keyIn');
  expect((await act(first, 'keyin', unsent)).code).toBe('wrongStatus');

  await decideOn(desk, payee, 'freeze');
  await act(first, 'outcome', unsent, { outcome: 'failed', reason: 'Not sent' });
  await act(first, 'outcome', sent, { outcome: 'returned', amount: '190', reason: 'Blocked' });
  for (const payment of payments) await act(second, 'outcomedecision', payment, { approve: true });
  const wallet = () =>
    desk.query(`select available::int, frozen::int from balances where company_id = '${id}'`);
  expect([await wallet(), await desk.problems()]).toEqual([[{ available: 70_000, frozen: 29_000 }], []]);
  expect((await act(first, 'retry', unsent)).code).toBe('wrongStatus');

  for (const officer of ['compliance', 'admin']) await decideOn(desk, payee, 'release', officer);
  expect(await wallet()).toEqual([{ available: 99_000, frozen: 0 }]);
  expect((await act(first, 'retry', unsent)).status).toBe(200);
});

test('a connected bank is not sent a payment whose payee was listed while it waited, until the match is passed', async () => {
  const [{ admin }, [officer]] = [await newClient(desk, { AUD: '100' }), await officers()];
  const name = 'Halvorix Brandt Cargo';
  const payment = await pay(admin, '5', { payee: { name } });
  await desk.settle();
  await act(officer, 'authorise', payment);
  await (await desk.as('compliance')).post('compliance/watchlist', { name, entityType: 'organisation' });
  await desk.advance(5000);
  expect((await read(officer, payment)).status).toBe('sending');
  await decideOn(desk, { id: payment.beneficiaryId }, 'pass');
  expect((await read(officer, payment)).status).toBe('sentToBank');
});

test('a list of payments filters by the status that its reader sees', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const [stopped] = [await pay(admin, '10'), await pay(admin, '11')];
  await desk.settle();
  await (await desk.as('settlement')).put(`payment/payments/stop/${stopped.id}`, { reason: 'Asked to' });
  const statuses = [...PAYMENT_STATUSES, 'systemProcessing'];
  await expectFiltersAgree(await desk.as('admin'), 'payment/payments', statuses);
  expect(await expectFiltersAgree(admin, 'payment/payments', statuses)).toMatchObject([
    { status: 'systemProcessing' },
    { status: 'failed' },
  ]);
});
