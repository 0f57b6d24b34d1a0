import { describe, expect, test } from 'vitest';
import { newUser } from '../../support/business';
import { useDesk } from '../../support/desk';
import { enrol, messagesTo, PASSWORD, passwordSentTo, roleIdOf } from '../../support/people';

const desk = useDesk();
const admin = () => desk.as('admin');
const decide = async (user, verb, id, body = {}) =>
  (await user).send('PUT', `tenant/staffchanges/${verb}/${id}`, body);
const latest = async () => (await (await admin()).get('tenant/staffchanges'))[0];
const permissionsOf = async (user) => (await user.get('user/v2/users/profile')).permissions;
const AUTHORISES = 'BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:update';

let made = 0;
async function newcomer(role = 'Settlement') {
  const username = `new.person${++made}`;
  return { name: 'Kim Hale', username, email: `${username}@example.com`, roleId: await roleIdOf(desk, role) };
}

async function inOwnRole() {
  const role = await (
    await admin()
  ).post('user/roles', {
    category: 'internal',
    name: `Role ${++made}`,
    permissions: ['DASHBOARD:read'],
  });
  const user = await newUser(desk, 'Sales');
  await (await admin()).put(`user/users/${user.id}`, { roleId: role.id });
  return Object.assign(user, { role });
}

describe('once a client is active', () => {
  test('a new employee has no account and no password until a second person approves', async () => {
    const feed = await (await desk.as('compliance')).follow('staffChanges', { status: ['pending'] });
    const person = await newcomer();
    const asked = await (await admin()).post('tenant/users/internal', person);
    const again = await (await admin()).post('tenant/users/internal', person);
    expect([asked.status, again.pendingChangeId]).toEqual(['inactive', asked.pendingChangeId]);
    expect(await messagesTo(desk, person.email)).toEqual([]);
    expect(await feed.rows()).toMatchObject([
      {
        summary: `Add Kim Hale (${person.username}, ${person.email}) as Settlement`,
        gains: expect.arrayContaining([AUTHORISES]),
        allowedActions: ['approve', 'reject'],
      },
    ]);
    expect((await (await desk.as('senior')).get('user/notifications'))[0].text['en-AU']).toContain(
      person.email,
    );

    const codes = [];
    for (const name of ['admin', 'dealer', 'compliance', 'senior'])
      codes.push((await decide(desk.as(name), 'approve', asked.pendingChangeId)).code);
    expect(codes).toEqual(['ownStaffChange', 'noPermission', undefined, 'staffChangeDecided']);
    expect(await passwordSentTo(desk, person.email)).toBeDefined();
    expect([(await desk.user(person.username)).id, await feed.rows()]).toEqual([asked.id, []]);
  });

  test.each([
    ['moving them', (user, roleId) => [`user/users/${user.id}`, { roleId }]],
    ['moving several', (user, roleId) => ['user/v2/userroles/batch', { userIds: [user.id], roleId }]],
    ['widening their role', (user) => [`user/rolefeatures/${user.role.id}`, { permissions: [AUTHORISES] }]],
  ])('nobody gains a permission by %s until a second person approves', async (_, call) => {
    const user = await inOwnRole();
    await (await admin()).put(...call(user, await roleIdOf(desk, 'Settlement')));
    expect(await permissionsOf(user)).toEqual(['DASHBOARD:read']);
    await decide(desk.as('senior'), 'approve', (await latest()).id);
    expect(await permissionsOf(user)).toContain(AUTHORISES);
  });

  test('taking away is at once, and raising someone while they are inactive is no way round', async () => {
    const [user, staff] = [await inOwnRole(), await admin()];
    expect(await staff.put(`user/rolefeatures/${user.role.id}`, { permissions: [] })).toMatchObject({
      permissions: [],
      pendingChangeId: null,
    });
    await staff.put(`user/users/${user.id}`, { isActive: false });
    await staff.put(`user/rolefeatures/${user.role.id}`, { permissions: [AUTHORISES] });
    expect(await staff.put(`user/users/${user.id}`, { isActive: true })).toMatchObject({
      status: 'inactive',
    });
    expect(await latest()).toMatchObject({ status: 'pending', gains: expect.arrayContaining([AUTHORISES]) });
  });

  test("a colleague's second factor stays until someone else approves, and their address cannot be changed", async () => {
    const [user, staff] = [await newUser(desk, 'Administrator'), await admin()];
    await enrol(user, () => desk.clock.now());
    await staff.post('tenant/users/internal/resetpwd', { userId: user.id, clearSecondFactors: true });
    const row = () => staff.put(`user/users/${user.id}`, { email: 'mine@example.com' });
    expect(await row()).toMatchObject({ factors: ['authApp'], email: `${user.username}@example.com` });
    const { id } = await latest();
    expect((await decide(user, 'approve', id)).code).toBe('ownStaffChange');
    await decide(desk.as('senior'), 'approve', id);
    expect(await row()).toMatchObject({ factors: [], hasTemporaryPassword: true });
  });

  test("another tenant's employee gets no way in until a second person approves", async () => {
    const user = await newUser(desk, 'Sales');
    const { pendingChangeId } = await (
      await desk.as('admin', 'kauri')
    ).post('tenant/users/internal/bind', {
      tenantId: 'harbour',
      username: user.username,
      email: `${user.username}@example.com`,
      roleId: await roleIdOf(desk, 'Sales', 'kauri'),
      withCrossTenantGrant: true,
    });
    const visit = async () => (await user.send('GET', 'trade/orders?crossTenantId=kauri')).status;
    expect([await visit(), (await decide(desk.as('senior'), 'approve', pendingChangeId)).status]).toEqual([
      403, 404,
    ]);
    expect((await decide(desk.as('senior', 'kauri'), 'approve', pendingChangeId)).data.summary).toContain(
      'whatever role they hold at home',
    );
    expect(await visit()).toBe(200);
  });

  test('an approval gives no more than it showed, and needs its maker still to have the right', async () => {
    const staff = await admin();
    const role = await staff.post('user/roles', { category: 'internal', name: 'Harmless', permissions: [] });
    const widened = await staff.post('tenant/users/internal', { ...(await newcomer()), roleId: role.id });
    await staff.put(`user/rolefeatures/${role.id}`, { permissions: [AUTHORISES] });

    const leaver = await newUser(desk, 'Administrator');
    const orphaned = await leaver.post('tenant/users/internal', await newcomer());
    await staff.put(`user/users/${leaver.id}`, { isActive: false });
    for (const { pendingChangeId } of [widened, orphaned])
      expect((await decide(desk.as('senior'), 'approve', pendingChangeId)).code).toBe('staffChangeOutdated');
  });

  test('a rejected or withdrawn change leaves nothing behind, so a mistyped address can be put right', async () => {
    const person = await newcomer();
    const ask = async (email) =>
      (await (await admin()).post('tenant/users/internal', { ...person, email })).pendingChangeId;
    const rejected = await decide(desk.as('senior'), 'reject', await ask('one@example.com'), {
      reason: 'Not hers',
    });
    const withdrawn = await decide(admin(), 'reject', await ask('two@example.com'));
    expect([rejected.data, withdrawn.data]).toMatchObject([
      { status: 'rejected', note: 'Not hers' },
      { status: 'withdrawn' },
    ]);
    expect((await decide(desk.as('senior'), 'approve', await ask(person.email))).data.status).toBe(
      'approved',
    );
  });

  test('deactivating every client does not lift the rule', async () => {
    await desk.query(`update companies set status = 'inactive' where tenant_id = 'harbour'`);
    expect((await (await admin()).post('tenant/users/internal', await newcomer())).status).toBe('inactive');
  });
});

test('before any client is active, one Administrator sets the staff up alone', async () => {
  await desk.query(`update companies set status = 'pendingActivation' where tenant_id = 'harbour'`);
  const person = await newcomer();
  expect(await (await admin()).post('tenant/users/internal', person)).toMatchObject({
    pendingChangeId: null,
  });
  await desk.anonymous().post('tenant/users/loginnewpass', {
    username: person.username,
    password: await passwordSentTo(desk, person.email),
    newPassword: PASSWORD,
  });
});
