import { expect, test } from 'vitest';
import { addBeneficiary, balancesOf, newClient, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const LATER = { paymentDate: '2026-08-03' };

async function scheduled(by = 'admin', terms = LATER) {
  const client = await newClient(desk, { AUD: '50000' });
  const meant = await addBeneficiary(client.admin);
  const other = await addBeneficiary(client.member, { name: 'Kestrel Print', accountNumber: '55550321' });
  const { id } = await client[by].post('payment/payments', paymentTo(meant, '100', terms));
  const amend = (caller, payee, amount = '100') =>
    caller.put(`payment/payments/${id}`, paymentTo(payee, amount, terms));
  return { ...client, id, meant, other, amend };
}

test("a member who sends an Admin's payment to someone else waits for an Admin, who sees both", async () => {
  const { admin, member, id, other, amend } = await scheduled();
  const query = `beneficiaryId=${other.id}&currencyCode=AUD&amount=100&amending=${id}`;
  expect(await member.get(`payment/payments/preview?${query}`)).toMatchObject({ needsApproval: true });
  expect((await amend(member, other)).status).toBe('pendingApproval');
  expect(await admin.get('company/approvals')).toMatchObject([
    { subjectId: id, action: 'amend', subject: 'Kestrel Print', status: 'pending' },
  ]);
  expect(await admin.get(`payment/payments/${id}`)).toMatchObject({
    beneficiaryName: 'Kestrel Print',
    redirectedFrom: {
      name: 'Southern Supplies Pty Ltd',
      account: 'Coastal Mutual •••• 678',
      amount: '100.00',
    },
    allowedActions: expect.arrayContaining(['approve', 'reject']),
  });
  expect(await admin.put(`payment/payments/approval/${id}`)).toMatchObject({
    status: 'scheduled',
    redirectedFrom: null,
  });
  expect(await balancesOf(admin)).toEqual({ AUD: ['49900.00', '100.00'] });
});

test('no second amendment gets round the wait, but going back to the first payee ends it', async () => {
  const { member, meant, other, amend } = await scheduled();
  expect((await amend(member, meant, '20000')).status).toBe('pendingApproval');
  expect((await amend(member, other)).status).toBe('pendingApproval');
  expect((await amend(member, other, '99')).status).toBe('pendingApproval');
  expect((await amend(await desk.as('settlement'), other, '98')).status).toBe('pendingApproval');
  expect(await amend(member, meant)).toMatchObject({ status: 'scheduled', redirectedFrom: null });
});

test("a member changes their own payment's payee, and an Admin anyone's", async () => {
  const { admin, member, meant, other, amend } = await scheduled('member');
  expect((await amend(member, other)).status).toBe('scheduled');
  expect((await amend(admin, meant)).status).toBe('scheduled');
});

test('staff wait for an Admin too', async () => {
  const { admin, id, other, amend } = await scheduled();
  const staff = await desk.as('settlement');
  expect((await amend(staff, other)).status).toBe('pendingApproval');
  expect((await amend(staff, other, '90')).status).toBe('pendingApproval');
  expect(await admin.put(`payment/payments/approval/${id}`)).toMatchObject({
    status: 'scheduled',
    userName: null,
  });
});

test("settlement's acceptance of a member's request is not an Admin's", async () => {
  const { member, id, other, amend } = await scheduled('admin', {});
  await amend(member, other);
  await desk.settle();
  const staff = await desk.as('settlement');
  expect((await staff.put(`payment/payments/amendment/${id}`, { accept: true })).status).toBe(
    'pendingApproval',
  );
});
