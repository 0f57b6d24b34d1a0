import { expect, test } from 'vitest';
import { createCompany } from '#gateway/modules/parties/clients/index';
import { bankCredit, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { newAccount, transferIn } from '../../support/money-in';
import { approved, messagesTo, newApplicant, roleIdOf, tokenSentTo } from '../../support/people';

const desk = useDesk();
const admin = () => desk.as('admin');
const MEMBERS = 'user/usercompanies';
const FROM = newAccount();
const mayPay = async (user) => (await user.send('GET', 'payment/payments')).status === 200;
const memberOf = async (user) =>
  (await desk.query(`select id from memberships where user_id = '${user.id}'`))[0].id;

let made = 0;
async function addAdminTo({ id: companyId }) {
  const username = `cara${++made}`;
  const email = `${username}@example.com`;
  const roleId = await roleIdOf(desk, 'Admin');
  await (
    await admin()
  ).post('tenant/users/client', { name: 'Cara Client', username, email, companyId, roleId });
  return async () => (await messagesTo(desk, email)).length > 0;
}

const emptyCompany = () =>
  desk.run((context) =>
    createCompany(context, { name: `Fern ${++made}`, category: 'enterprise', countryCode: 'AU' }),
  );

test('one employee adds only the first user of a client that has never had money', async () => {
  const [fresh, funded, emptied] = [await emptyCompany(), await emptyCompany(), await newClient(desk)];
  await bankCredit(desk, funded.referenceNo, '100');
  for (const { id } of [emptied.admin, emptied.member])
    await (await admin()).put(`user/users/${id}`, { isActive: false });
  const checks = [];
  for (const company of [fresh, fresh, funded, emptied]) checks.push(await addAdminTo(company));
  const havePasswords = async () => {
    const answers = [];
    for (const check of checks) answers.push(await check());
    return answers;
  };
  expect(await havePasswords()).toEqual([true, false, false, false]);
  await approved(desk);
  expect(await havePasswords()).toEqual([true, true, true, true]);
});

test("an employee's invitation lets nobody in until the client's Admin does", async () => {
  const [client, user] = [await newClient(desk), await newApplicant(desk)];
  const roleId = await roleIdOf(desk, 'Admin');
  await (await admin()).post(`${MEMBERS}/invite`, { companyId: client.id, email: user.email, roleId });
  await user.post(`${MEMBERS}/accept`, { token: await tokenSentTo(desk, user.email) });
  expect(await mayPay(user)).toBe(false);
  await client.admin.put(`${MEMBERS}/activate/${await memberOf(user)}`);
  expect(await mayPay(user)).toBe(true);
});

test('admitting, raising and bringing back a member each take a second employee, and lowering does not', async () => {
  const [{ id: companyId }, user, staff] = [await newClient(desk), await newApplicant(desk), await admin()];
  await user.post(`${MEMBERS}/join`, await staff.post(`${MEMBERS}/activationcode`, { companyId }));
  const [id, viewer, boss] = [
    await memberOf(user),
    await roleIdOf(desk, 'Viewer'),
    await roleIdOf(desk, 'Admin'),
  ];
  const standing = async () => (await user.get('user/v2/users/profile')).role.name;
  const seen = [];
  for (const [path, body] of [
    [`activate/${id}`, { roleId: viewer }],
    [id, { roleId: boss }],
    [id, { roleId: viewer }],
    [`inactivate/${id}`, {}],
    [id, { roleId: boss }],
    [`activate/${id}`, {}],
  ]) {
    await staff.put(`${MEMBERS}/${path}`, body);
    const alone = await standing();
    await approved(desk);
    seen.push(`${alone} then ${await standing()}`);
  }
  expect(seen).toEqual([
    'Applicant then Viewer',
    'Viewer then Admin',
    'Viewer then Viewer',
    'Applicant then Applicant',
    'Applicant then Applicant',
    'Applicant then Admin',
  ]);
});

test('an invitation to an empty client is judged when it is used', async () => {
  const [company, early, late] = [await emptyCompany(), await newApplicant(desk), await newApplicant(desk)];
  const roleId = await roleIdOf(desk, 'Admin');
  for (const { email } of [early, late])
    await (await admin()).post(`${MEMBERS}/invite`, { companyId: company.id, email, roleId });
  for (const user of [early, late])
    await user.post(`${MEMBERS}/accept`, { token: await tokenSentTo(desk, user.email) });
  expect([await mayPay(early), await mayPay(late)]).toEqual([true, false]);
});

test("growing a role that clients' members hold takes a second employee", async () => {
  const [{ member }, staff] = [await newClient(desk), await admin()];
  const profile = async () => (await desk.as(member.username)).get('user/v2/users/profile');
  const { role, permissions } = await profile();
  await staff.put(`user/rolefeatures/${await roleIdOf(desk, role.name)}`, {
    permissions: [...permissions, 'MANAGE.COMPANY:update'],
  });
  expect((await profile()).permissions).not.toContain('MANAGE.COMPANY:update');
  await approved(desk);
  expect((await profile()).permissions).toContain('MANAGE.COMPANY:update');
});

test('whoever let a first user in alone is never the only one to authorise its payment', async () => {
  const [company, user, staff] = [await emptyCompany(), await newApplicant(desk), await admin()];
  const roleId = await roleIdOf(desk, 'Admin');
  await staff.post(`${MEMBERS}/invite`, { companyId: company.id, email: user.email, roleId });
  await user.post(`${MEMBERS}/accept`, { token: await tokenSentTo(desk, user.email) });
  await (
    await desk.as('compliance')
  ).post('company/accountwhitelists', { companyId: company.id, accountName: 'A Payer', ...FROM });
  await transferIn(desk, '500', { reference: company.referenceNo, from: FROM });
  const { id } = await pay(user, '400');
  await desk.settle();
  const authorise = (caller) => caller.send('PUT', `payment/payments/authorise/${id}`);
  expect((await staff.get(`payment/payments/${id}`)).allowedActions).not.toContain('authorise');
  expect((await authorise(staff)).code).toBe('openerCannotAuthorise');
  expect((await authorise(await desk.as('settlement'))).data.status).toBe('sending');
});

test("bringing back a client's user takes a second employee", async () => {
  const [{ member }, staff] = [await newClient(desk), await admin()];
  const isActive = async () =>
    (await desk.query(`select active from users where id = '${member.id}'`))[0].active;
  for (const wanted of [false, true]) await staff.put(`user/users/${member.id}`, { isActive: wanted });
  expect(await isActive()).toBe(false);
  await approved(desk);
  expect(await isActive()).toBe(true);
});
