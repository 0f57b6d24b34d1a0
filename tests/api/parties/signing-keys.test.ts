import { decodeJwt, decodeProtectedHeader, SignJWT } from 'jose';
import { expect, test } from 'vitest';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const MINUTE = 60_000;

const newToken = async () => (await desk.anonymous().signIn('dealer')).token;
const keyOf = (token) => decodeProtectedHeader(token).kid;
const statusWith = async (token) =>
  (await Object.assign(desk.anonymous(), { token }).send('GET', 'user/v2/users/profile')).status;

test('the signing key changes each hour, its last token lives out its time, and then it signs nothing', async () => {
  const first = await newToken();
  const [{ sealedKey }] = await desk.query(
    `select sealed_key from signing_keys where id = '${keyOf(first)}'`,
  );
  const stolen = Buffer.from(JSON.parse(desk.gateway.platform.vault.open(sealedKey)).secret, 'hex');
  const forged = await new SignJWT({ sid: decodeJwt(first).sid, exp: 4e9 })
    .setProtectedHeader(decodeProtectedHeader(first))
    .sign(stolen);

  desk.clock.advance(59 * MINUTE);
  const last = await newToken();
  desk.clock.advance(2 * MINUTE);
  const next = await newToken();
  expect([keyOf(last) === keyOf(first), keyOf(next) === keyOf(first)]).toEqual([true, false]);

  desk.clock.advance(17 * MINUTE);
  expect([await statusWith(last), await statusWith(forged)]).toEqual([200, 200]);
  desk.clock.advance(2 * MINUTE);
  expect([await statusWith(next), await statusWith(forged)]).toEqual([200, 401]);

  desk.clock.advance(120 * MINUTE);
  const latest = await newToken();
  expect(await desk.query('select id from signing_keys')).toEqual([{ id: keyOf(latest) }]);
});

test('a token outlives the gateway that signed it, and one that names no known key is refused', async () => {
  const token = await newToken();
  await desk.stop();
  await desk.open();
  expect(await statusWith(token)).toBe(200);
  for (const kid of [undefined, 7, "x'", crypto.randomUUID()]) {
    const forged = await new SignJWT(decodeJwt(token))
      .setProtectedHeader({ alg: 'HS256', kid })
      .sign(Buffer.alloc(32));
    expect(await statusWith(forged)).toBe(401);
  }
});
