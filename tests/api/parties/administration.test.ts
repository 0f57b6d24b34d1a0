import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { addBeneficiary, convert, newClient, newUser, SELL_AUD } from '../../support/business';
import { useDesk } from '../../support/desk';
import {
  approved,
  authAppCode,
  messagesTo,
  newApplicant,
  newRegistrant,
  PASSWORD,
  passwordSentTo,
  roleIdOf,
} from '../../support/people';

const desk = useDesk();
const PROFILE = 'user/v2/users/profile';
const admin = () => desk.as('admin');
const publicly = (path, body) => desk.anonymous().send('POST', path, body);
const writable = (feature) => ['read', 'create', 'update'].map((action) => `${feature}:${action}`);

let made = 0;
const newRole = async (details) =>
  (await admin()).post('user/roles', { category: 'internal', name: `Role ${++made}`, ...details });

async function holderOf(permissions) {
  const [role, user] = [await newRole({ permissions }), await newUser(desk, 'Sales')];
  await approved(desk, (await admin()).put(`user/users/${user.id}`, { roleId: role.id }));
  await desk.settle();
  return Object.assign(user, { role });
}

async function closesSocketOf(user, cause) {
  await desk.settle();
  const closed = once((await user.follow('notifications')).socket, 'disconnect');
  await cause();
  await desk.settle();
  await closed;
}

describe('roles', () => {
  test("a change of permissions reaches the role's holders at once, on sockets too", async () => {
    const user = await holderOf(['CLIENT-MANAGEMENT.COMPANY:update']);
    expect(user.role.permissions).toEqual([
      'CLIENT-MANAGEMENT.COMPANY:read',
      'CLIENT-MANAGEMENT.COMPANY:update',
    ]);
    expect((await user.send('GET', 'company/companies')).status).toBe(200);
    const change = async () =>
      (await admin()).send('PUT', `user/rolefeatures/${user.role.id}`, {
        permissions: [],
        expectedVersion: 1,
      });
    await closesSocketOf(user, change);
    expect([(await user.send('GET', 'company/companies')).status, (await change()).code]).toEqual([
      403,
      'changedSinceRead',
    ]);
  });

  test('a role that manages individuals sees and serves them, and no business', async () => {
    const features = ['CONSUMER', 'CONVERSION', 'BENEFICIARY', 'DEPOSIT'];
    const keeper = await holderOf(features.flatMap((name) => writable(`INDIVIDUAL-MANAGEMENT.${name}`)));
    const [person, { admin: business }] = [await desk.as('individual'), await newClient(desk)];
    const answers = [];
    for (const client of [person, business]) {
      const { id, companyId } = await client.post('payment/deposits', { currencyCode: 'AUD', amount: '5' });
      const calls = [
        ['GET', `company/companies/${companyId}`],
        ['GET', `trade/conversions/${(await convert(client, '10', { settlementType: 'wireTransfer' })).id}`],
        ['GET', `trade/conversions/canbeused?companyId=${companyId}`],
        ['GET', `company/beneficiaries/${(await addBeneficiary(client)).id}`],
        ['GET', `payment/deposits/${id}`],
        ['POST', 'payment/deposits', { companyId, currencyCode: 'AUD', amount: '6' }],
        ['PUT', `payment/deposits/cancel/${id}`, { reason: 'Not coming' }],
      ];
      const statuses = new Set();
      for (const call of calls) statuses.add((await keeper.send(...call)).status);
      answers.push([...statuses]);
    }
    expect(answers).toEqual([[200], [404]]);

    // Viewers with one filter share a query, which these two must not.
    await desk.settle();
    const [everyone, few] = [await (await admin()).follow('companies'), await keeper.follow('companies')];
    const kindsIn = async (feed) => new Set((await feed.rows()).map(({ category }) => category));
    await newClient(desk);
    await desk.settle();
    expect([(await kindsIn(everyone)).size, [...(await kindsIn(few))]]).toEqual([2, ['individual']]);
  });

  test('nobody grants what they lack, by any way', async () => {
    const keeper = await holderOf([...writable('SYSTEM-SETTING.ROLE'), ...writable('SYSTEM-SETTING.USER')]);
    const [junior, senior] = [await holderOf([]), await desk.user('treasury')];
    const [more, roleId] = [['COMPLIANCE.SETTING:read'], await roleIdOf(desk, 'Compliance')];
    const person = { name: 'New Person', username: 'new.person', email: 'new.person@example.com' };
    const attempts = [
      ['POST', 'user/roles', { category: 'internal', name: 'Wider', permissions: more }],
      ['POST', 'user/roles', { category: 'internal', name: 'Copy', parentId: roleId }],
      ['PUT', `user/rolefeatures/${junior.role.id}`, { permissions: more }],
      ['PUT', `user/rolefeatures/${keeper.role.id}`, { permissions: [...keeper.role.permissions, ...more] }],
      ['PUT', `user/rolefeatures/${roleId}`, { permissions: [] }],
      ['PUT', `user/users/${junior.id}`, { roleId }],
      ['PUT', 'user/v2/userroles/batch', { userIds: [junior.id], roleId }],
      ['POST', 'tenant/users/internal', { ...person, roleId }],
      ['PUT', `user/users/${senior.id}`, { isActive: false }],
      ['POST', 'tenant/users/internal/resetpwd', { userId: senior.id }],
    ];
    for (const [method, path, body] of attempts)
      expect((await keeper.send(method, path, body)).code, path).toBe('cannotGrant');
    expect((await keeper.get('user/roles/grantable?category=internal')).map(({ id }) => id)).not.toContain(
      roleId,
    );
    await approved(desk, keeper.put(`user/users/${junior.id}`, { roleId: keeper.role.id }));
    expect((await junior.get(PROFILE)).role.name).toBe(keeper.role.name);
  });

  test('a member who manages members cannot make an Admin, or touch one', async () => {
    const { admin: boss, member } = await newClient(desk);
    const role = await newRole({ category: 'company', permissions: writable('MANAGE.MEMBER') });
    await boss.put(`user/usercompanies/${member.id}`, { roleId: role.id });
    const roleId = await roleIdOf(desk, 'Admin');
    expect((await member.send('PUT', `user/usercompanies/${member.id}`, { roleId })).code).toBe(
      'cannotGrant',
    );
    expect(
      (await member.send('POST', 'user/usercompanies/invite', { email: 'friend@example.com', roleId })).code,
    ).toBe('cannotGrant');
    expect((await member.send('PUT', `user/usercompanies/inactivate/${boss.id}`)).code).toBe('cannotGrant');
  });

  test('a role holds only its own family’s features, and a built-in one never changes', async () => {
    await expect(newRole({ category: 'company', permissions: ['SYSTEM-SETTING.USER:read'] })).rejects.toThrow(
      'unknownPermission',
    );
    await expect(newRole({ name: 'SALES' })).rejects.toThrow('roleNameTaken');
    expect(
      (
        await (
          await admin()
        ).send('PUT', `user/rolefeatures/${await roleIdOf(desk, 'Admin')}`, { permissions: [] })
      ).code,
    ).toBe('roleFixed');
  });

  test('a sub-role never holds more than its parent, and keeps it from being removed', async () => {
    const staff = await admin();
    const parent = await newRole({ permissions: ['DASHBOARD:read', 'REPORT.REPORT:read'] });
    const child = await newRole({ parentId: parent.id });
    const grandchild = await newRole({ parentId: child.id });
    expect(
      (await staff.send('PUT', `user/rolefeatures/${child.id}`, { permissions: ['REPORT.ADMIN:read'] })).code,
    ).toBe('beyondParent');
    await staff.put(`user/rolefeatures/${parent.id}`, { permissions: ['DASHBOARD:read'] });
    expect(
      (await staff.get(`user/rolefeatures/${grandchild.id}`)).filter(({ actions }) => actions.length > 0),
    ).toEqual([{ feature: 'DASHBOARD', actions: ['read'] }]);

    const remove = async (id) => (await staff.send('DELETE', `user/roles/${id}`)).code;
    expect([await remove(child.id), await remove(await roleIdOf(desk, 'Trader'))]).toEqual([
      'roleHasSubRoles',
      'roleInUse',
    ]);
    expect([await remove(grandchild.id), await remove(child.id), await remove(child.id)]).toEqual([
      undefined,
      undefined,
      'notFound',
    ]);
  });

  test('a feature that is turned off is gone for every client, until it is turned on', async () => {
    const [client, staff] = [(await newClient(desk)).admin, await admin()];
    const place = async () =>
      (await client.send('POST', 'trade/orders', { ...SELL_AUD, amount: '5000', rate: '0.7' })).status;
    await staff.put('application/features', { feature: 'ORDER.CREATE', isEnabled: false });
    expect(await place()).toBe(403);
    expect((await client.get('user/roles/grantable?category=company')).map(({ name }) => name)).toContain(
      'Admin',
    );
    await staff.put('application/features', { feature: 'ORDER.CREATE', isEnabled: true });
    expect(await place()).toBe(200);
    expect(
      (await staff.send('PUT', 'application/features', { feature: 'DASHBOARD', isEnabled: false })).code,
    ).toBe('featureEssential');
  });
});

describe('users', () => {
  const firstSignIn = (username, password) =>
    publicly('tenant/users/loginnewpass', { username, password, newPassword: PASSWORD });

  test('a new employee is mailed a password that is good only for choosing another', async () => {
    const [username, email] = ['kim.hale', 'kim.hale@example.com'];
    const created = await (
      await admin()
    ).post('tenant/users/internal', {
      name: 'Kim Hale',
      username,
      email,
      roleId: await roleIdOf(desk, 'Sales'),
    });
    await approved(desk, created);
    const password = await passwordSentTo(desk, email);
    expect(JSON.stringify([created, await desk.query('select details from audit_log')])).not.toContain(
      password,
    );
    expect((await publicly('tenant/v3/users/login', { username, password })).code).toBe('newPasswordNeeded');
    expect([
      (await firstSignIn(username, password)).status,
      (await firstSignIn(username, password)).status,
    ]).toEqual([200, 401]);
    expect((await (await desk.as(username)).get(PROFILE)).role.name).toBe('Sales');
  });

  test('staff add a user to a client, whose Admins are told, and the password lapses in three days', async () => {
    const client = await newClient(desk);
    const person = { name: 'Jo Bell', username: 'jo.bell', email: 'jo.bell@example.com' };
    await (
      await admin()
    ).post('tenant/users/client', {
      ...person,
      companyId: client.id,
      roleId: await roleIdOf(desk, 'Viewer'),
    });
    await approved(desk);
    await desk.settle();
    expect((await client.admin.get('user/notifications'))[0].text['en-AU']).toContain('Jo Bell has joined');
    desk.clock.advance(72 * 3_600_000);
    expect((await firstSignIn(person.username, await passwordSentTo(desk, person.email))).code).toBe(
      'wrongCredentials',
    );
  });

  test('a reset ends their sign-ins, and can clear a lost authenticator', async () => {
    const user = await newApplicant(desk);
    const { secret } = await user.post('tenant/v3/users/mfaqrcode', { password: PASSWORD });
    await user.post('tenant/v3/users/setupauthapp', { code: authAppCode(desk, secret) });
    const reset = async (clearSecondFactors) =>
      (await admin()).post('tenant/users/client/resetpwd', { userId: user.id, clearSecondFactors });
    await closesSocketOf(user, () => reset(false));
    expect((await firstSignIn(user.username, await passwordSentTo(desk, user.email))).code).toBe(
      'secondFactorNeeded',
    );
    await reset(true);
    expect((await messagesTo(desk, user.email)).map(({ body }) => body).join()).toContain(
      'two-step verification was changed',
    );
    expect((await firstSignIn(user.username, await passwordSentTo(desk, user.email))).status).toBe(200);
  });

  test('deactivation ends their sign-ins for good, and nobody deactivates themselves', async () => {
    const [user, staff] = [await newUser(desk, 'Sales'), await admin()];
    await closesSocketOf(user, () => staff.put(`user/users/${user.id}`, { isActive: false }));
    await approved(desk, staff.put(`user/users/${user.id}`, { isActive: true }));
    expect((await user.send('GET', PROFILE)).status).toBe(401);
    expect(
      (await staff.send('PUT', `user/users/${(await desk.user('admin')).id}`, { isActive: false })).code,
    ).toBe('cannotChangeOwnAccess');
  });

  test("the right to manage clients' users does not reach employees", async () => {
    const [manager, junior] = [await newUser(desk, 'Account manager'), await holderOf([])];
    expect((await manager.send('PUT', `user/users/${junior.id}`, { isActive: false })).status).toBe(403);
    expect((await manager.send('POST', 'tenant/users/client/resetpwd', { userId: junior.id })).status).toBe(
      404,
    );
  });

  test('a registration appears live among the opportunities, and no client does', async () => {
    const feed = await (await desk.as('sales')).follow('potentialUsers');
    const user = await newRegistrant(desk);
    await desk.settle();
    const rows = await feed.rows();
    expect(rows.find(({ id }) => id === user.id)).toMatchObject({ status: 'unverified', email: user.email });
    expect(rows.map(({ username }) => username)).not.toContain('client.admin');
  });

  test('whoever requires a second factor must have one', async () => {
    expect(
      (await (await admin()).send('PUT', 'tenant/users/mfapolicy', { mfaRequiredFor: 'staff' })).code,
    ).toBe('ownFactorFirst');
  });
});

describe("another tenant's employee", () => {
  const switchTo = (user, tenantId) => user.send('POST', 'tenant/v2/users/switchtenant', { tenantId });

  async function visiting(changes = {}) {
    const [user, host] = [await newUser(desk, 'Account manager'), await desk.as('admin', 'kauri')];
    expect((await switchTo(user, 'kauri')).status).toBe(404);
    const details = { tenantId: 'harbour', username: user.username, email: `${user.username}@example.com` };
    const visitor = await host.post('tenant/users/internal/bind', {
      ...details,
      roleId: await roleIdOf(desk, 'Sales', 'kauri'),
      ...changes,
    });
    await approved(desk, visitor, 'kauri');
    return { user, host, visitor };
  }

  test('switches there with the role that it gave them, until their own tenant deactivates them', async () => {
    const { user } = await visiting();
    expect((await user.send('GET', 'trade/orders?crossTenantId=kauri')).status).toBe(403);
    const there = Object.assign(desk.anonymous(), { token: (await switchTo(user, 'kauri')).data.idToken });
    expect(await there.get(PROFILE)).toMatchObject({
      tenantId: 'kauri',
      role: { name: 'Sales' },
      isVisitor: true,
    });
    expect([
      (await there.get('tenant/tenants/baseinfo')).id,
      (await user.send('GET', PROFILE)).status,
    ]).toEqual(['kauri', 401]);
    expect((await there.get('tenant/users/tenant')).map(({ id }) => id)).toEqual(['harbour', 'kauri']);

    await closesSocketOf(there, async () =>
      (await admin()).put(`user/users/${user.id}`, { isActive: false }),
    );
    await approved(desk, (await admin()).put(`user/users/${user.id}`, { isActive: true }));
    expect((await there.send('GET', PROFILE)).status).toBe(401);
  });

  test('is one person there by either way in, so cannot be their own second approver', async () => {
    const roleId = await roleIdOf(desk, 'Compliance', 'kauri');
    const { user } = await visiting({ roleId, withCrossTenantGrant: true });
    const details = { name: 'Two Hats Limited', category: 'enterprise', countryCode: 'NZ' };
    const { id } = await user.post('company/companies?crossTenantId=kauri', details);
    user.token = (await switchTo(user, 'kauri')).data.idToken;
    expect((await user.send('PATCH', 'company/companies', { ids: [id] })).code).toBe('enteredByYou');
  });

  test('loses the cross-tenant grant when they are unbound', async () => {
    const { user, host, visitor } = await visiting({ withCrossTenantGrant: true });
    expect((await user.send('GET', 'trade/orders?crossTenantId=kauri')).status).toBe(200);
    await host.post('tenant/users/internal/unbind', { userId: visitor.id });
    expect([
      (await user.send('GET', 'trade/orders?crossTenantId=kauri')).status,
      (await switchTo(user, 'kauri')).status,
    ]).toEqual([403, 404]);
  });
});

test('countries come with calling codes, and home markets with states and cities', async () => {
  const user = await admin();
  expect(await user.get('application/geos/countrycodes')).toContainEqual({
    countryCode: 'NZ',
    name: 'New Zealand',
    callingCode: '+64',
  });
  expect(await user.get('application/geos/states?countryCode=AU')).toHaveLength(8);
  expect(await user.get('application/geos/cities?countryCode=AU&state=NT')).toEqual([
    'Darwin',
    'Alice Springs',
  ]);
});
