import { XMLParser } from 'fast-xml-parser';
import readXlsxFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { authoriseAndSend, bankCredit, IN_THE_US, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { transferIn } from '../../support/money-in';

const desk = useDesk();
const officer = (tenant?) => desk.as('compliance', tenant);

async function listed({ referenceNo }, regime = 'ifti') {
  await desk.advance(0);
  return (await officer(regime === 'ptr' ? 'kauri' : 'harbour')).get(
    `compliance/${regime}/transfers?search=${referenceNo}`,
  );
}

async function paidAbroad(payee = {}) {
  const client = await newClient(desk, { USD: '1000' });
  const payment = await pay(client.admin, '250', { payee: { ...IN_THE_US, ...payee } });
  await authoriseAndSend(desk, payment);
  return (await listed(payment))[0];
}

const amend = async ({ id }, details) =>
  (await officer()).send('PUT', `compliance/ifti/transfers/${id}`, { details, reason: 'From the client' });
const prepare = async ({ id }) => (await officer()).send('POST', 'compliance/ifti/reports', { ids: [id] });
const exported = async ({ id }, format) =>
  (await officer()).get(`compliance/ifti/reports/${id}/export?format=${format}`);
const transactionIn = async (report) =>
  new XMLParser({ ignoreAttributes: false, parseTagValue: false }).parse(await exported(report, 'xml'))
    .transferReport.transaction;

test('a payment abroad is due in ten business days, and counts down past weekends until it is late', async () => {
  const transfer = await paidAbroad();
  expect(transfer).toMatchObject({
    status: 'due',
    direction: 'out',
    amount: '250.00',
    movedOn: '2026-06-16',
    dueOn: '2026-06-30',
    businessDaysLeft: 10,
  });
  const feed = await (await officer()).follow('iftiTransfers', { id: transfer.id });
  await desk.advance(0);
  expect(await feed.rows()).toHaveLength(1);

  const leftOn = async (date) =>
    desk.advanceTo(`${date}T01:00:00Z`).then(async () => (await listed(transfer))[0].businessDaysLeft);
  expect([
    await leftOn('2026-06-19'),
    await leftOn('2026-06-21'),
    await leftOn('2026-06-30'),
    await leftOn('2026-07-02'),
  ]).toEqual([7, 7, 0, -2]);
  expect(JSON.stringify(await (await officer()).get('user/notifications'))).toContain(
    'late or due to be reported',
  );
});

test('a transfer with a missing field is flagged until it is filled in, then exported, lodged and corrected', async () => {
  const name = "=1+1 & O'Hara &amp; <Sons>";
  const transfer = await paidAbroad({ name, accountNumber: '00012345678901234' });
  expect((await amend(transfer, { payerAddress: '', purpose: 'Beans' })).data.missing).toEqual([
    'payerAddress',
  ]);
  expect((await prepare(transfer)).detail).toMatch(/cannot be reported without: payer's address/);
  await amend(transfer, { payerAddress: '5 Wharf Street, Sydney' });

  const report = (await prepare(transfer)).data;
  for (const refused of [await prepare(transfer), await amend(transfer, { purpose: 'Tea' })])
    expect(refused.code).toBe('inPreparedReport');
  expect(await transactionIn(report)).toMatchObject({
    amount: { '#text': '250.00', '@_currency': 'USD' },
    beneficiaryCustomer: { name, country: 'US' },
  });
  const [{ sheet, data }] = await readXlsxFile(await exported(report, 'xlsx'));
  const [header, row] = data;
  expect(sheet).toBe(report.referenceNo);
  expect(Object.fromEntries(header.map((heading, at) => [heading, row[at]]))).toMatchObject({
    Form: 'IFTI-DRA',
    Date: expect.any(Date),
    Amount: 250,
    "Payee's name": name,
    "Payee's account": '00012345678901234',
  });

  const lodge = async (body) =>
    (await officer()).send('PUT', `compliance/ifti/reports/lodge/${report.id}`, {
      receiptNo: 'R-1',
      ...body,
    });
  expect((await lodge({ lodgedOn: '2030-01-01' })).code).toBe('lodgementDate');
  expect([(await lodge()).status, (await lodge()).code]).toEqual([200, 'wrongStatus']);
  expect((await listed(transfer))[0]).toMatchObject({
    status: 'reported',
    receiptNo: 'R-1',
    businessDaysLeft: null,
  });

  expect((await amend(transfer, { purpose: 'Tea' })).data).toMatchObject({
    status: 'due',
    correctsReceiptNo: 'R-1',
    businessDaysLeft: 10,
    allowedActions: ['amend'],
  });
  const discarded = (await prepare(transfer)).data;
  await (await officer()).put(`compliance/ifti/reports/discard/${discarded.id}`);
  expect(await transactionIn((await prepare(transfer)).data)).toMatchObject({
    correctsReceipt: 'R-1',
    purpose: 'Tea',
  });
  expect(await transactionIn(report)).toMatchObject({ purpose: 'Beans' });
});

test('money in is listed too: a foreign deposit, a returned payment, and a credit that nobody has claimed', async () => {
  const transfer = await paidAbroad();
  const { bankReference } = await (await desk.as('settlement')).get(`payment/payments/${transfer.sourceId}`);
  await (await desk.as('admin')).post('demo/bank/returns', { reference: bankReference });
  await bankCredit(desk, 'no such reference', '77', 'EUR');
  await desk.advance(5000);
  await desk.advance(0);
  const incoming = (await (await officer()).get('compliance/ifti/transfers?status=due')).filter(
    ({ direction }) => direction === 'in',
  );
  expect(new Set(incoming.map(({ kind }) => kind))).toEqual(
    new Set(['deposit', 'paymentReturn', 'unmatched']),
  );
  expect(incoming.find(({ kind }) => kind === 'unmatched').missing).toContain('payeeName');
});

test('a domestic payment is excluded with its reason, and an officer can overrule either way', async () => {
  const payment = await pay((await newClient(desk, { AUD: '100' })).admin, '100');
  await authoriseAndSend(desk, payment);
  const [transfer] = await listed(payment);
  expect(transfer).toMatchObject({ status: 'excluded', exclusion: 'Domestic', crossBorder: false });
  const handle = async (action) =>
    (await officer()).put(`compliance/ifti/transfers/handle/${transfer.id}`, {
      action,
      reason: 'Asked the bank',
    });
  expect(await handle('include')).toMatchObject({ status: 'due', crossBorder: true });
  expect(await handle('exclude')).toMatchObject({ status: 'excluded', exclusion: 'Asked the bank' });
});

test.each(['410', '4100'])(
  "a deposit of 410 that staff confirmed becomes due when the bank's line shows %s from abroad",
  async (amount) => {
    const client = await newClient(desk);
    const deposit = await client.admin.post('payment/deposits', { currencyCode: 'AUD', amount: '410' });
    const [first, second] = [await desk.as('settlement'), await desk.as('settlement2')];
    for (const staff of [first, second]) await staff.put(`payment/deposits/confirm/${deposit.id}`, {});
    expect(await listed(deposit)).toMatchObject([{ status: 'due', originUnknown: true }]);

    const from = { bankCode: 'COBADEFF', accountNumber: 'DE89370400440532013000' };
    await transferIn(desk, amount, { reference: deposit.referenceNo, from });
    if (amount !== '410') {
      const [line] = await first.get('payment/suspense');
      await first.put(`payment/suspense/allocate/${line.id}`, { companyId: client.id, reason: 'Mistyped' });
      await second.put(`payment/suspense/approve/${line.id}`, {});
    }
    await desk.settle();
    expect((await listed(deposit)).filter(({ status }) => status === 'due')).toMatchObject([
      { amount: `${amount}.00`, originUnknown: false, details: { payerName: 'A Payer', payerCountry: 'DE' } },
    ]);
  },
);

test('New Zealand reports wires of NZD 1,000 or more, in twenty working days', async () => {
  const client = await newClient(desk, {}, 'kauri');
  // NZDUSD is 0.60005 at the mid.
  for (const amount of ['600.04', '600.05'])
    await bankCredit(desk, client.referenceNo, amount, 'USD', 'kauri');
  expect(await listed({ referenceNo: 'DP-' }, 'ptr')).toMatchObject([
    { amount: '600.05', status: 'due', businessDaysLeft: 20 },
    {
      amount: '600.04',
      status: 'excluded',
      exclusion: expect.stringMatching(/Below the threshold of 1,000.00/),
    },
  ]);
  expect(await (await officer('kauri')).get('compliance/ifti/transfers')).toEqual([]);
});

test('every journal that moved money at the bank is listed exactly once', async () => {
  await desk.advance(0);
  const journals = await desk.query(
    `select distinct journal_id as id from transfers where tenant_id = 'harbour' and 'bank' in (debit_kind, credit_kind)`,
  );
  const transfers = await (await officer()).get('compliance/ifti/transfers');
  expect(transfers.map(({ id }) => id).sort()).toEqual(journals.map(({ id }) => id).sort());
  expect(transfers.filter(({ status, exclusion }) => (status === 'excluded') !== Boolean(exclusion))).toEqual(
    [],
  );
});
