import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import {
  addBeneficiary,
  authoriseAndSend,
  balancesOf,
  bankCredit,
  convert,
  IN_THE_US,
  newClient,
  newUser,
  pay,
  paymentTo,
  quote,
} from '../../support/business';
import { useDesk } from '../../support/desk';
import { act, readPayment as read } from '../../support/payments';
import { filesOf, PDF } from '../../support/uploads';

const desk = useDesk();
const amend = (caller, payment, changes) =>
  caller.send('PUT', `payment/payments/${payment.id}`, {
    beneficiaryId: payment.beneficiaryId,
    currencyCode: payment.currencyCode,
    amount: payment.amount,
    reason: 'goods',
    ...changes,
  });
const preview = (caller, query) => caller.get(`payment/payments/preview?${new URLSearchParams(query)}`);
const buyUsd = (caller, amount, changes = {}) =>
  convert(caller, amount, { fixedSide: 'buy', settlementType: 'wireTransfer', ...changes });

test("the fee follows the charge type and both thresholds, and a company's own fee beats the tenant's", async () => {
  const { id, admin } = await newClient(desk);
  const feeOf = async (amount, chargeType, more = {}) =>
    (await preview(admin, { currencyCode: 'USD', amount, chargeType, ...more })).fee;
  expect([await feeOf('100', 'SHA'), await feeOf('100', 'OUR')]).toEqual(['10.00', '30.00']);

  const own = {
    currencyCode: 'USD',
    sha: '8',
    our: '20',
    reducedFrom: '1000',
    reducedSha: '4',
    freeFrom: '5000',
  };
  await (await desk.as('treasury')).post(`company/settings/fee/${id}`, { fees: [own] });
  const fees = [];
  for (const [amount, type] of [
    ['999.99', 'SHA'],
    ['1000', 'SHA'],
    ['1000', 'OUR'],
    ['5000', 'OUR'],
  ])
    fees.push(await feeOf(amount, type));
  expect(fees).toEqual(['8.00', '4.00', '20.00', '0.00']);
  expect(await preview(admin, { currencyCode: 'USD', amount: '1002', includesFee: 'true' })).toMatchObject({
    amount: '994.00',
    fee: '8.00',
    total: '1002.00',
  });
  expect((await preview(admin, { currencyCode: 'EUR', amount: '1' })).fee).toBe('8.00');
});

test('the preview warns of the same amount lately, or the same invoice ever, to the same account', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const first = await pay(admin, '100', { invoiceNumber: 'INV7' });
  const sameAccount = await addBeneficiary(admin, { nickname: 'Again' });
  const warning = async (changes) =>
    (await preview(admin, { beneficiaryId: sameAccount.id, currencyCode: 'AUD', amount: '100', ...changes }))
      .duplicateOf?.referenceNo;
  expect([await warning({}), await warning({ amount: '5', invoiceNumber: 'inv7' })]).toEqual([
    first.referenceNo,
    first.referenceNo,
  ]);
  expect([await warning({ amount: '101' }), await warning({ amending: first.id })]).toEqual([
    undefined,
    undefined,
  ]);
});

test("the payee's bank is asked about a new or changed account, and its answer stays on the payment", async () => {
  const { admin } = await newClient(desk, { AUD: '10' });
  const added = [];
  for (const ending of ['0000', '9001', '9002', '9003', '9004', '9005'])
    added.push(await addBeneficiary(admin, { accountNumber: `1234${ending}` }));
  expect(added[0].payeeCheck).toBe('notChecked');
  await desk.settle();
  const checked = (await admin.get('company/beneficiaries')).reverse();
  expect(checked.map((each) => each.payeeCheck)).toEqual([
    'match',
    'closeMatch',
    'noMatch',
    'notFound',
    'closed',
    'error',
  ]);
  expect(checked[1].checkedName).toBe('Southern Supplies Pty Ltd Trust');
  expect((await admin.post('payment/payments', paymentTo(added[2], '1'))).payeeCheck).toBe('noMatch');

  const changed = await admin.put(`company/beneficiaries/${added[0].id}`, {
    ...added[0],
    nickname: '',
    accountNumber: '55559004',
  });
  expect(changed.payeeCheck).toBe('notChecked');
  await desk.settle();
  expect((await admin.get(`company/beneficiaries/${changed.id}`)).payeeCheck).toBe('closed');
});

describe('several conversions', () => {
  test('fund one payment, which goes only when the last has settled', async () => {
    const { admin, referenceNo } = await newClient(desk);
    const [one, other] = [await buyUsd(admin, '600'), await buyUsd(admin, '600')];
    const conversionIds = [one.id, other.id];
    const beneficiary = await addBeneficiary(admin, IN_THE_US);
    expect(
      (await admin.send('POST', 'payment/payments', paymentTo(beneficiary, '1190.01', { conversionIds })))
        .code,
    ).toBe('exceedsConversion');
    const payment = await admin.post('payment/payments', paymentTo(beneficiary, '1000', { conversionIds }));
    expect(payment.conversions.map((each) => each.amount)).toEqual(['600.00', '410.00']);

    await bankCredit(desk, referenceNo, one.sellAmount);
    expect([(await read(admin, payment)).status, (await balancesOf(admin)).USD]).toEqual([
      'awaitingFunds',
      ['0.00', '600.00'],
    ]);
    expect((await amend(admin, payment, { amount: '1190.01' })).code).toBe('exceedsConversion');
    expect(
      (await amend(admin, payment, { amount: '1100' })).data.conversions.map((each) => each.amount),
    ).toEqual(['600.00', '510.00']);
    expect(await desk.problems()).toEqual([]);

    await bankCredit(desk, referenceNo, other.sellAmount);
    await authoriseAndSend(desk, payment);
    expect([(await read(admin, payment)).status, (await balancesOf(admin)).USD]).toEqual([
      'completed',
      ['90.00', '0.00'],
    ]);
  });

  test('are all freed when the payment is cancelled', async () => {
    const { admin, referenceNo } = await newClient(desk);
    const [one, other] = [await buyUsd(admin, '600'), await buyUsd(admin, '600')];
    const payment = await pay(admin, '1000', { payee: IN_THE_US, conversionIds: [one.id, other.id] });
    await bankCredit(desk, referenceNo, one.sellAmount);
    await act(admin, 'cancel', payment);
    expect((await balancesOf(admin)).USD).toEqual(['600.00', '0.00']);
    expect((await pay(admin, '590', { payee: IN_THE_US, conversionId: other.id })).status).toBe(
      'awaitingFunds',
    );
  });
});

describe('an amendment', () => {
  test("resizes the hold, and above the member's limit needs approval afresh", async () => {
    const { admin, member } = await newClient(desk, { AUD: '12000' });
    const paymentDate = '2026-09-01';
    const payment = await pay(member, '5000', { paymentDate });
    expect((await amend(member, payment, { amount: '9000', paymentDate })).data).toMatchObject({
      status: 'scheduled',
      amount: '9000.00',
    });
    expect((await amend(admin, payment, { amount: '12000.01', paymentDate })).code).toBe(
      'insufficientBalance',
    );
    expect(await balancesOf(admin)).toEqual({ AUD: ['3000.00', '9000.00'] });

    expect((await amend(member, payment, { amount: '11000', paymentDate })).data.status).toBe(
      'pendingApproval',
    );
    expect(await balancesOf(admin)).toEqual({ AUD: ['12000.00', '0.00'] });
    expect((await amend(await desk.as('sales'), payment, { amount: '10500', paymentDate })).data.status).toBe(
      'pendingApproval',
    );
    expect((await act(admin, 'approval', payment)).data).toMatchObject({
      status: 'scheduled',
      amount: '10500.00',
    });
  });

  test('in System Processing is a request that frees nothing, and once accepted voids the authorisations', async () => {
    const { admin } = await newClient(desk, { AUD: '400000' });
    const [first, second] = [await desk.as('settlement'), await desk.as('settlement2')];
    const payment = await pay(admin, '250000.01');
    await desk.settle();
    await act(second, 'authorise', payment);
    expect((await amend(admin, payment, { amount: '260000' })).data).toMatchObject({
      amount: '250000.01',
      amendment: { amount: '260000.00' },
    });
    expect((await act(first, 'authorise', payment)).code).toBe('cancelRequestPending');
    expect(await balancesOf(admin)).toEqual({ AUD: ['149999.99', '250000.01'] });

    await act(first, 'amendment', payment, { accept: true });
    await desk.settle();
    expect(await read(first, payment)).toMatchObject({
      status: 'awaitingAuthorisation',
      amount: '260000.00',
      authorisations: 0,
      amendment: null,
    });
    expect((await act(first, 'authorise', payment)).code).toBe('creatorCannotAuthorise');
  });

  test('never lifts a hold, and a listed payee put in by one is held', async () => {
    const { admin } = await newClient(desk, { AUD: '500' });
    const officer = await desk.as('settlement');
    const listed = await addBeneficiary(admin, { type: 'individual', name: 'Tomas Verano' });
    const payment = await pay(admin, '100');
    const statusOf = async () => (await read(await desk.as('compliance'), payment)).status;
    await desk.settle();
    await amend(officer, payment, { beneficiaryId: listed.id });
    await admin.put(`payment/payments/approval/${payment.id}`);
    await desk.settle();
    expect(await statusOf()).toBe('held');

    expect((await amend(admin, payment, {})).data.status).toBe('systemProcessing');
    expect((await act(officer, 'amendment', payment, { accept: true })).code).toBe('wrongStatus');
    expect([(await act(officer, 'amendment', payment, { accept: false })).status, await statusOf()]).toEqual([
      200,
      'held',
    ]);
    expect((await amend(officer, payment, {})).code).toBe('wrongStatus');
  });
});

test('staff pay for a client, whose Admin is told, and cannot authorise their own', async () => {
  const { id: companyId, admin } = await newClient(desk, { AUD: '500' });
  const staff = await desk.as('admin');
  const body = paymentTo(await addBeneficiary(admin), '100');
  expect((await staff.send('POST', 'payment/payments', body)).code).toBe('paymentClientNeeded');
  const payment = await staff.post('payment/payments', { ...body, companyId });
  await desk.settle();
  expect((await act(staff, 'authorise', payment)).code).toBe('creatorCannotAuthorise');
  expect(await read(admin, payment)).toMatchObject({ userName: null, status: 'systemProcessing' });
  expect(
    JSON.stringify(
      await desk.query(`select subject from sandbox_mail where recipient = '${admin.username}@example.com'`),
    ),
  ).toContain(`We have set up ${payment.referenceNo}`);
});

test('a payment for a customer is cross-border, needs three proofs, and names the customer as payer', async () => {
  const { admin } = await newClient(desk, { AUD: '100', USD: '500' });
  const details = {
    type: 'company',
    name: 'Fern Studio Pty Ltd',
    identifier: '600100200',
    natureOfBusiness: 'Design',
    address: '2 Mill Lane',
    city: 'Hobart',
    countryCode: 'AU',
  };
  const { id: customerId } = await admin.post('company/customers', details);
  const [here, abroad] = [await addBeneficiary(admin), await addBeneficiary(admin, IN_THE_US)];
  const send = (beneficiary) =>
    admin.send('POST', 'payment/payments', paymentTo(beneficiary, '50', { customerId }));
  expect([(await send(here)).code, (await send(abroad)).code]).toEqual([
    'poboCrossBorderOnly',
    'customerUndocumented',
  ]);

  for (const proof of ['identity', 'funds', 'address'])
    await admin.post(
      `company/customers/${customerId}/documents?proof=${proof}`,
      filesOf({ 'proof.pdf': PDF }),
    );
  expect((await send(abroad)).data).toMatchObject({ payerName: details.name, customerId });
  expect((await admin.send('PUT', `company/customers/${customerId}`, details)).code).toBe('customerInUse');
  expect((await admin.send('DELETE', `company/customers/${customerId}`)).code).toBe('customerInUse');
});

test('the tenant chooses who must name a customer to pay a person abroad', async () => {
  const { admin } = await newClient(desk, { USD: '500' });
  const person = await addBeneficiary(admin, { ...IN_THE_US, type: 'individual', name: 'Ana Reyes' });
  const codeUnder = async (poboRequiredOf) => {
    await (await desk.as('settlement')).put('tenant/globalconfigs/poborule', { poboRequiredOf });
    return (await admin.send('POST', 'payment/payments', paymentTo(person, '5'))).code;
  };
  expect([await codeUnder('allBusinesses'), await codeUnder('moneyServiceBusinesses')]).toEqual([
    'poboNeeded',
    undefined,
  ]);
});

test('a paid international payment has a UETR, a receipt and one remittance advice', async () => {
  const { admin, name } = await newClient(desk, { USD: '500' });
  const payment = await pay(admin, '120', {
    payee: { ...IN_THE_US, email: 'ar@supplier.example' },
    invoiceNumber: 'A17',
  });
  expect([payment.uetr, (await admin.send('GET', `payment/payments/receipt/${payment.id}`)).code]).toEqual([
    null,
    'wrongStatus',
  ]);
  await authoriseAndSend(desk, payment);
  const { uetr } = await read(admin, payment);
  expect(uetr).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);

  const text = execFileSync('pdftotext', ['-', '-'], {
    input: await admin.get(`payment/payments/receipt/${payment.id}`),
  }).toString();
  for (const expected of [uetr, '130.00', 'A17', name]) expect(text).toContain(expected);
  const advices = await desk.query(`select body from sandbox_mail where recipient = 'ar@supplier.example'`);
  expect(advices).toEqual([{ body: expect.stringMatching(/120\.00[^]*Invoice: A17/) }]);
});

describe('Send Money', () => {
  async function book(balances = {}) {
    const company = await newClient(desk, balances);
    const person = await newUser(desk, 'Individual', company.id);
    const { id: quoteId, sellAmount } = await quote(person, '110', { fixedSide: 'buy' });
    const payment = await person.post(
      'payment/sendmoney',
      paymentTo(await addBeneficiary(person, IN_THE_US), '100', { quoteId }),
    );
    const confirm = (payWith) => person.send('PUT', `payment/sendmoney/confirm/${payment.id}`, { payWith });
    return { person, payment, sellAmount, confirm, company };
  }

  test('is paid from the wallet once confirmed, if the wallet covers it', async () => {
    const short = await book({ AUD: '10' });
    expect((await short.confirm('wallet')).code).toBe('insufficientBalance');
    const { person, payment, sellAmount, confirm } = await book({ AUD: '1000' });
    expect(payment).toMatchObject({
      status: 'awaitingFunds',
      toPay: { amount: sellAmount, currencyCode: 'AUD' },
    });
    expect((await confirm('wallet')).data).toMatchObject({ status: 'systemProcessing', confirmBy: null });
    expect((await balancesOf(person)).USD).toEqual(['0.00', '110.00']);
  });

  test('confirmed by transfer waits past the five minutes, and unconfirmed is cancelled with its conversion', async () => {
    const [kept, left] = [await book(), await book()];
    const { depositId } = (await kept.confirm('transfer')).data;
    await desk.advance(299_000);
    expect((await read(left.person, left.payment)).status).toBe('awaitingFunds');
    await desk.advance(1000);
    expect((await read(left.person, left.payment)).status).toBe('cancelled');
    expect(
      (await (await desk.as('dealer')).get(`trade/conversions/${left.payment.conversionId}`)).status,
    ).toBe('cancelled');
    expect((await left.confirm('wallet')).code).toBe('wrongStatus');

    await bankCredit(
      desk,
      (await kept.person.get(`payment/deposits/${depositId}`)).referenceNo,
      kept.sellAmount,
    );
    expect((await read(kept.person, kept.payment)).status).toBe('systemProcessing');
  });
});

test('a payment whose money has not come by its date is overdue, and still goes when it does', async () => {
  const { admin, referenceNo } = await newClient(desk);
  const conversion = await buyUsd(admin, '110');
  const payment = await pay(admin, '100', { payee: IN_THE_US, conversionId: conversion.id });
  await desk.advanceTo(`${conversion.settlementDate}T23:00:00Z`);
  expect((await read(await desk.as(admin.username), payment)).status).toBe('overdue');
  await bankCredit(desk, referenceNo, conversion.sellAmount);
  expect((await read(await desk.as(admin.username), payment)).status).toBe('systemProcessing');
});
