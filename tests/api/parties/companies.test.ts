import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { activateCompany, approveCompany, onboardCompany } from '#gateway/modules/parties/clients/index';
import { makeAdmin } from '#gateway/modules/parties/identity/index';
import { inviteAdmin } from '#gateway/modules/parties/members/index';
import { convert, newClient, newUser, pay, SELL_AUD } from '../../support/business';
import { useDesk } from '../../support/desk';
import { linkSentTo, newApplicant, newRegistrant, roleIdOf, tokenSentTo } from '../../support/people';

const desk = useDesk();
const PROFILE = 'user/v2/users/profile';
const MEMBERS = 'user/usercompanies';
const DAY = 24 * 3_600_000;

const accept = (user, token) => user.send('POST', `${MEMBERS}/accept`, { token });
const inviteAs = async (admin, email, role = 'Operator') =>
  admin.send('POST', `${MEMBERS}/invite`, { email, roleId: await roleIdOf(desk, role) });
const memberOf = async (admin, user) =>
  (await admin.get(MEMBERS)).find((member) => member.userId === user.id);

async function join(admin, user, role = 'Operator') {
  const email = user.email ?? `${user.username}@example.com`;
  await inviteAs(admin, email, role);
  await user.post(`${MEMBERS}/accept`, { token: await tokenSentTo(desk, email) });
  return memberOf(admin, user);
}

describe('a new client', () => {
  test('gives its Admin nothing until it is approved and activated, and then at once', async () => {
    const user = await newApplicant(desk);
    const { id } = await desk.run(async (context) => {
      const details = {
        name: 'Fresh Pty Ltd',
        category: 'enterprise',
        countryCode: 'AU',
        profile: { city: 'Perth' },
      };
      const passport = { type: 'passport', number: 'PA1234567', issueCountryCode: 'AU' };
      const company = await onboardCompany(context, details, [
        { name: 'Robin Vale', ownershipPercent: '25', identifications: [passport] },
      ]);
      await makeAdmin(context, user.id, company.id);
      return company;
    });
    expect(await user.get(PROFILE)).toMatchObject({
      company: { id, status: 'pendingApproval' },
      permissions: [],
    });
    await expect(desk.run((context) => activateCompany(context, id))).rejects.toThrow('moved on');
    await desk.run((context) => approveCompany(context, id));
    expect((await user.send('GET', 'account/accounts/balances')).status).toBe(403);

    await desk.run((context) => activateCompany(context, id));
    expect(await user.get(`company/companies/${id}`)).toMatchObject({
      status: 'active',
      city: 'Perth',
      website: null,
    });
    expect(await user.get('company/contacts')).toMatchObject([
      { isPrimary: true, isBeneficialOwner: true, identifications: [{ number: '•••567' }] },
    ]);
  });

  test('that staff applied for invites its holder, who registers on the way', async () => {
    const email = 'holder@example.com';
    const { id } = await desk.run((context) =>
      onboardCompany(context, { name: 'Sam Reed', category: 'individual', countryCode: 'AU' }, []),
    );
    await desk.run((context) => inviteAdmin(context, id, email));
    expect(await linkSentTo(desk, email)).toContain('/individual/join-company?token=');
    const user = await newRegistrant(desk, { email });
    await accept(user, await tokenSentTo(desk, email));
    expect(await user.get(PROFILE)).toMatchObject({
      emailVerified: true,
      company: { id },
      role: { name: 'Individual', category: 'individual' },
    });
    await expect(desk.run((context) => inviteAdmin(context, id, 'second@example.com'))).rejects.toThrow(
      'only its holder',
    );
  });

  test('that an employee entered needs a second person, and numbers in its country’s format', async () => {
    const [admin, compliance] = [await desk.as('admin'), await desk.as('compliance')];
    const details = { name: 'Entered Limited', category: 'enterprise', countryCode: 'NZ' };
    expect((await admin.send('POST', 'company/companies', { ...details, companyNumber: '123' })).detail).toBe(
      'The Company number has 7 digits.',
    );
    const { id } = await admin.post('company/companies', { ...details, companyNumber: '123 4567' });
    expect((await admin.send('PATCH', 'company/companies', { ids: [id] })).code).toBe('enteredByYou');
    await compliance.ok('PATCH', 'company/companies', { ids: [id] });
    expect(await admin.put(`company/companies/activate/${id}`)).toMatchObject({
      status: 'active',
      companyNumber: '1234567',
    });
  });
});

describe('an invitation', () => {
  test('works once, for the address that it was sent to', async () => {
    const { admin, name } = await newClient(desk);
    const [user, stranger] = [await newApplicant(desk), await newApplicant(desk)];
    const feed = await admin.follow('members');
    await inviteAs(admin, user.email, 'Viewer');
    const token = await tokenSentTo(desk, user.email);
    expect(await desk.anonymous().post(`${MEMBERS}/validatecode`, { token })).toMatchObject({
      companyName: name,
      roleName: 'Viewer',
    });
    expect((await accept(stranger, token)).code).toBe('invitedSomeoneElse');
    expect([(await accept(user, token)).status, (await accept(user, token)).code]).toEqual([
      200,
      'invitationNotValid',
    ]);
    await desk.settle();
    expect((await feed.rows()).find((row) => row.userId === user.id)).toMatchObject({
      status: 'active',
      roleName: 'Viewer',
    });
    expect(JSON.stringify(await desk.query(`select details from audit_log`))).not.toContain(token);
  });

  test('tells a member, an invitee, an unverified user and a stranger apart', async () => {
    const { admin, member } = await newClient(desk);
    const [unverified, verified] = [await newRegistrant(desk), await newApplicant(desk)];
    await inviteAs(admin, 'invited@example.com');
    const standings = [];
    for (const email of [
      `${member.username}@example.com`,
      'Invited@example.com',
      unverified.email,
      verified.email,
      'who@example.com',
    ])
      standings.push((await admin.post(`${MEMBERS}/validateemail`, { email })).standing);
    expect(standings).toEqual([
      'alreadyMember',
      'alreadyInvited',
      'notVerified',
      'registered',
      'notRegistered',
    ]);
    expect((await inviteAs(admin, 'invited@example.com')).code).toBe('alreadyInvited');
    expect((await inviteAs(admin, 'who@example.com', 'Administrator')).code).toBe('wrongRole');
  });

  test('dies when it is sent again, withdrawn, or a week old', async () => {
    const { admin } = await newClient(desk);
    const email = 'slow@example.com';
    const isGood = async (token) =>
      (await desk.anonymous().send('POST', `${MEMBERS}/validatecode`, { token })).status === 200;
    const { id } = (await inviteAs(admin, email)).data;
    const first = await tokenSentTo(desk, email);
    await admin.put(`${MEMBERS}/reinvite/${id}`);
    const second = await tokenSentTo(desk, email);
    expect([await isGood(first), await isGood(second)]).toEqual([false, true]);
    await admin.put(`${MEMBERS}/withdraw/${id}`);
    expect(await isGood(second)).toBe(false);
    await inviteAs(admin, email);
    desk.clock.advance(7 * DAY);
    expect(await isGood(await tokenSentTo(desk, email))).toBe(false);
  });
});

describe('an activation code', () => {
  const ask = (user, code) => user.send('POST', `${MEMBERS}/join`, { code });

  test('makes one pending member, who holds nothing until an Admin gives them a role', async () => {
    const { admin, id, name } = await newClient(desk);
    const [user, late] = [await newApplicant(desk), await newApplicant(desk)];
    const { code } = await admin.post(`${MEMBERS}/activationcode`);
    await ask(user, code.toLowerCase());
    expect((await ask(late, code)).code).toBe('activationCodeNotValid');
    expect(await user.get(PROFILE)).toMatchObject({
      company: null,
      permissions: [],
      awaitedCompanies: [name],
    });

    const member = await memberOf(admin, user);
    expect((await admin.send('PUT', `${MEMBERS}/activate/${member.id}`, {})).code).toBe('roleNeeded');
    await admin.put(`${MEMBERS}/activate/${member.id}`, { roleId: await roleIdOf(desk, 'Viewer') });
    expect(await user.get(PROFILE)).toMatchObject({ company: { id }, role: { name: 'Viewer' } });

    await admin.put(`${MEMBERS}/inactivate/${member.id}`);
    expect(await (await desk.as(user.username)).get(PROFILE)).toMatchObject({
      company: null,
      suspendedFrom: [name],
    });
  });

  test('expires in a day, and allows five guesses', async () => {
    const { admin } = await newClient(desk);
    const { code } = await admin.post(`${MEMBERS}/activationcode`);
    desk.clock.advance(DAY);
    const user = await newApplicant(desk);
    for (let tried = 0; tried < 5; tried++)
      expect((await ask(user, code)).code).toBe('activationCodeNotValid');
    expect((await ask(user, code)).status).toBe(429);
  });
});

describe('members', () => {
  test('the last Admin can be neither demoted, suspended nor removed', async () => {
    const { admin } = await newClient(desk);
    const staff = await desk.as('admin');
    const roleId = await roleIdOf(desk, 'Viewer');
    for (const caller of [admin, staff]) {
      expect((await caller.send('PUT', `${MEMBERS}/${admin.id}`, { roleId })).code).toBe('lastAdmin');
      expect((await caller.send('PUT', `${MEMBERS}/inactivate/${admin.id}`)).code).toBe('lastAdmin');
      expect((await caller.send('DELETE', `${MEMBERS}/${admin.id}`)).code).toBe('lastAdmin');
    }
  });

  test('two Admins who remove each other at once leave one', async () => {
    const { admin, id } = await newClient(desk);
    const other = await newUser(desk, 'Admin', id);
    const replies = await Promise.all([
      admin.send('DELETE', `${MEMBERS}/${other.id}`),
      other.send('DELETE', `${MEMBERS}/${admin.id}`),
    ]);
    expect(replies.filter((reply) => reply.status === 200)).toHaveLength(1);
  });

  test('a suspension or a new role takes effect at once, on sockets too', async () => {
    const { admin, member } = await newClient(desk);
    for (const [path, body, status] of [
      [member.id, { roleId: await roleIdOf(desk, 'Viewer') }, 200],
      [`inactivate/${member.id}`, {}, 403],
    ]) {
      await desk.settle();
      const closed = once((await member.follow('payments')).socket, 'disconnect');
      await admin.put(`${MEMBERS}/${path}`, body);
      await desk.settle();
      await closed;
      expect((await member.send('POST', 'rate/quotes', { ...SELL_AUD, amount: '10' })).status).toBe(403);
      expect((await member.send('GET', 'account/accounts/balances')).status).toBe(status);
    }
  });

  test('someone in two companies has a role, limits and records in each, and sees one at a time', async () => {
    const [home, away] = [await newClient(desk, { AUD: '50000' }), await newClient(desk, { AUD: '70000' })];
    const user = home.member;
    const membership = await join(away.admin, user, 'Operator');
    await away.admin.put(`company/limits/${membership.id}`, { singleConversion: '100' });
    expect((await convert(user, '500')).status).toBe('pendingApproval');
    expect((await user.get('account/accounts/balances'))[0].available).toBe('70000.00');

    await user.put(`user/v2/users/company/${home.id}`);
    expect(await user.get('trade/conversions')).toEqual([]);
    expect((await convert(user, '500')).status).toBe('completed');
    expect((await (await desk.anonymous().signIn(user.username)).get(PROFILE)).company.id).toBe(home.id);
    expect((await user.send('PUT', `user/v2/users/company/${(await newClient(desk)).id}`)).status).toBe(404);

    await home.admin.ok('DELETE', `${MEMBERS}/${user.id}`);
    expect(await user.get(PROFILE)).toMatchObject({
      company: null,
      permissions: [],
      companies: [{ id: away.id }],
    });
  });

  test('someone who has been removed hears no more of what they asked for', async () => {
    const { admin, member } = await newClient(desk, { AUD: '50000' });
    const { id } = await convert(member, '20000');
    await admin.ok('DELETE', `${MEMBERS}/${member.id}`);
    const heard = await member.get('user/notifications');
    await admin.put(`trade/conversions/reject/${id}`, { reason: 'They have left' });
    await desk.settle();
    expect(await member.get('user/notifications')).toEqual(heard);
  });

  test('a business user can switch to the personal product, where they start as an applicant', async () => {
    const { admin, id } = await newClient(desk);
    await admin.post('tenant/v2/users/switchproduct', { category: 'individual' });
    expect(await admin.get(PROFILE)).toMatchObject({
      company: null,
      permissions: [],
      role: { category: 'individual' },
    });
    await admin.post('tenant/v2/users/switchproduct', { category: 'enterprise' });
    expect((await admin.get(PROFILE)).company.id).toBe(id);
  });
});

describe('details and contacts', () => {
  test('a client changes how it is reached, and leaves its address and legal name to staff', async () => {
    const { admin, id } = await newClient(desk);
    const path = `company/companies/${id}`;
    expect(await admin.put(path, { businessPhone: '+61 2 9374 4000' })).toMatchObject({
      businessPhone: '+61293744000',
    });
    expect((await admin.send('PUT', path, { address: '1 New Street' })).code).toBe('askAccountManager');
    const compliance = await desk.as('compliance');
    await compliance.put(`company/companies/updatebycompliance/${id}`, { name: 'Renamed Pty Ltd' });
    await compliance.put(`company/companies/accountmanager/${id}`, {
      accountManagerId: (await desk.user('sales')).id,
    });
    expect(await admin.get(path)).toMatchObject({
      name: 'Renamed Pty Ltd',
      businessPhone: '+61293744000',
      accountManager: { name: 'Sam Okafor' },
    });
    expect(
      (await compliance.send('PUT', `company/companies/accountmanager/${id}`, { accountManagerId: admin.id }))
        .code,
    ).toBe('notAnEmployee');
  });

  test('there is one main contact, who is active, and only staff vouch for anyone', async () => {
    const { admin, member, id: companyId } = await newClient(desk);
    const staff = await desk.as('admin');
    const first = await admin.post('company/contacts', { name: 'Ana Wu' });
    expect((await admin.send('POST', 'company/contacts', { name: 'Bo Li', isAuthorised: true })).code).toBe(
      'askAccountManager',
    );
    const owner = await staff.post('company/contacts', { companyId, name: 'Bo Li', ownershipPercent: '60' });
    expect(
      (await staff.send('PUT', `company/contacts/${first.id}`, { ownershipPercent: '40.01' })).code,
    ).toBe('ownershipAboveWhole');
    expect((await admin.send('PUT', `company/contacts/${owner.id}`, { name: 'Someone Else' })).code).toBe(
      'askAccountManager',
    );

    const disable = () => admin.send('PATCH', `company/contacts/enable/${first.id}`, { isActive: false });
    expect((await disable()).code).toBe('primaryContactNeeded');
    await admin.ok('PATCH', `company/contacts/primary/${owner.id}`);
    expect((await disable()).data).toMatchObject({ isActive: false, isPrimary: false });

    const document = await staff.post('company/identifications', {
      companyId,
      type: 'passport',
      number: 'EB7654321',
      issueCountryCode: 'NZ',
    });
    const linked = await staff.post('company/contacts/identificationlink', {
      contactId: owner.id,
      identificationId: document.id,
    });
    expect(linked.identifications).toMatchObject([{ number: 'EB7654321' }]);
    expect((await member.get(`company/contacts/${owner.id}`)).identifications).toEqual([]);
    expect(JSON.stringify(await desk.query(`select details from audit_log`))).not.toContain('EB7654321');
  });
});

describe('freezing and deleting', () => {
  test('a frozen company cannot deal or pay, its order waits, and it is never told why', async () => {
    desk.resetRates();
    const { admin, id } = await newClient(desk, { AUD: '20000' });
    const [compliance, dealer] = [await desk.as('compliance'), await desk.as('dealer')];
    const order = await admin.post('trade/orders', { ...SELL_AUD, amount: '5000', rate: '0.655' });
    await compliance.put(`company/companies/freeze/${id}`, { reason: 'Court order' });
    await expect(convert(admin, '100')).rejects.toThrow('companyNotActive');
    await expect(pay(admin, '100')).rejects.toThrow('companyNotActive');
    expect(
      JSON.stringify([await admin.get(PROFILE), await admin.get('company/companies?status=active')]),
    ).not.toMatch(/frozen|Court/);

    await desk.settle();
    desk.tick('AUDUSD', '0.67000', '0.67010');
    await desk.settle();
    const fill = () => dealer.send('PUT', `trade/orders/handle/${order.id}`, { action: 'fill' });
    expect((await fill()).code).toBe('companyNotActive');
    await compliance.put(`company/companies/unfreeze/${id}`, { reason: 'Order lifted' });
    expect((await fill()).data.status).toBe('filled');
    desk.resetRates();
  });

  test("a frozen company's unsent payment waits, and goes once the freeze is lifted", async () => {
    const { admin, id } = await newClient(desk, { AUD: '2000' });
    const [compliance, settlement] = [await desk.as('compliance'), await desk.as('settlement')];
    const payment = await pay(admin, '100');
    const statusLater = async () => {
      for (let round = 0; round < 2; round++) await desk.advance(5000);
      return (await admin.get(`payment/payments/${payment.id}`)).status;
    };
    await desk.settle();
    await compliance.put(`company/companies/freeze/${id}`, { reason: 'Court order' });
    const early = await settlement.send('PUT', `payment/payments/authorise/${payment.id}`, {});
    expect(await statusLater()).toBe('systemProcessing');
    await compliance.put(`company/companies/unfreeze/${id}`, { reason: 'Order lifted' });
    if (early.status !== 200) await settlement.put(`payment/payments/authorise/${payment.id}`);
    expect(await statusLater()).toBe('completed');
  });

  test('lifting a freeze does not wake a company that was inactive', async () => {
    const { id } = await newClient(desk);
    const compliance = await desk.as('compliance');
    for (const step of ['deactivate', 'freeze'])
      await compliance.put(`company/companies/${step}/${id}`, { reason: 'Dormant' });
    expect((await compliance.send('PUT', `company/companies/activate/${id}`, {})).code).toBe('wrongStatus');
    expect((await compliance.put(`company/companies/unfreeze/${id}`, { reason: 'Cleared' })).status).toBe(
      'inactive',
    );
  });

  test('a company with money or open business cannot be deleted, and an empty one is archived', async () => {
    const [busy, empty] = [await newClient(desk, { AUD: '250' }), await newClient(desk)];
    await busy.admin.post('trade/orders', { ...SELL_AUD, amount: '5000', rate: '0.7' });
    const staff = await desk.as('admin');
    expect((await staff.get(`company/companies/checkremove/${busy.id}`)).obstacles).toEqual([
      expect.stringContaining('250.00'),
      'it has open orders',
    ]);
    expect((await staff.send('DELETE', 'company/companies', { ids: [empty.id, busy.id] })).code).toBe(
      'cannotArchive',
    );
    expect((await empty.admin.get(PROFILE)).company.id).toBe(empty.id);

    await staff.ok('DELETE', 'company/companies', { ids: [empty.id] });
    expect(await empty.admin.get(PROFILE)).toMatchObject({ company: null, permissions: [] });
    expect(await staff.get('company/companies?archived=only')).toMatchObject([
      { id: empty.id, status: 'inactive', allowedActions: [] },
    ]);
  });
});
