import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeEach, describe, expect, test } from 'vitest';
import { twilioTexter } from '#gateway/adapters/sms/twilio-texter';
import { changeSettings } from '#gateway/modules/parties/tenants/index';
import { newClient, newUser, SELL_AUD } from '../../support/business';
import { useDesk } from '../../support/desk';
import {
  approved,
  authAppCode,
  codeSentTo,
  linkSentTo,
  messagesTo,
  newApplicant,
  newRegistrant,
  PASSWORD,
  roleIdOf,
  tokenSentTo,
} from '../../support/people';

const desk = useDesk();
const MINUTE = 60_000;
const PROFILE = 'user/v2/users/profile';
const VERIFY = 'tenant/v2/users/email/verify';
const NEW_PASSWORD = 'Another-pass-2';
const password = PASSWORD;

const publicly = (method, path, body?) => desk.anonymous().send(method, path, body);
const signIn = ({ username }, more = {}) =>
  publicly('POST', 'tenant/v3/users/login', { username, password, ...more });
const otherThan = (code) => (code === '000000' ? '000001' : '000000');
const pass = (ms) => desk.clock.advance(ms);

// Every caller here has the same address, and one address gets only so many registrations.
beforeEach(() => desk.query(`delete from attempts where kind like '%FromAddress'`));

async function withAuthApp(user) {
  const { secret } = await user.post('tenant/v3/users/mfaqrcode', { password });
  const { recoveryCodes } = await user.post('tenant/v3/users/setupauthapp', {
    code: authAppCode(desk, secret),
  });
  pass(30_000);
  return Object.assign(user, { secret, recoveryCodes });
}

describe('registering', () => {
  test.each(['enterprise', 'individual'])(
    'a new %s user is signed in, but cannot deposit, deal or pay',
    async (category) => {
      const user = await newApplicant(desk, { category });
      expect(await user.get(PROFILE)).toMatchObject({
        emailVerified: true,
        company: null,
        permissions: [],
        role: { isCustomer: true },
      });
      const calls = [
        'rate/quotes',
        'trade/conversions',
        'trade/orders',
        'payment/deposits',
        'payment/payments',
      ];
      for (const path of calls)
        expect((await user.send('POST', path, { ...SELL_AUD, amount: '10' })).status, path).toBe(403);
      expect(await user.get('user/users/identity')).toEqual({
        email: true,
        phone: false,
        identity: 'unverified',
      });
    },
  );

  test('a username is taken whatever its case, and a weak password is refused', async () => {
    expect((await publicly('POST', 'tenant/v2/users/checkfield', { username: 'Dealer' })).data).toEqual({
      available: false,
    });
    await expect(newRegistrant(desk, { username: 'Dealer' })).rejects.toThrow('usernameTaken');
    for (const weak of [
      'Ab1-',
      'lower-case-1',
      'UPPER-CASE-1',
      'No-number-here',
      'NoSymbol123',
      'Has a-space-1',
    ])
      await expect(newRegistrant(desk, { password: weak })).rejects.toThrow('invalidInput');
  });

  test('an address that is taken looks like any other, and its owner is told instead of being sent a code', async () => {
    const owner = await newApplicant(desk);
    const twin = await newRegistrant(desk, { email: owner.email.toUpperCase() });
    const [latest] = await messagesTo(desk, owner.email);
    expect(latest.body).toContain(`already belongs to yours, ${owner.username}`);
    expect(await twin.send('POST', VERIFY, { code: await codeSentTo(desk, owner.email) })).toMatchObject({
      code: 'wrongCode',
    });
    expect((await signIn({ username: owner.email })).status).toBe(200);
  });

  test('a mistyped address can be corrected, and the code comes in the chosen language', async () => {
    const user = await newRegistrant(desk, { language: 'zh-CN' });
    const first = await codeSentTo(desk, user.email);
    const email = `right.${user.email}`;
    await user.post('tenant/v2/users/email/code', { email });
    expect((await messagesTo(desk, email))[0].subject).toBe('您的 Harbour FX 验证码');
    const code = await codeSentTo(desk, email);
    if (code !== first) expect((await user.send('POST', VERIFY, { code: first })).code).toBe('wrongCode');
    await user.post(VERIFY, { code });
    expect(await user.get(PROFILE)).toMatchObject({ email, emailVerified: true });
  });
});

describe('a code', () => {
  test('works once', async () => {
    const user = await newApplicant(desk);
    expect((await user.send('POST', VERIFY, { code: await codeSentTo(desk, user.email) })).code).toBe(
      'codeExpired',
    );
  });

  test('expires after an hour', async () => {
    const user = await newRegistrant(desk);
    pass(60 * MINUTE);
    await user.signIn(user.username);
    expect((await user.send('POST', VERIFY, { code: await codeSentTo(desk, user.email) })).code).toBe(
      'codeExpired',
    );
  });

  test('allows five guesses, even when they come at once', async () => {
    const user = await newRegistrant(desk);
    const code = await codeSentTo(desk, user.email);
    const replies = await Promise.all(
      Array.from({ length: 9 }, () => user.send('POST', VERIFY, { code: otherThan(code) })),
    );
    expect(replies.filter((reply) => reply.code === 'wrongCode')).toHaveLength(5);
    expect((await user.send('POST', VERIFY, { code })).code).toBe('codeExpired');
  });

  test('goes to one address five times in an hour, and no more', async () => {
    const user = await newRegistrant(desk);
    for (let sent = 1; sent < 5; sent++) await user.post('tenant/v2/users/email/code');
    expect(await user.send('POST', 'tenant/v2/users/email/code', {})).toMatchObject({
      status: 429,
      code: 'tooManyRequests',
    });
  });
});

describe('contact details', () => {
  test('a new address needs the password and a code, and the old address is told', async () => {
    const user = await newApplicant(desk);
    const email = `new.${user.email}`;
    expect(
      (await user.send('POST', 'tenant/users/emailcode', { email, password: 'Wrong-pass-1' })).code,
    ).toBe('wrongPassword');
    await user.post('tenant/users/emailcode', { email, password });
    expect([(await user.get(PROFILE)).email, (await user.get('tenant/users/emailcode')).sentTo]).toEqual([
      user.email,
      email,
    ]);
    await user.put('tenant/users/emailcode', { code: await codeSentTo(desk, email) });
    expect((await user.get(PROFILE)).email).toBe(email);
    expect((await messagesTo(desk, user.email))[0].body).toContain(`changed to ${email}`);
  });

  test('a number is kept in E.164 form once its code is given, and replacing it needs the password', async () => {
    const user = await newApplicant(desk);
    expect((await user.send('POST', 'tenant/users/phone', { phone: '+61 12' })).status).toBe(400);
    await user.post('tenant/users/phone', { phone: '+61 491 570-156' });
    expect((await user.get(PROFILE)).phone).toBeNull();
    await user.post('tenant/users/verifyphone', { code: await codeSentTo(desk, '+61491570156') });
    expect((await user.get(PROFILE)).phone).toBe('+61491570156');
    expect((await user.send('POST', 'tenant/users/phone', { phone: '+61491570157' })).code).toBe(
      'wrongPassword',
    );
  });
});

describe('a forgotten password', () => {
  const ask = (name) => publicly('GET', `tenant/users/forgotpassword/${encodeURIComponent(name)}`);
  const reset = (token) =>
    publicly('POST', 'tenant/users/forgotpassword', { token, newPassword: NEW_PASSWORD });

  test('gets the same answer for an unknown account, a known one, and one that has been mailed too often', async () => {
    const user = await newApplicant(desk);
    for (let asked = 0; asked < 7; asked++)
      expect(await ask(user.email)).toEqual(await ask('nobody@example.com'));
    expect((await messagesTo(desk, user.email)).filter(({ body }) => body.includes('token='))).toHaveLength(
      5,
    );
    // Nor does registering with the address show that those requests were counted.
    for (const email of [user.email, 'nobody@example.com'])
      expect((await newRegistrant(desk, { email })).email).toBe(email);
  });

  test('is reset by a link that works once, ends every sign-in and lifts a lock-out', async () => {
    const user = await newApplicant(desk);
    for (let tried = 0; tried < 10; tried++) await signIn(user, { password: 'Wrong-pass-1' });
    await ask(user.username);
    expect(await linkSentTo(desk, user.email)).toContain(`${desk.url}/change-password?token=`);
    const token = await tokenSentTo(desk, user.email);
    expect([(await reset(token)).status, (await reset(token)).code]).toEqual([200, 'linkNotValid']);
    expect((await user.send('GET', PROFILE)).status).toBe(401);
    expect([(await signIn(user)).status, (await signIn(user, { password: NEW_PASSWORD })).status]).toEqual([
      401, 200,
    ]);
  });

  test('has a link that a newer one replaces, and that expires after an hour', async () => {
    const user = await newApplicant(desk);
    await ask(user.username);
    const older = await tokenSentTo(desk, user.email);
    await ask(user.username);
    expect((await reset(older)).code).toBe('linkNotValid');
    pass(60 * MINUTE);
    expect((await reset(await tokenSentTo(desk, user.email))).code).toBe('linkNotValid');
  });

  test('leaves the second factor standing', async () => {
    const user = await withAuthApp(await newApplicant(desk));
    await ask(user.username);
    await reset(await tokenSentTo(desk, user.email));
    expect((await signIn(user, { password: NEW_PASSWORD })).code).toBe('secondFactorNeeded');
  });
});

test('a password typed as the name stays out of the audit log', async () => {
  expect((await signIn({ username: 'Misplaced-pass-7!' })).code).toBe('wrongCredentials');
  expect(
    await desk.query(`select actor_name from audit_log where outcome = 'denied' order by seq desc limit 1`),
  ).toEqual([{ actorName: 'Unknown' }]);
});

test("a cross-tenant grant does not get round the host's need for a second factor", async () => {
  const [user, host] = [await newUser(desk, 'Sales'), await desk.as('admin', 'kauri')];
  const binding = host.post('tenant/users/internal/bind', {
    tenantId: 'harbour',
    username: user.username,
    email: `${user.username}@example.com`,
    roleId: await roleIdOf(desk, 'Sales', 'kauri'),
    withCrossTenantGrant: true,
  });
  await approved(desk, binding, 'kauri');
  const requireOf = (mfaRequiredFor, tenant) =>
    desk.run((context) => changeSettings(context, { mfaRequiredFor }), tenant);
  const visit = async () => (await user.send('GET', 'trade/orders?crossTenantId=kauri')).status;
  const statuses = [await visit()];
  for (const [who, tenant] of [
    ['staff', 'kauri'],
    ['staff', 'harbour'],
    ['nobody', 'harbour'],
  ]) {
    await requireOf(who, tenant);
    statuses.push(await visit());
  }
  await withAuthApp(user);
  statuses.push(await visit());
  await requireOf('nobody', 'kauri');
  expect(statuses).toEqual([200, 403, 403, 403, 200]);
});

test("a removed member's unused invitation does not let them back in", async () => {
  const [{ admin }, user] = [await newClient(desk), await newApplicant(desk)];
  await admin.post('user/usercompanies/invite', { email: user.email, roleId: await roleIdOf(desk, 'Admin') });
  const token = await tokenSentTo(desk, user.email);
  await user.post('user/usercompanies/join', {
    code: (await admin.post('user/usercompanies/activationcode')).code,
  });
  const { id } = (await admin.get('user/usercompanies')).find(({ userId }) => userId === user.id);
  await admin.ok('DELETE', `user/usercompanies/${id}`);
  expect((await user.send('POST', 'user/usercompanies/accept', { token })).code).toBe('invitationNotValid');
});

test("a client cannot close staff's question, and loses sight of it on leaving the company", async () => {
  const [{ id: companyId, admin }, sales] = [await newClient(desk), await desk.as('sales')];
  const { id } = await sales.post('application/supports', {
    companyId,
    category: 'other',
    subject: 'Who?',
    message: 'Please say.',
  });
  expect((await admin.send('PUT', `application/supports/status/${id}`, { status: 'closed' })).status).toBe(
    403,
  );
  const successor = await newUser(desk, 'Admin', companyId);
  await successor.ok('DELETE', `user/usercompanies/${admin.id}`);
  const told = await admin.get('user/notifications');
  await sales.post(`application/supports/reply/${id}`, { message: 'About your owners' });
  expect([
    (await admin.send('GET', `application/supports/${id}`)).status,
    await admin.get('application/supports'),
    await admin.get('user/notifications'),
  ]).toEqual([404, [], told]);
});

test('changing the password keeps this sign-in and ends the others', async () => {
  const user = await newApplicant(desk);
  const elsewhere = await desk.anonymous().signIn(user.username);
  const change = (body) =>
    user.send('POST', 'tenant/users/changepassword', { password, newPassword: NEW_PASSWORD, ...body });
  expect([
    (await change({ password: 'Wrong-pass-1' })).code,
    (await change({ newPassword: password })).code,
  ]).toEqual(['wrongPassword', 'samePassword']);
  await change({});
  expect([(await user.send('GET', PROFILE)).status, (await elsewhere.send('GET', PROFILE)).status]).toEqual([
    200, 401,
  ]);
  expect((await messagesTo(desk, user.email))[0].body).toContain('Your password was changed');
});

describe('a second factor', () => {
  test("an authenticator's code is needed at sign-in, and works once", async () => {
    const user = await withAuthApp(await newApplicant(desk));
    expect(await signIn(user)).toMatchObject({ status: 401, code: 'secondFactorNeeded' });
    const otp = authAppCode(desk, user.secret);
    expect((await signIn(user, { otp, password: 'Wrong-pass-1' })).code).toBe('wrongCredentials');
    const replies = await Promise.all([signIn(user, { otp }), signIn(user, { otp })]);
    expect(replies.map((reply) => reply.status).sort()).toEqual([200, 422]);
  });

  test('an authenticator must be confirmed within five minutes', async () => {
    const user = await newApplicant(desk);
    const { secret, uri } = await user.post('tenant/v3/users/mfaqrcode', { password });
    expect(uri).toContain(`otpauth://totp/Harbour%20FX:${user.username}?`);
    pass(5 * MINUTE);
    expect(
      (await user.send('POST', 'tenant/v3/users/setupauthapp', { code: authAppCode(desk, secret) })).code,
    ).toBe('codeExpired');
    expect((await signIn(user)).status).toBe(200);
  });

  test('turning the first one on ends the sign-ins that a password alone opened', async () => {
    const user = await newApplicant(desk);
    const elsewhere = await desk.anonymous().signIn(user.username);
    await withAuthApp(user);
    expect([(await user.send('GET', PROFILE)).status, (await elsewhere.send('GET', PROFILE)).status]).toEqual(
      [200, 401],
    );
  });

  test('five wrong codes stop even the right one for fifteen minutes', async () => {
    const user = await withAuthApp(await newApplicant(desk));
    for (let tried = 0; tried < 5; tried++)
      expect((await signIn(user, { otp: 'wrong' })).code).toBe('wrongCode');
    expect((await signIn(user, { otp: authAppCode(desk, user.secret) })).status).toBe(429);
    pass(15 * MINUTE);
    expect((await signIn(user, { otp: authAppCode(desk, user.secret) })).status).toBe(200);
  });

  test('a recovery code works once, however it is typed, until the set is renewed', async () => {
    const user = await withAuthApp(await newApplicant(desk));
    const [first, second] = user.recoveryCodes;
    const recover = async (otp) => (await signIn(user, { otp, type: 'recoveryCode' })).status;
    expect([await recover(first.toLowerCase().replace('-', ' ')), await recover(first)]).toEqual([200, 422]);
    expect((await user.get('tenant/users/mfasetting')).recoveryCodesLeft).toBe(9);
    const { recoveryCodes } = await user.post('tenant/v3/users/recoverycodes', { password });
    expect([await recover(second), await recover(recoveryCodes[0])]).toEqual([422, 200]);
  });

  test('codes by text are turned on with one, made the default, and turned off', async () => {
    const phone = '+61491570158';
    const user = await withAuthApp(await newApplicant(desk, { phone }));
    const credentials = { username: user.username, password };
    expect((await publicly('POST', 'tenant/v3/users/mfacode', { ...credentials, type: 'sms' })).code).toBe(
      'factorNotSetUp',
    );
    await user.post('tenant/v3/users/registercode', { type: 'sms', password });
    await user.post('tenant/users/verifycode', { code: await codeSentTo(desk, phone) });
    await user.put('tenant/users/mfasetting', { defaultType: 'sms', password });
    expect((await publicly('POST', 'tenant/users/login/pre', credentials)).data.factors).toEqual([
      { type: 'sms', sendsTo: '•••• 158' },
      { type: 'authApp', sendsTo: null },
    ]);
    await publicly('POST', 'tenant/v3/users/mfacode', { ...credentials, type: 'sms' });
    expect((await signIn(user, { otp: await codeSentTo(desk, phone) })).status).toBe(200);
    for (const remove of ['sms', 'authApp']) await user.put('tenant/users/mfasetting', { remove, password });
    expect((await signIn(user)).status).toBe(200);
  });

  test('a tenant that requires one mails a code to those who have chosen none', async () => {
    const [{ username }, client] = [await newUser(desk, 'Sales'), await newApplicant(desk)];
    await desk.run((context) => changeSettings(context, { mfaRequiredFor: 'staff' }));
    expect([(await signIn({ username })).code, (await signIn(client)).status]).toEqual([
      'secondFactorNeeded',
      200,
    ]);
    await publicly('POST', 'tenant/v3/users/mfacode', { username, password, type: 'email' });
    expect(
      (await signIn({ username }, { otp: await codeSentTo(desk, `${username}@example.com`) })).status,
    ).toBe(200);
    await desk.run((context) => changeSettings(context, { mfaRequiredFor: 'nobody' }));
  });
});

test('a user sees their sign-ins live, and can end one of their own but nobody else’s', async () => {
  const [user, stranger] = [await newApplicant(desk), await newApplicant(desk)];
  const feed = await user.follow('sessions');
  const elsewhere = await desk.anonymous().signIn(user.username);
  await desk.settle();
  const rows = await feed.rows();
  expect(rows.map((row) => row.isCurrent).sort()).toEqual([false, true]);
  const { id } = rows.find((row) => !row.isCurrent);
  expect((await stranger.send('DELETE', `user/sessions/${id}`)).status).toBe(404);
  await user.ok('DELETE', `user/sessions/${id}`);
  await desk.settle();
  expect([(await feed.rows()).length, (await elsewhere.send('GET', PROFILE)).status]).toEqual([1, 401]);
});

test('no code, link, password or authenticator secret stays readable in the database', async () => {
  const user = await newApplicant(desk);
  const keyed = (path, body) => user.ok('POST', path, body, { 'Idempotency-Key': path });
  const { secret } = await keyed('tenant/v3/users/mfaqrcode', { password });
  const { recoveryCodes } = await keyed('tenant/v3/users/setupauthapp', { code: authAppCode(desk, secret) });
  await keyed('tenant/users/changepassword', { password, newPassword: NEW_PASSWORD });
  await publicly('GET', `tenant/users/forgotpassword/${user.username}`);
  const secrets = [
    secret,
    NEW_PASSWORD,
    await tokenSentTo(desk, user.email),
    `"${await codeSentTo(desk, user.email)}`,
    ...recoveryCodes,
  ];

  const tables = await desk.query(
    `select schemaname || '.' || tablename as name from pg_tables where schemaname = 'public' and tablename <> 'sandbox_mail'`,
  );
  const rows = await desk.query(
    tables.map(({ name }) => `select to_jsonb(t)::text as row from ${name} t`).join(' union all '),
  );
  const stored = rows.map(({ row }) => row.replaceAll(/"\d{6}[\da-f]/g, '')).join();
  expect(secrets.filter((each) => stored.includes(each))).toEqual([]);
  expect(await desk.query(`select action from idempotency_keys where actor_id = '${user.id}'`)).toEqual([]);
});

test('pages come with a policy that allows no inline, evaluated or outside script', async () => {
  const { headers } = await fetch(`${desk.url}/api/health/ready`);
  const policy = Object.fromEntries(
    headers
      .get('content-security-policy')
      .split(';')
      .map((rule) => rule.split(/ (.*)/, 2)),
  );
  expect(policy).toMatchObject({
    'default-src': "'self'",
    'object-src': "'none'",
    'base-uri': "'none'",
    'frame-ancestors': "'none'",
    'form-action': "'self'",
  });
  expect(
    Object.keys(policy).filter((name) => name.startsWith('script') || name.startsWith('connect')),
  ).toEqual([]);
  expect([headers.get('referrer-policy'), headers.get('x-content-type-options')]).toEqual([
    'no-referrer',
    'nosniff',
  ]);
});

describe('a mail outage', () => {
  let inbox;
  const outage = useDesk({
    adapters: {
      mailer: { send: async ({ to }) => (inbox ? void inbox.push(to) : Promise.reject(new Error('Down'))) },
    },
  });

  test('that outlasts the retries loses no mail about an account', async () => {
    const { email } = await newRegistrant(outage);
    await outage.settle();
    expect(await outage.query('select job from parked_jobs')).toContainEqual({ job: 'send account mail' });
    inbox = [];
    for (let round = 0; round < 2; round++) await outage.advance(10 * MINUTE);
    expect(inbox.filter((to) => to === email)).toHaveLength(1);
  });
});

describe('the Twilio adapter', () => {
  async function withService(status, answer, use) {
    const requests = [];
    const server = createServer(async (request, response) => {
      const form = Object.fromEntries(new URLSearchParams(await text(request)));
      requests.push({ url: request.url, authorization: request.headers.authorization, form });
      response.writeHead(status, { Connection: 'close' }).end(JSON.stringify(answer));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      await use(twilioTexter(`http://AC123:to%2Fken@127.0.0.1:${server.address().port}`, '+61491570110'));
    } finally {
      server.close();
    }
    return requests;
  }
  const message = { id: 'x', tenantId: 'harbour', to: '+61491570006', body: '123456 是验证码 & more' };

  test('posts a form with the account and token', async () => {
    expect(await withService(201, { sid: 'SM1' }, (texter) => texter.send(message))).toEqual([
      {
        url: '/2010-04-01/Accounts/AC123/Messages.json',
        authorization: `Basic ${btoa('AC123:to/ken')}`,
        form: { To: message.to, From: '+61491570110', Body: message.body },
      },
    ]);
  });

  test('fails with the error number, and never with the text', async () => {
    await withService(400, { code: 21211, message: message.body }, (texter) =>
      expect(texter.send(message)).rejects.toThrow(/^The text message service answered 400, error 21211$/),
    );
  });
});
