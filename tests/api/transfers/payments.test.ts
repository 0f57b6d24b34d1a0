import { afterEach, expect, test } from 'vitest';
import {
  addBeneficiary,
  authoriseAndSend,
  balancesOf,
  convert,
  IN_THE_US,
  newClient,
  pay,
  paymentTo,
} from '../../support/business';
import { useDesk } from '../../support/desk';
import { act, readPayment as read } from '../../support/payments';

const desk = useDesk();
const paidAtBank = ({ referenceNo }) =>
  desk.query(`select currency, minor from sandbox_bank_payments where reference like '${referenceNo}%'`);

afterEach(() => desk.sandbox.bank.setMode('harbour', 'complete'));

test("a member's payment above their limit holds no money until an Admin approves it", async () => {
  const { admin, member } = await newClient(desk, { AUD: '30000' });
  const approvals = await admin.follow('approvals', { status: ['pending'] });
  expect((await pay(member, '10000')).status).toBe('systemProcessing');
  const payment = await pay(member, '10000.01');
  await desk.settle();
  expect(await approvals.rows()).toMatchObject([
    { subjectId: payment.id, amount: '10000.01', limitAmount: '10000.00' },
  ]);
  expect(await balancesOf(admin)).toEqual({ AUD: ['20000.00', '10000.00'] });

  expect((await act(member, 'approval', payment)).status).toBe(403);
  expect((await act(await desk.as('sales'), 'approval', payment)).code).toBe('companyAdminDecides');
  expect((await act(admin, 'approval', payment, { expectedVersion: payment.version + 1 })).code).toBe(
    'changedSinceRead',
  );
  expect((await act(admin, 'approval', payment, { expectedVersion: payment.version })).data.status).toBe(
    'systemProcessing',
  );
  await desk.settle();
  expect(await approvals.rows()).toEqual([]);
  expect(await balancesOf(admin)).toEqual({ AUD: ['9999.99', '20000.01'] });
});

test("a payment above the company's limit is refused outright", async () => {
  const { admin } = await newClient(desk, { AUD: '2000000' });
  expect(
    (await admin.send('POST', 'payment/payments', paymentTo(await addBeneficiary(admin), '1000000.01'))).code,
  ).toBe('companyLimitExceeded');
});

test('a large payment needs two different authorisers', async () => {
  const { admin } = await newClient(desk, { AUD: '300000' });
  const payment = await pay(admin, '250000.01');
  await desk.settle();
  const [first, second] = [await desk.as('settlement'), await desk.as('settlement2')];
  expect((await act(first, 'authorise', payment)).data).toMatchObject({
    status: 'awaitingAuthorisation',
    authorisations: 1,
  });
  expect((await act(first, 'authorise', payment)).code).toBe('alreadyAuthorised');
  expect((await act(second, 'authorise', payment)).data.status).toBe('sending');
  expect((await act(admin, 'cancel', payment)).code).toBe('wrongStatus');
});

test('bound payments and their fees cannot promise more than the conversion buys', async () => {
  const { admin } = await newClient(desk);
  const { id: conversionId } = await convert(admin, '1000', {
    fixedSide: 'buy',
    settlementType: 'wireTransfer',
  });
  const beneficiary = await addBeneficiary(admin, IN_THE_US);
  const send = (amount) =>
    admin.send('POST', 'payment/payments', paymentTo(beneficiary, amount, { conversionId }));
  const { data: first } = await send('500');
  expect((await send('480.01')).code).toBe('exceedsConversion');
  await act(admin, 'cancel', first);
  expect((await send('990')).data.status).toBe('awaitingFunds');
});

test('the bank receives exactly the amount, in a currency with no decimals and in one with three', async () => {
  desk.tick('USDKWD', '0.30700', '0.30710');
  const { admin } = await newClient(desk, { JPY: '20000', KWD: '2' });
  const yen = await pay(admin, '10000', {
    payee: { countryCode: 'JP', currencyCode: 'JPY', bankCode: 'MNTOJPJT' },
  });
  const dinars = await pay(admin, '1.234', {
    payee: {
      countryCode: 'KW',
      currencyCode: 'KWD',
      bankCode: 'CBKUKWKW',
      accountNumber: 'KW81CBKU0000000000001234560101',
    },
  });
  for (const payment of [yen, dinars]) await authoriseAndSend(desk, payment);
  expect([...(await paidAtBank(yen)), ...(await paidAtBank(dinars))]).toEqual([
    { currency: 'JPY', minor: 10_000n },
    { currency: 'KWD', minor: 1234n },
  ]);
  expect(await balancesOf(admin)).toEqual({ JPY: ['8500', '0'], KWD: ['0.766', '0.000'] });
});

test.each([
  ['fail', 'failed', '1000.00'],
  ['return', 'returned', '990.00'],
  ['loseReply', 'completed', '890.00'],
])('when the bank is set to %s, the payment is sent once and ends %s', async (mode, status, available) => {
  const { admin } = await newClient(desk, { USD: '1000' });
  desk.sandbox.bank.setMode('harbour', mode);
  const payment = await pay(admin, '100', { payee: IN_THE_US });
  await authoriseAndSend(desk, payment);
  expect((await read(admin, payment)).status).toBe(status);
  expect(await paidAtBank(payment)).toHaveLength(1);
  expect(await balancesOf(admin)).toEqual({ USD: [available, '0.00'] });
});

test('a payment that is released but not yet sent waits while its company is frozen', async () => {
  const { id, admin } = await newClient(desk, { AUD: '100' });
  const [payment, officer] = [await pay(admin, '100'), await desk.as('compliance')];
  await desk.settle();
  await act(await desk.as('settlement'), 'authorise', payment);
  await officer.put(`company/companies/freeze/${id}`, { reason: 'Under review' });
  await desk.advance(5000);
  expect(await paidAtBank(payment)).toEqual([]);
  await officer.put(`company/companies/unfreeze/${id}`, { reason: 'Cleared' });
  await desk.advance(5000);
  expect(await paidAtBank(payment)).toHaveLength(1);
});

test('a notice that the bank repeats moves no money again', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  desk.sandbox.bank.setMode('harbour', 'return');
  const payment = await pay(admin, '100');
  await desk.settle();
  await act(await desk.as('settlement'), 'authorise', payment);
  await desk.settle();
  await desk.query(
    `insert into sandbox_bank_notices (id, tenant_id, notice, due_at) select gen_random_uuid(), tenant_id, notice, due_at from sandbox_bank_notices`,
  );
  await desk.advance(5000);
  expect(await balancesOf(admin)).toEqual({ AUD: ['100.00', '0.00'] });
});

test("in System Processing a client's cancellation is a request, which frees nothing until staff accept it", async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const officer = await desk.as('settlement');
  const payment = await pay(admin, '100');
  await desk.settle();
  expect((await act(admin, 'cancel', payment)).data).toMatchObject({
    status: 'systemProcessing',
    cancelRequested: true,
  });
  expect((await act(officer, 'authorise', payment)).code).toBe('cancelRequestPending');
  expect(await balancesOf(admin)).toEqual({ AUD: ['0.00', '100.00'] });
  expect((await act(officer, 'cancel', payment)).data.status).toBe('cancelled');
  expect(await balancesOf(admin)).toEqual({ AUD: ['100.00', '0.00'] });
});
