import { expect, test } from 'vitest';
import { addBeneficiary, authoriseAndSend, newClient, newUser, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();

const SAVED = {
  type: 'company',
  name: 'Southern Supplies Pty Ltd',
  countryCode: 'AU',
  currencyCode: 'AUD',
  address: '1 Example Street, Sydney',
  bankName: 'Coastal Mutual',
  bankCode: '062000',
  accountNumber: '12345678',
};
const ELSEWHERE = { bankName: 'Inland Bank', bankCode: '083004', accountNumber: '99990678' };

const edit = (caller, { id }, changes) =>
  caller.send('PUT', `company/beneficiaries/${id}`, { ...SAVED, ...changes });
const decide = (caller, verb, id, body = {}) =>
  caller.send('PUT', `company/beneficiarychanges/${verb}/${id}`, body);
const previewOf = (caller, { id }) =>
  caller.get(`payment/payments/preview?beneficiaryId=${id}&currencyCode=AUD&amount=10`);
const pay = (caller, beneficiary) => caller.post('payment/payments', paymentTo(beneficiary, '10'));

async function paidTo({ id }) {
  const [{ payee }] = await desk.query(`select payee from payments where id = '${id}'`);
  return `${payee.bankCode} ${payee.accountNumber}`;
}

async function withSupplier(changes = {}) {
  const client = await newClient(desk, { AUD: '1000' });
  return { ...client, supplier: await addBeneficiary(client.admin, changes) };
}

test("a member's change waits in the Admin's inbox, and the old account is paid meanwhile", async () => {
  const { admin, member, supplier } = await withSupplier();
  const inbox = await admin.follow('approvals');
  const { data: unchanged } = await edit(member, supplier, ELSEWHERE);
  expect(unchanged).toMatchObject({ bankCode: '062000', waitingChangeId: expect.any(String) });
  const changeId = unchanged.waitingChangeId;
  await desk.settle();
  expect(await inbox.rows()).toMatchObject([{ kind: 'beneficiary', subjectId: changeId, status: 'pending' }]);
  expect(await previewOf(admin, supplier)).toMatchObject({ isChangeWaiting: true, changedDetails: null });
  expect(
    await desk.query(
      `select from sandbox_mail where recipient like '${admin.username}@%' and subject like '%Southern%'`,
    ),
  ).toHaveLength(1);

  // Both end in 678, so the Admin needs the whole numbers.
  expect(await admin.get(`company/beneficiarychanges/${changeId}`)).toMatchObject({
    before: { bankCode: '062000', accountNumber: '12345678' },
    after: { bankCode: '083004', accountNumber: '99990678' },
    payeeCheck: 'match',
    allowedActions: ['approve', 'reject'],
  });
  expect((await member.get(`company/beneficiarychanges/${changeId}`)).before.accountNumber).toBe('•••• 678');
  expect((await decide(member, 'approval', changeId)).status).toBe(403);

  const meanwhile = await pay(admin, supplier);
  expect(await paidTo(meanwhile)).toBe('062000 12345678');
  expect(await decide(admin, 'approval', changeId)).toMatchObject({
    code: 'beneficiaryInUse',
    detail: expect.stringContaining(meanwhile.referenceNo),
  });
  await authoriseAndSend(desk, meanwhile);
  expect((await decide(admin, 'approval', changeId)).data.status).toBe('approved');
  expect(await paidTo(await pay(admin, supplier))).toBe('083004 99990678');
});

test('the first payment to changed details says so, until one has been made', async () => {
  const { admin, member, supplier } = await withSupplier();
  await edit(admin, supplier, ELSEWHERE);
  const said = {
    previousAccount: 'Coastal Mutual 062000 •••• 678',
    by: expect.stringContaining(admin.username),
  };
  expect((await previewOf(member, supplier)).changedDetails).toMatchObject(said);

  const dropped = await member.post(
    'payment/payments',
    paymentTo(supplier, '10', { paymentDate: '2026-07-01' }),
  );
  expect((await admin.get(`payment/payments/${dropped.id}`)).changedDetails).toMatchObject(said);
  const amended = await member.put(
    `payment/payments/${dropped.id}`,
    paymentTo(supplier, '11', { paymentDate: '2026-07-01' }),
  );
  expect(amended.changedDetails).toMatchObject(said);
  await member.put(`payment/payments/cancel/${dropped.id}`);

  expect((await pay(member, supplier)).changedDetails).toMatchObject(said);
  expect((await previewOf(member, supplier)).changedDetails).toBeNull();
  expect((await pay(member, supplier)).changedDetails).toBeNull();
});

test('the Admin approves what they saw, or nothing', async () => {
  const { admin, member, supplier } = await withSupplier();
  const seen = (await edit(member, supplier, ELSEWHERE)).data.waitingChangeId;
  const swapped = (await edit(member, supplier, { accountNumber: '66660000' })).data.waitingChangeId;
  expect((await decide(admin, 'approval', seen)).status).toBe(409);
  expect((await decide(admin, 'reject', swapped, { reason: 'They did not ask' })).data.status).toBe(
    'rejected',
  );
  expect(await admin.get(`company/beneficiaries/${supplier.id}`)).toMatchObject({ waitingChangeId: null });
  expect(await paidTo(await pay(admin, supplier))).toBe('062000 12345678');
});

test('other edits apply at once, and outlive the approval of a change that was already waiting', async () => {
  const { admin, member, supplier } = await withSupplier();
  const { waitingChangeId } = (await edit(member, supplier, ELSEWHERE)).data;
  expect((await edit(member, supplier, { nickname: 'Sons', accountNumber: undefined })).data).toMatchObject({
    nickname: 'Sons',
    waitingChangeId,
  });
  await decide(admin, 'approval', waitingChangeId);
  expect(await admin.get(`company/beneficiaries/${supplier.id}`)).toMatchObject({
    nickname: 'Sons',
    bankCode: '083004',
  });
});

test("staff and a member's key wait, and an Admin's key does not", async () => {
  const { admin, supplier } = await withSupplier();
  const sales = await desk.as('sales');
  const { waitingChangeId } = (await edit(sales, supplier, ELSEWHERE)).data;
  expect((await decide(await desk.as('admin'), 'approval', waitingChangeId)).code).toBe(
    'companyAdminDecides',
  );

  const { secret } = await admin.post('company/apikeys', { name: 'ERP', scopes: ['read', 'beneficiaries'] });
  const key = desk.anonymous();
  key.token = secret;
  expect((await decide(key, 'approval', waitingChangeId)).status).toBe(403);
  expect((await edit(key, supplier, { bankCode: '012003' })).data).toMatchObject({
    bankCode: '012003',
    waitingChangeId: null,
  });

  await desk.query(
    `update memberships set role_id = (select id from roles where name = 'Operator' and tenant_id = 'harbour') where user_id = '${admin.id}'`,
  );
  expect((await edit(key, supplier, ELSEWHERE)).data).toMatchObject({
    bankCode: '012003',
    waitingChangeId: expect.any(String),
  });
});

test('an individual changes their own recipient at once, and decides what staff change', async () => {
  const person = await desk.as('individual');
  const recipient = await addBeneficiary(person);
  expect((await edit(person, recipient, { bankCode: '012003' })).data.bankCode).toBe('012003');
  const { waitingChangeId } = (await edit(await desk.as('sales'), recipient, ELSEWHERE)).data;
  expect((await decide(await desk.as('admin'), 'approval', waitingChangeId)).code).toBe(
    'companyAdminDecides',
  );
  expect((await decide(person, 'approval', waitingChangeId)).data.status).toBe('approved');
});

test.each([
  { name: 'Southern Supplies Pty Ltd' },
  { name: 'SOUTHERN SUPPLIES P/L' },
  { name: 'Southern Suplies Limited' },
  { name: 'Sоuthеrn Suррliеs Pty Ltd' },
  { name: 'S0uthern SuppIies' },
  { name: 'Southern Supplies (new account)' },
  { name: 'Southern Supplies 2' },
  { name: 'J Doe', nickname: 'Southern Supplies' },
  { name: 'J Doe', nickname: 'cartons' },
  { name: 'Cartons' },
])("a member's look-alike %j cannot be paid until an Admin approves it", async (names) => {
  const { admin, member } = await withSupplier({ nickname: 'Cartons' });
  const added = await addBeneficiary(member, { ...ELSEWHERE, ...names });
  expect(added.awaitsApproval).toBe(true);
  expect((await admin.send('POST', 'payment/payments', paymentTo(added, '10'))).code).toBe(
    'beneficiaryAwaitsApproval',
  );
  expect(await admin.get(`company/beneficiarychanges/${added.waitingChangeId}`)).toMatchObject({
    kind: 'lookAlike',
    before: { name: SAVED.name, accountNumber: '12345678' },
  });
  await decide(admin, 'approval', added.waitingChangeId);
  expect((await pay(admin, added)).changedDetails).toMatchObject({
    previousAccount: 'Coastal Mutual 062000 •••• 678',
  });
});

test('a new supplier, or the same account again, waits for nobody', async () => {
  const { member } = await withSupplier();
  for (const details of [
    { name: 'Northern Supplies Pty Ltd', ...ELSEWHERE },
    { name: 'Southern Supplies' },
  ]) {
    const added = await addBeneficiary(member, details);
    expect([added.awaitsApproval, (await pay(member, added)).changedDetails]).toEqual([false, null]);
  }
});

test('removing a beneficiary and adding it again is a change, and a rejected one is gone', async () => {
  const { id, admin, supplier } = await withSupplier();
  await admin.send('DELETE', 'company/beneficiaries', { ids: [supplier.id] });
  const clerk = await newUser(desk, 'Operator', id);
  const again = await addBeneficiary(clerk, ELSEWHERE);
  // Nor does editing it, even back and forth, let it through.
  const edited = (await edit(clerk, again, { ...ELSEWHERE, nickname: 'Main' })).data;
  expect([again.awaitsApproval, edited.awaitsApproval]).toEqual([true, true]);
  await decide(admin, 'reject', edited.waitingChangeId, { reason: 'No' });
  expect(await admin.get('company/beneficiaries')).toEqual([]);
  expect((await addBeneficiary(clerk, ELSEWHERE)).awaitsApproval).toBe(true);
});

test("another beneficiary cannot take a supplier's name or nickname, even one that it has given up", async () => {
  const { member, supplier } = await withSupplier({ nickname: 'Cartons' });
  const own = { ...ELSEWHERE, name: 'J Doe' };
  const other = await addBeneficiary(member, own);
  await edit(member, supplier, { nickname: '' });
  for (const names of [{ name: SAVED.name }, { nickname: 'Southern Supplies' }, { nickname: 'Cartons' }])
    expect((await edit(member, other, { ...own, ...names })).data).toMatchObject({
      name: 'J Doe',
      nickname: null,
      waitingChangeId: expect.any(String),
    });
});

test('of two people editing one beneficiary, the second is refused', async () => {
  const { id, admin, supplier } = await withSupplier();
  const colleague = await newUser(desk, 'Admin', id);
  await desk.settle();
  const { version: expectedVersion } = supplier;
  expect((await edit(admin, supplier, { ...ELSEWHERE, expectedVersion })).status).toBe(200);
  const stale = { nickname: 'Sons', accountNumber: undefined };
  expect(await edit(colleague, supplier, { ...stale, expectedVersion })).toMatchObject({
    status: 409,
    code: 'changedSinceRead',
  });
  expect(await edit(colleague, supplier, stale)).toMatchObject({ status: 409, code: 'accountNumberNeeded' });
  expect((await edit(colleague, supplier, { ...ELSEWHERE, ...stale })).status).toBe(200);
  expect(await paidTo(await pay(admin, supplier))).toBe('083004 99990678');
});
