import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { newUser } from '../../support/business';
import { connect } from '../../support/connections';
import { useDesk } from '../../support/desk';
import { IdentityProvider } from '../../support/identity-provider';
import { approved, enrol, messagesTo, PASSWORD } from '../../support/people';

const desk = useDesk();
const okta = new IdentityProvider();
const PROFILE = 'user/v2/users/profile';
const MINUTE = 60_000;

const use = (provider, changes?) => connect(desk, 'openid', provider.settings(changes), 'Okta');
const finish = (body) => desk.anonymous().send('POST', 'tenant/users/sso/finish', body);
const withPassword = ({ username }) =>
  desk.anonymous().send('POST', 'tenant/v3/users/login', { username, password: PASSWORD });
const holding = ({ data }) =>
  Object.assign(desk.anonymous(), { token: data.idToken, refreshToken: data.refreshToken });

async function roundTrip(subject, provider = okta) {
  const { url, attempt } = await desk.anonymous().post('tenant/users/sso/start');
  return { attempt, answer: await provider.answerTo(url, subject) };
}
const signIn = async (subject, provider?) => finish(await roundTrip(subject, provider));

/** An employee who is known to the provider by their username. */
async function employee(claims = {}, provider = okta) {
  const user = await newUser(desk, 'Sales');
  const email = `${user.username}@example.com`;
  provider.people.set(user.username, {
    email: email.toUpperCase(),
    email_verified: true,
    amr: ['pwd', 'mfa'],
    ...claims,
  });
  return Object.assign(user, { email });
}

beforeAll(() => okta.start(desk.url));
afterAll(() => okta.stop());

test('it is off until a second person approves its settings', async () => {
  await (
    await desk.as('admin')
  ).post('tenant/connections', { kind: 'openid', name: 'Okta', settings: okta.settings() });
  expect(await desk.anonymous().get('tenant/users/sso')).toEqual({ provider: null });
  expect((await desk.anonymous().send('POST', 'tenant/users/sso/start')).code).toBe('noSingleSignOn');
  await use(okta);
  expect(await desk.anonymous().get('tenant/users/sso')).toEqual({ provider: 'Okta' });
});

test('an employee signs in with their own role and needs no authenticator, for twelve hours', async () => {
  const user = await employee();
  await desk.query('update tenants set simulated = false');
  onTestFinished(() => desk.query('update tenants set simulated = true'));
  const there = holding(await signIn(user.username));
  expect(await there.get(PROFILE)).toMatchObject({ id: user.id, role: { name: 'Sales' }, mustEnrol: false });
  expect((await there.send('GET', 'trade/orders')).status).toBe(200);
  expect((await messagesTo(desk, user.email))[0].body).toContain('through Okta');

  desk.clock.advance(12 * 60 * MINUTE);
  expect(
    (await there.send('POST', 'tenant/users/refreshtoken', { refreshToken: there.refreshToken })).status,
  ).toBe(401);
});

test('an address finds an employee once, and only if the provider has verified it', async () => {
  const [user, unverified, gone] = [
    await employee(),
    await employee({ email_verified: false }),
    await employee(),
  ];
  const proof = { email_verified: true, amr: ['mfa'] };
  await (await desk.as('admin')).put(`user/users/${gone.id}`, { isActive: false });
  await signIn(user.username);
  okta.people
    .set('successor', { ...proof, email: user.email })
    .set('client', { ...proof, email: (await (await desk.as('client.admin')).get(PROFILE)).email })
    .set('stranger', { ...proof, email: 'stranger@example.com' })
    .set(user.username, { ...proof, email: 'admin@harbour.example' });
  for (const subject of [unverified.username, gone.username, 'successor', 'client', 'stranger'])
    expect((await signIn(subject)).code, subject).toBe('noEmployeeAtProvider');
  expect(await holding(await signIn(user.username)).get(PROFILE)).toMatchObject({ id: user.id });
  expect(
    await desk.query(`select actor_name from audit_log where outcome = 'denied' order by seq desc limit 1`),
  ).toEqual([{ actorName: 'stranger@example.com' }]);

  const reset = { userId: user.id, clearSecondFactors: true };
  await approved(desk, (await desk.as('admin')).post('tenant/users/internal/resetpwd', reset));
  expect(await holding(await signIn('successor')).get(PROFILE)).toMatchObject({ id: user.id });
});

test('an answer works once, soon, and only in the browser that asked', async () => {
  const { username } = await employee();
  const [mine, theirs, late] = [
    await roundTrip(username),
    await roundTrip(username),
    await roundTrip(username),
  ];
  const stolenCode = new URLSearchParams(mine.answer);
  stolenCode.set('code', new URLSearchParams(theirs.answer).get('code'));
  const codes = [];
  for (const body of [
    { ...mine, answer: theirs.answer },
    { ...mine, answer: stolenCode.toString() },
    { ...mine, attempt: 'altered' + mine.attempt },
    await roundTrip('someone who presses Cancel'),
    mine,
    mine,
  ])
    codes.push((await finish(body)).code);
  desk.clock.advance(10 * MINUTE);
  const failed = 'singleSignOnFailed';
  expect([...codes, (await finish(late)).code]).toEqual([
    failed,
    failed,
    failed,
    failed,
    undefined,
    failed,
    failed,
  ]);
});

test('a password alone at the provider is refused, unless two people say that it always asks for more', async () => {
  const entra = await new IdentityProvider().start(desk.url, { isLikeEntra: true });
  onTestFinished(() => entra.stop());
  const claims = { email_verified: undefined, amr: undefined };
  const [member, guest] = [
    await employee({ ...claims, xms_edov: true }, entra),
    await employee(claims, entra),
  ];
  await use(entra);
  expect((await signIn(member.username, entra)).code).toBe('providerAskedNoFactor');
  await use(entra, { alwaysAsksFactor: true });
  expect([(await signIn(member.username, entra)).status, (await signIn(guest.username, entra)).code]).toEqual(
    [200, 'noEmployeeAtProvider'],
  );
  await use(okta, { alwaysAsksFactor: false });
});

test('a password is no way round the provider', async () => {
  const [linked, enrolled] = [await employee(), await employee()];
  await enrol(enrolled, () => desk.clock.now());
  for (const { username } of [linked, enrolled]) await signIn(username);
  const codes = async () =>
    (
      await Promise.all(
        [linked, enrolled, { username: 'admin' }, { username: 'client.admin' }].map(withPassword),
      )
    ).map(({ code }) => code);
  expect(await codes()).toEqual(['useSingleSignOn', 'secondFactorNeeded', undefined, undefined]);
  await use(okta, { isRequired: true });
  expect(await codes()).toEqual(['useSingleSignOn', 'useSingleSignOn', undefined, undefined]);
  const { id } = await use(okta, { isRequired: false });
  await (await desk.as('admin')).post(`tenant/connections/${id}/off`);
  expect(await codes()).toEqual(['providerWasOnlyFactor', 'secondFactorNeeded', undefined, undefined]);
});

test('a wrong secret or issuer is shown to administrators, and to nobody else', async () => {
  const { username } = await employee();
  const connection = await use(okta, { clientSecret: 'mistyped' });
  expect(await signIn(username)).toMatchObject({ status: 503, code: 'identityProviderAway' });
  await use(okta, { issuer: `${okta.issuer}/elsewhere` });
  expect((await desk.anonymous().send('POST', 'tenant/users/sso/start')).code).toBe('identityProviderAway');
  expect((await connection.read()).errors.map(({ message }) => message)).toEqual([
    expect.stringContaining("read the issuer's configuration"),
    expect.stringContaining('invalid_client'),
  ]);
});
