import { once } from 'node:events';
import { expect, test } from 'vitest';
import { changeAccess } from '#gateway/modules/parties/identity/index';
import { newUser } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const PROFILE = 'user/v2/users/profile';
const signIn = (username, password, headers?) =>
  desk.anonymous().send('POST', 'tenant/v3/users/login', { username, password }, headers);
const refresh = (refreshToken) =>
  desk.anonymous().send('POST', 'tenant/users/refreshtoken', { refreshToken });

async function expectSocketToClose(user, cause) {
  const { socket } = await user.follow('notifications');
  const closed = once(socket, 'disconnect');
  await cause();
  await desk.settle();
  expect((await closed)[0]).toBe('io server disconnect');
}

test('the same name is a different user in each tenant, and the first tenant is the default', async () => {
  const byDefault = desk.anonymous();
  byDefault.token = (await signIn('Dealer', 'Demo-pass-1')).data.idToken;
  expect((await byDefault.get(PROFILE)).tenantId).toBe('harbour');
  expect((await (await desk.as('dealer', 'kauri')).get(PROFILE)).tenantId).toBe('kauri');
});

test('a wrong password and an unknown account get the same answer, and both are audited', async () => {
  const wrong = await signIn('sales', 'Wrong-pass-1');
  expect(wrong).toMatchObject({ status: 401, code: 'wrongCredentials' });
  expect(await signIn('nobody', 'Wrong-pass-1')).toEqual(wrong);
  const denied = await desk.query(
    `select actor_name from audit_log where action = 'sign in' and outcome = 'denied' order by seq`,
  );
  expect(denied.map((row) => row.actorName)).toEqual(['sales', 'nobody']);
});

test('ten failures lock a name out for fifteen minutes, even for the right password', async () => {
  const { username } = await newUser(desk, 'Sales');
  for (let attempt = 0; attempt < 10; attempt++) await signIn(username, 'Wrong-pass-1');
  expect(await signIn(username, 'Demo-pass-1')).toMatchObject({ status: 429, code: 'tooManyFailures' });
  await desk.advance(15 * 60_000);
  expect((await signIn(username, 'Demo-pass-1')).status).toBe(200);
});

test('passwords are stored as argon2id, and no token is stored as it was issued', async () => {
  const user = await newUser(desk, 'Sales');
  await user.post('tenant/users/changepassword', {
    password: 'Demo-pass-1',
    newPassword: 'Another-long-pass-2',
  });
  expect(await desk.query(`select password_hash from users where id = '${user.id}'`)).toEqual([
    { passwordHash: expect.stringMatching(/^\$argon2id\$v=19\$m=19456,t=2,/) },
  ]);
  const stored = JSON.stringify(
    await desk.query(`select hash as text from refresh_tokens union all select details::text from audit_log`),
  );
  expect([user.refreshToken, user.token, '$argon2'].filter((secret) => stored.includes(secret))).toEqual([]);
});

test('an id token expires, which closes its socket, and the refresh token brings a new one', async () => {
  const user = await newUser(desk, 'Sales');
  await expectSocketToClose(user, () => desk.advance(20 * 60_000));
  expect((await user.send('GET', PROFILE)).status).toBe(401);
  user.token = (await refresh(user.refreshToken)).data.idToken;
  expect((await user.get(PROFILE)).id).toBe(user.id);
});

test('a socket that is handed a newer token outlives its first', async () => {
  const user = await newUser(desk, 'Sales');
  const feed = await user.follow('notifications');
  await desk.advance(15 * 60_000);
  expect(
    await feed.socket.emitWithAck('authenticate', { token: (await refresh(user.refreshToken)).data.idToken }),
  ).toEqual({ ok: true });
  await desk.advance(15 * 60_000);
  expect(await feed.rows()).toEqual([]);
});

test('using a refresh token twice ends the whole sign-in', async () => {
  const user = await newUser(desk, 'Sales');
  const { data: rotated } = await refresh(user.refreshToken);
  await expectSocketToClose(user, async () => expect((await refresh(user.refreshToken)).status).toBe(401));
  expect((await refresh(rotated.refreshToken)).status).toBe(401);
  user.token = rotated.idToken;
  expect((await user.send('GET', PROFILE)).status).toBe(401);
});

test('signing out ends that sign-in at once, and no other', async () => {
  const user = await newUser(desk, 'Sales');
  const elsewhere = await desk.anonymous().signIn(user.username);
  await expectSocketToClose(user, () => user.post('tenant/users/logout'));
  expect([
    (await user.send('GET', PROFILE)).status,
    (await refresh(user.refreshToken)).status,
    (await elsewhere.send('GET', PROFILE)).status,
  ]).toEqual([401, 401, 200]);
  await expect(user.connect()).rejects.toThrow('notSignedIn');
});

test('deactivation takes effect at once, on sockets too', async () => {
  const user = await newUser(desk, 'Sales');
  await expectSocketToClose(user, () =>
    desk.run((context) => changeAccess(context, user.id, { active: false })),
  );
  expect([
    (await user.send('GET', PROFILE)).status,
    (await signIn(user.username, 'Demo-pass-1')).status,
  ]).toEqual([401, 401]);
});

test('a role change takes effect at once, on sockets too', async () => {
  const user = await newUser(desk, 'Compliance');
  const { roleId } = await desk.user('sales');
  await expectSocketToClose(user, () => desk.run((context) => changeAccess(context, user.id, { roleId })));
  expect((await user.send('GET', 'compliance/alerts')).status).toBe(403);
});

test('a token with a changed signature is refused', async () => {
  const user = await newUser(desk, 'Sales');
  user.token = user.token.replace(/\.[^.]+$/, `.${'A'.repeat(43)}`);
  expect(await user.send('GET', PROFILE)).toMatchObject({ status: 401, code: 'notSignedIn' });
});
