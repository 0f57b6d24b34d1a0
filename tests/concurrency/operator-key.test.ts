import { execFileSync, spawnSync } from 'node:child_process';
import { createDecipheriv, hkdfSync } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { SignJWT } from 'jose';
import { sql } from 'kysely';
import { TOTP } from 'otpauth';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Caller } from '../support/caller';
import { blank, createDatabase } from '../support/databases';
import { FIRST_RELEASE, installFirstRelease, keysInBackup, onDatabase } from '../support/first-release';
import { crossrate, saying, startCrossrate } from './crossrate-process';

vi.setConfig({ testTimeout: 300_000 });

const hasAge = spawnSync('age', ['--version']).status === 0;

/** An empty database and a folder for its key, with no setting about keys. */
async function machine() {
  const stored = await createDatabase(await blank());
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-key-'));
  onTestFinished(async () => {
    await stored.drop();
    fs.rmSync(folder, { recursive: true });
  });
  const env = { DATA_DIR: folder, ...stored.env, SECRETS_KEY: '' };
  return {
    env,
    location: stored.location,
    keyFile: path.join(env.DATA_DIR, 'secrets.key'),
    file: (name) => path.join(folder, name),
    query: (text) =>
      onDatabase(stored.location, async ({ owner }) => (await sql.raw(text).execute(owner)).rows),
  };
}

const signIn = (url, secondStep) =>
  new Caller(url).post('tenant/v3/users/login', {
    username: 'admin',
    password: FIRST_RELEASE.password,
    ...secondStep,
  });

/** The scheme of 0.1.0, written out again: AES-256-GCM under an HKDF of the stored key. */
function opens(storedKey, sealed) {
  const bytes = Buffer.from(sealed, 'base64');
  const key = Buffer.from(hkdfSync('sha256', storedKey, '', 'seal', 32));
  const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, 12)).setAuthTag(
    bytes.subarray(12, 28),
  );
  decipher.update(bytes.subarray(28));
  try {
    return Boolean(decipher.final());
  } catch {
    return false;
  }
}

test('init makes a key outside the database, without which neither it nor its backup opens', async () => {
  const [here, there] = [await machine(), await machine()];
  const made = await crossrate(['init', '--name', 'Acme FX'], here.env);
  expect(made).toEqual(saying(0, `Made the key in ${here.keyFile}`));
  expect(fs.statSync(here.keyFile).mode & 0o777).toBe(0o600);
  expect(await here.query('select name, value from secrets')).toEqual([
    { name: 'vaultKey', value: expect.stringMatching(/^wrapped:/) },
  ]);

  const backup = here.file('backup');
  const [fingerprint] = /fingerprint \w+/.exec(made.output);
  expect(await crossrate(['backup', backup], here.env)).toEqual(
    saying(0, `only with the key in ${here.keyFile} (${fingerprint})`),
  );
  expect(fs.readFileSync(backup, 'latin1')).toMatch(/^age-encryption\.org\/v1\n/);
  if (hasAge) {
    const text = gunzipSync(execFileSync('age', ['-d', '-i', here.keyFile, backup])).toString();
    expect(text).toContain('Acme FX');
    expect(text).not.toContain(fs.readFileSync(here.keyFile, 'utf8').trim());
  }

  const kept = here.file('kept');
  fs.copyFileSync(here.keyFile, kept);
  fs.rmSync(here.keyFile);
  for (const args of [['serve'], ['migrate'], ['verify'], ['init'], ['backup', here.file('second')]])
    expect(await crossrate(args, here.env), args[0]).toEqual(saying(1, 'a key that is missing'));
  expect(await crossrate(['serve'], { ...here.env, SECRETS_KEY: 'x'.repeat(40) })).toEqual(
    saying(1, 'encrypted with another key'),
  );
  expect(await crossrate(['restore', backup], there.env)).toEqual(saying(1, 'a key that is missing'));
  expect([here.keyFile, there.keyFile].filter((file) => fs.existsSync(file))).toEqual([]);

  expect(await crossrate(['restore', backup], { ...there.env, SECRETS_KEY_FILE: kept })).toEqual(
    saying(0, 'Restored'),
  );
  const asSetting = { ...there.env, SECRETS_KEY: fs.readFileSync(kept, 'utf8').trim() };
  expect(await crossrate(['verify'], asSetting)).toEqual(saying(0, 'the ledger agrees'));
});

test('the upgrade makes a key, after which a backup from 0.1.0 signs no token and opens no new secret', async () => {
  const here = await machine();
  await installFirstRelease(here.location);
  const gateway = await startCrossrate('serve', here.env);
  const { idToken } = await signIn(gateway.url, {
    otp: new TOTP({ secret: FIRST_RELEASE.authAppSecret }).generate(),
  });
  const profileWith = (token) =>
    Object.assign(new Caller(gateway.url), { token }).send('GET', 'user/v2/users/profile');
  expect(await profileWith(idToken)).toMatchObject({ status: 200 });

  const old = keysInBackup();
  const [header, claims] = idToken.split('.', 2).map((part) => JSON.parse(Buffer.from(part, 'base64url')));
  for (const protectedHeader of [header, { alg: 'HS256' }]) {
    const forged = await new SignJWT(claims)
      .setProtectedHeader(protectedHeader)
      .sign(Buffer.from(old.tokenKey));
    expect(await profileWith(forged)).toMatchObject({ status: 401 });
  }
  expect(await gateway.stop('SIGTERM')).toEqual(saying(0, `Made the key in ${here.keyFile}`));

  const sealed = await here.query(`
    select (select sealed_secret from second_factors) as before, (select sealed_key from signing_keys) as after,
      (select string_agg(value, ' ') from secrets) as keys`);
  expect([opens(old.vaultKey, sealed[0].before), opens(old.vaultKey, sealed[0].after)]).toEqual([
    true,
    false,
  ]);
  expect(sealed[0].keys).toMatch(/^wrapped:\S+$/);
});

test('a backup from 0.1.0 restores, with the key that it was made under, which can then be changed', async () => {
  const [plain, keyed] = [await machine(), await machine()];
  expect(await crossrate(['restore', FIRST_RELEASE.backup], plain.env)).toEqual(saying(0, 'Restored'));
  expect(fs.existsSync(plain.keyFile)).toBe(true);

  const restore = ['restore', FIRST_RELEASE.backupWithKey];
  expect(await crossrate(restore, keyed.env)).toEqual(saying(1, 'a key that is missing'));
  expect(fs.existsSync(keyed.keyFile)).toBe(false);
  expect(await crossrate(restore, { ...keyed.env, SECRETS_KEY: FIRST_RELEASE.key })).toEqual(
    saying(0, 'Restored'),
  );

  const changed = { ...keyed.env, SECRETS_KEY: 'A passphrase of my own, and a long one' };
  expect(await crossrate(['migrate'], { ...changed, SECRETS_KEY_PREVIOUS: FIRST_RELEASE.key })).toEqual(
    saying(0, 'The key is changed'),
  );
  const [backup, third] = [keyed.file('backup'), await machine()];
  expect(await crossrate(['backup', backup], changed)).toEqual(saying(0, 'the key in SECRETS_KEY'));
  expect(await crossrate(['restore', backup], { ...third.env, SECRETS_KEY: FIRST_RELEASE.key })).toEqual(
    saying(1, 'encrypted with another key'),
  );
  const moved = { ...third.env, SECRETS_KEY: changed.SECRETS_KEY };
  expect(await crossrate(['restore', backup], moved)).toEqual(saying(0, 'Restored'));
  const { url } = await startCrossrate('serve', moved);
  await signIn(url, { otp: new TOTP({ secret: FIRST_RELEASE.authAppSecret }).generate() });
  await signIn(url, { type: 'recoveryCode', otp: FIRST_RELEASE.recoveryCode });
});
