import { beforeAll, expect, test } from 'vitest';
import { nameOf } from '#shared/contract/endpoint';
import { inputFor, send } from '../../access/samples';
import { PRIVATE } from '../../access/world';
import { newUser } from '../../support/business';
import { useDesk } from '../../support/desk';
import { authAppCode, codeSentTo, enrol, PASSWORD } from '../../support/people';

const desk = useDesk();
const password = PASSWORD;
const now = () => desk.clock.now();
const signIn = ({ username }, more?) =>
  desk.anonymous().send('POST', 'tenant/v3/users/login', { username, password, ...more });
const statusOf = async (user) => (await user.send('GET', 'trade/orders')).status;
let byMail;

beforeAll(async () => {
  byMail = await newUser(desk, 'Sales');
  await byMail.post('tenant/v3/users/registercode', { type: 'email', password });
  await byMail.post('tenant/users/verifycode', {
    code: await codeSentTo(desk, `${byMail.username}@example.com`),
  });
  await desk.query('update tenants set simulated = false');
});

test("outside the demo, an Administrator's password opens nothing but the way to an authenticator", async () => {
  const admin = await desk.anonymous().signIn('admin');
  const open = [];
  for (const endpoint of PRIVATE.filter(({ path }) => path !== 'tenant/users/logout'))
    if ((await send(admin, endpoint, inputFor(endpoint))).code !== 'authenticatorNeeded')
      open.push(nameOf(endpoint));
  expect(open.sort()).toEqual([
    'GET tenant/users/mfasetting',
    'GET user/v2/users/profile',
    'POST tenant/v3/users/mfaqrcode',
    'POST tenant/v3/users/setupauthapp',
  ]);
  expect(await admin.get('user/v2/users/profile')).toMatchObject({ mustEnrol: true, permissions: [] });
  await expect(admin.connect()).rejects.toThrow('notSignedIn');
  expect(await statusOf(await desk.as('client.admin'))).toBe(200);
});

test('enrolling opens that sign-in, ends the others, and cannot be undone', async () => {
  const admin = await desk.anonymous().signIn('admin');
  const elsewhere = await desk.anonymous().signIn('admin');
  const secret = await enrol(admin, now);
  expect([await statusOf(admin), await statusOf(elsewhere)]).toEqual([200, 401]);
  desk.clock.advance(30_000);
  const name = { username: 'admin' };
  expect([
    (await signIn(name)).code,
    (await signIn(name, { otp: authAppCode(desk, secret) })).status,
  ]).toEqual(['secondFactorNeeded', 200]);

  const refusals = [
    await admin.send('PUT', 'tenant/users/mfasetting', { remove: 'authApp', password }),
    await admin.send('POST', 'tenant/v3/users/registercode', { type: 'email', password }),
    await admin.send('PUT', 'tenant/users/mfapolicy', { mfaRequiredFor: 'nobody' }),
  ];
  expect(refusals.map(({ code }) => code)).toEqual(['lastFactorStays', 'mailIsNoFactor', 'staffNeedFactor']);
  expect(await admin.get('tenant/users/mfapolicy')).toMatchObject({ mfaRequiredFor: 'staff' });
});

test('codes by e-mail guard the enrolment of an employee who had chosen them, and then count no more', async () => {
  const { username } = byMail;
  const askForCode = () =>
    desk.anonymous().send('POST', 'tenant/v3/users/mfacode', { username, password, type: 'email' });
  expect([await statusOf(byMail), (await signIn(byMail)).code]).toEqual([403, 'secondFactorNeeded']);
  await askForCode();
  const { data } = await signIn(byMail, { otp: await codeSentTo(desk, `${username}@example.com`) });
  const again = Object.assign(desk.anonymous(), { token: data.idToken });
  expect(await statusOf(again)).toBe(403);
  await enrol(again, now);
  expect([await statusOf(again), await statusOf(byMail), (await askForCode()).code]).toEqual([
    200,
    401,
    'factorNotSetUp',
  ]);
});
