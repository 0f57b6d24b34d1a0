import { expect, test } from 'vitest';
import { addBeneficiary, authoriseAndSend, balancesOf, newClient, pay, quote } from '../../support/business';
import { useDesk } from '../../support/desk';
import { csvOf, HEADER, suppliers } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const desk = useDesk();
const submit = (caller, rows, query = '') =>
  upload(caller, `payment/batches${query}`, csvOf([HEADER, ...rows]));
const inDollars = (name, amount) => [name, 'US', 'USD', amount, '400918273', '011000015', '', 'Goods', ''];

test('a batch holds its total at once, becomes screened payments, and follows them to the end', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  await addBeneficiary(admin, { name: 'SUPPLIER 1 PTY LTD', accountNumber: '10000000' });
  const { data: batch } = await submit(admin, suppliers(30));
  const feed = await admin.follow('batches', { id: batch.id });
  expect([batch.status, await balancesOf(admin), await desk.problems()]).toEqual([
    'preparing',
    { AUD: ['700.00', '300.00'] },
    [],
  ]);

  await desk.settle();
  const officer = await desk.as('settlement');
  const [first, ...others] = await officer.get(
    `payment/payments?batchId=${batch.id}&status=awaitingAuthorisation`,
  );
  expect([others.length, (await admin.get('company/beneficiaries')).length]).toEqual([29, 30]);

  await officer.put(`payment/payments/stop/${first.id}`, { reason: 'Wrong account' });
  await officer.put('payment/payments/authorise/batch', {
    payments: others.map(({ id, version }) => ({ id, expectedVersion: version })),
  });
  await desk.advance(5000);
  expect(await feed.rows()).toMatchObject([{ status: 'completed', payments: 30, paid: 29, notPaid: 1 }]);
  expect(await balancesOf(admin)).toEqual({ AUD: ['710.00', '0.00'] });
});

test('one bad row, or a short wallet, pays nobody', async () => {
  const { admin } = await newClient(desk, { AUD: '25' });
  expect(await submit(admin, [...suppliers(1), suppliers(1)[0].with(3, 'ten')])).toMatchObject({
    code: 'batchHasErrors',
    detail: expect.stringContaining('Row 3'),
  });
  expect((await submit(admin, suppliers(3))).code).toBe('insufficientBalance');
  expect([await admin.get('payment/batches'), await balancesOf(admin)]).toEqual([
    [],
    { AUD: ['25.00', '0.00'] },
  ]);
});

test('the same payments, however they are sorted, are sent again only on purpose', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const { data: first } = await submit(admin, suppliers(2));
  expect(await submit(admin, suppliers(2).reverse())).toMatchObject({
    code: 'batchRepeated',
    detail: expect.stringContaining(first.referenceNo),
  });
  expect((await submit(admin, suppliers(2), '?allowRepeat=true')).status).toBe(200);
});

test("a member's batch is tested on its total, approved once, funded by the approver's quote, and still screened", async () => {
  const { admin, member } = await newClient(desk, { AUD: '20000' });
  const { data: batch } = await submit(member, [
    inDollars('Cascade Inc', '4000'),
    inDollars('Tomas Verano', '4000'),
  ]);
  expect(batch).toMatchObject({
    status: 'pendingApproval',
    totals: [{ amount: '8000.00', fee: '20.00', total: '8020.00' }],
  });
  expect(await admin.get('company/approvals')).toMatchObject([{ kind: 'batch', subjectId: batch.id }]);
  expect((await member.send('PUT', `payment/batches/approval/${batch.id}`, {})).status).toBe(403);
  expect((await admin.send('PUT', `payment/batches/approval/${batch.id}`, {})).code).toBe(
    'insufficientBalance',
  );

  await admin.put(`payment/batches/approval/${batch.id}`, {
    quoteIds: [(await quote(admin, '8020', { fixedSide: 'buy' })).id],
  });
  await desk.settle();
  const payments = await (
    await desk.as('compliance')
  ).get(`payment/payments?batchId=${batch.id}&sort=creationTime`);
  expect(payments.map((payment) => payment.status)).toEqual(['awaitingAuthorisation', 'held']);
  expect((await balancesOf(admin)).USD).toEqual(['0.00', '8020.00']);
});

test('authorising many is all or nothing', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const [ready, cancelled] = [await pay(admin, '10'), await pay(admin, '10')];
  await desk.settle();
  const officer = await desk.as('settlement');
  await officer.put(`payment/payments/cancel/${cancelled.id}`);
  expect(
    await officer.send('PUT', 'payment/payments/authorise/batch', {
      payments: [{ id: ready.id }, { id: cancelled.id }],
    }),
  ).toMatchObject({ code: 'wrongStatus', detail: expect.stringContaining(cancelled.referenceNo) });
  expect((await officer.get(`payment/payments/${ready.id}`)).status).toBe('awaitingAuthorisation');
});

test("a scheduled payment holds its money, can be cancelled, and starts on its day in the tenant's zone", async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  await expect(pay(admin, '10', { paymentDate: '2026-06-15' })).rejects.toThrow('paymentDateOutOfRange');
  const [kept, dropped] = [
    await pay(admin, '10', { paymentDate: '2026-06-17' }),
    await pay(admin, '20', { paymentDate: '2026-06-17' }),
  ];
  expect((await admin.put(`payment/payments/cancel/${dropped.id}`)).status).toBe('cancelled');
  expect(await balancesOf(admin)).toEqual({ AUD: ['90.00', '10.00'] });

  const status = async () =>
    (await (await desk.as(admin.username)).get(`payment/payments/${kept.id}`)).status;
  await desk.advanceTo('2026-06-16T23:59:00+10:00');
  expect(await status()).toBe('scheduled');
  await desk.advance(60_000);
  await authoriseAndSend(desk, kept);
  expect(await status()).toBe('completed');
});
