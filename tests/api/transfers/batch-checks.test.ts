import { describe, expect, test } from 'vitest';
import { DAY_MS } from '#shared/calendar/date';
import {
  addBeneficiary,
  authoriseAndSend,
  balancesOf,
  newClient,
  pay,
  paymentTo,
} from '../../support/business';
import { useDesk } from '../../support/desk';
import { csvOf, HEADER, suppliers } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const fileOf = (rows) => csvOf([[...HEADER, 'Invoice number'], ...rows]);
const submit = (caller, rows, fields = {}, query = '') =>
  upload(caller, `payment/batches${query}`, fileOf(rows), 'run.csv', fields);
const preview = async (caller, rows, fields = {}) => (await submit(caller, rows, fields, '/preview')).data;
const toSouthern = (amount, invoice = '', account = '12345678') => [
  'Southern Supplies Pty Ltd',
  'AU',
  'AUD',
  amount,
  account,
  '062000',
  '',
  'Goods',
  '',
  invoice,
];

describe('with a payee check', () => {
  const desk = useDesk();

  test('a paid file that comes again, less some rows, pays only what is new and names the rest', async () => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    const [first, second, third, fresh] = suppliers(4);
    const { data: batch } = await submit(admin, [first, second, third]);
    // Its rows count before they have become payments.
    expect((await preview(admin, [first])).rows[0].duplicateOf).toMatchObject({
      kind: 'batch',
      id: batch.id,
    });
    await desk.settle();
    const paid = await admin.get(`payment/payments?batchId=${batch.id}&sort=creationTime`);

    expect((await submit(admin, [first, second])).code).toBe('batchRepeated');
    const { data: again } = await submit(admin, [first, second, fresh], { confirmRepeats: '3' });
    expect(again).toMatchObject({
      payments: 2,
      leftOutCount: 1,
      leftOut: [{ line: 2, leftOut: ['repeat'], duplicateOf: { referenceNo: paid[0].referenceNo } }],
    });
    expect(await balancesOf(admin)).toEqual({ AUD: ['950.00', '50.00'] });
  });

  test('a row repeats an earlier row of its invoice, or one that nothing tells it from', async () => {
    const { admin } = await newClient(desk);
    const rows = [
      toSouthern('10', 'INV-1'),
      toSouthern('10', 'INV-2'),
      toSouthern('11', 'inv 1'),
      toSouthern('12'),
      toSouthern('12'),
    ];
    expect((await preview(admin, rows)).rows.map((row) => row.repeatsLine)).toEqual([null, null, 2, null, 5]);
    expect((await preview(admin, rows)).totals).toMatchObject([{ payments: 3, amount: '32.00' }]);
    expect((await preview(admin, rows, { leaveOut: '5' })).rows[4].leftOut).toEqual([]);
  });

  test('the same amount is no repeat when it is for another invoice, or for a date weeks away', async () => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    const on = (date, amount = '20') => toSouthern(amount).with(6, date);
    const file = [
      toSouthern('10', 'INV-1001'),
      on('2026-07-08'),
      toSouthern('30'),
      toSouthern('40', '发票1'),
    ];
    const cases = [
      ...file.map((row) => [row, true]),
      [toSouthern('10', 'INV-1002'), false],
      [toSouthern('10', '#001001'), true],
      [toSouthern('10'), true],
      [toSouthern('30', 'INV-7'), true],
      [toSouthern('41', '合同1'), false],
      [on('2026-08-10'), false],
      [on('2026-07-15'), true],
      [on(''), true],
      // The same cell, read month first.
      [on('2026-08-07'), true],
      [on('2026-07-20', '30'), false],
    ];
    const repeats = async () =>
      (
        await preview(
          admin,
          cases.map(([row]) => row),
        )
      ).rows.map((row) => row.duplicateOf !== null);
    await submit(admin, file);
    expect(await repeats()).toEqual(cases.map(([, isRepeat]) => isRepeat));
    await desk.settle();
    expect(await repeats()).toEqual(cases.map(([, isRepeat]) => isRepeat));
  });

  test('an account that is written another way is not a change of bank details', async () => {
    const { admin, member } = await newClient(desk);
    const [german, british] = ['DE89370400440532013000', 'GB29NWBK60161331926819'];
    const saved = [
      ['Rhein Werke', 'DE', 'EUR', german, 'COBADEFFXXX'],
      ['Thames Tools', 'GB', 'GBP', '31926819', '601613'],
    ];
    for (const [name, countryCode, currencyCode, accountNumber, bankCode] of saved)
      await admin.post('company/beneficiaries', {
        ...{ type: 'company', name, countryCode, currencyCode, accountNumber, bankCode },
      });
    const { rows } = await preview(member, [
      ['Rhein Werke', 'DE', 'EUR', '10', german, '', ''],
      ['Rhein Werke', 'DE', 'EUR', '11', german, 'COBADEFF370', ''],
      ['Thames Tools', 'GB', 'GBP', '10', british, 'NWBKGB2L', ''],
      ['Rhein Werke', 'DE', 'EUR', '10', 'DE02120300000000202051', '', ''],
    ]);
    expect(rows.map((row) => [row.errors, row.isNewBeneficiary, row.changedDetails !== null])).toEqual([
      [[], false, false],
      [[], true, false],
      [[], true, false],
      [[], true, true],
    ]);
  });

  test('a batch that waits for approval counts, for a single payment too, until it is rejected', async () => {
    const { admin, member } = await newClient(desk, { AUD: '50000' });
    const { id } = await addBeneficiary(admin);
    const { data: waiting } = await submit(member, [toSouthern('20000')]);
    const warnings = async () => [
      (await preview(admin, [toSouthern('20000')])).rows[0].duplicateOf?.referenceNo,
      (await admin.get(`payment/payments/preview?beneficiaryId=${id}&currencyCode=AUD&amount=20000`))
        .duplicateOf?.referenceNo,
    ];
    expect(await warnings()).toEqual([waiting.referenceNo, waiting.referenceNo]);
    await admin.put(`payment/batches/reject/${waiting.id}`, { reason: 'No' });
    expect(await warnings()).toEqual([undefined, undefined]);
  });

  test('the same file sent twice at once is paid once', async () => {
    const { admin, member } = await newClient(desk, { AUD: '100' });
    const replies = await Promise.all([submit(admin, suppliers(2)), submit(member, suppliers(3))]);
    expect(replies.some(({ status }) => status === 200)).toBe(true);
    expect(await balancesOf(admin)).toEqual({ AUD: ['70.00', '30.00'] });
  });

  test('what is paid is what was previewed, or nothing', async () => {
    const { admin } = await newClient(desk, { AUD: '100' });
    const rows = [toSouthern('10'), ...suppliers(1)];
    const { digest } = await preview(admin, rows);
    await pay(admin, '10');
    expect((await submit(admin, rows, {}, `?expectedDigest=${digest}`)).code).toBe('changedSincePreview');
  });

  test('a new payee whose name the bank does not match is paid only when confirmed, and its payment says so', async () => {
    const { admin } = await newClient(desk, { AUD: '100' });
    const rows = suppliers(6).map((row, index) => row.with(4, `1000900${index}`));
    expect((await preview(admin, rows)).rows.map((row) => [row.payeeCheck, row.leftOut.length])).toEqual([
      ['match', 0],
      ['closeMatch', 1],
      ['noMatch', 1],
      ['notFound', 1],
      ['closed', 1],
      ['error', 1],
    ]);
    expect((await submit(admin, [rows[2]], {}, '?allowRepeat=true')).code).toBe('everyRowLeftOut');
    const { data: batch } = await submit(admin, rows, { confirmPayees: '4' });
    await desk.settle();
    const paid = await admin.get(`payment/payments?batchId=${batch.id}&sort=creationTime`);
    expect(paid.map((payment) => payment.payeeCheck)).toEqual(['match', 'noMatch']);
    expect((await preview(admin, [rows[2].with(3, '11')])).rows[0]).toMatchObject({
      isNewBeneficiary: false,
      leftOut: ['payeeCheck'],
    });
  });

  test("a member's row that gives a supplier another account waits for an Admin, however small", async () => {
    const { admin, member } = await newClient(desk, { AUD: '100' });
    await addBeneficiary(admin);
    const rows = [toSouthern('1', '', '99990678')];
    const said = { previousAccount: 'Coastal Mutual 062000 •••• 678' };
    expect(await preview(member, rows)).toMatchObject({
      needsApproval: true,
      rows: [{ changedDetails: said }],
    });
    expect(await preview(admin, rows)).toMatchObject({
      needsApproval: false,
      rows: [{ changedDetails: said }],
    });

    const { data: batch } = await submit(member, rows);
    expect(await admin.get('company/approvals')).toMatchObject([
      { subjectId: batch.id, limitKind: 'bankDetails' },
    ]);
    expect(await admin.get(`payment/batches/${batch.id}/items`)).toMatchObject([
      { accountNumber: '99990678', changedDetails: said },
    ]);
    await admin.put(`payment/batches/approval/${batch.id}`);
    await desk.settle();
    expect(await admin.get(`payment/payments?batchId=${batch.id}`)).toMatchObject([{ changedDetails: said }]);
  });

  test('details do not change under a batch that waits, and its rows tell of a change that waits or is new', async () => {
    const { admin, member } = await newClient(desk, { AUD: '50000' });
    const supplier = await addBeneficiary(admin);
    const { data: batch } = await submit(member, [toSouthern('20000')]);
    const { waitingChangeId } = await member.put(`company/beneficiaries/${supplier.id}`, {
      ...supplier,
      nickname: '',
      accountNumber: '55550000',
    });
    expect((await preview(admin, [toSouthern('5')])).rows[0].isChangeWaiting).toBe(true);
    const approve = () => admin.send('PUT', `company/beneficiarychanges/approval/${waitingChangeId}`, {});
    expect((await approve()).detail).toContain(batch.referenceNo);

    await member.put(`payment/batches/withdraw/${batch.id}`);
    await approve();
    const [row] = (await preview(admin, [toSouthern('5', '', '55550000')])).rows;
    expect(row).toMatchObject({
      isNewBeneficiary: false,
      changedDetails: { previousAccount: 'Coastal Mutual 062000 •••• 678' },
    });
  });

  test('after a week, only the invoice, the very same file, or a payment that is still to go makes a repeat', async () => {
    const { admin: before } = await newClient(desk, { AUD: '1000' });
    const supplier = await addBeneficiary(before);
    await authoriseAndSend(
      desk,
      await before.post('payment/payments', paymentTo(supplier, '10', { invoiceNumber: 'INV1001' })),
    );
    await before.post('payment/payments', paymentTo(supplier, '30', { paymentDate: '2026-08-03' }));
    const { data: batch } = await submit(before, suppliers(2));
    await desk.settle();
    const [sent, stopped] = await before.get(`payment/payments?batchId=${batch.id}&sort=creationTime`);
    await (
      await desk.as('settlement')
    ).put(`payment/payments/stop/${stopped.id}`, { reason: 'Wrong account' });
    await authoriseAndSend(desk, sent);
    await desk.advance(8 * DAY_MS);

    const admin = await desk.as(before.username);
    const repeats = async (rows) => (await preview(admin, rows)).rows.map((row) => row.duplicateOf !== null);
    expect(
      await repeats([
        toSouthern('10'),
        toSouthern('99', 'inv-1001'),
        toSouthern('30'),
        toSouthern('30').with(6, '2026-08-03'),
      ]),
    ).toEqual([false, true, false, true]);
    expect(await repeats(suppliers(2))).toEqual([true, false]);
    expect(await repeats(suppliers(3))).toEqual([false, false, false]);
  });
});

describe('with no provider of payee checks', () => {
  const desk = useDesk({ adapters: { payeeChecker: undefined } });

  test('a row says that it was not checked, and is paid', async () => {
    const { admin } = await newClient(desk, { AUD: '100' });
    const rows = [toSouthern('10', '', '10009002')];
    expect((await preview(admin, rows)).rows).toMatchObject([{ payeeCheck: 'notChecked', leftOut: [] }]);
    expect((await submit(admin, rows)).data.payments).toBe(1);
  });
});
