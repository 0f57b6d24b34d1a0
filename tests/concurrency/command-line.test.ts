import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fingerprint, tablesWith } from '../access/world';
import { newClient } from '../support/business';
import { Caller } from '../support/caller';
import { createDatabase, onPostgres } from '../support/databases';
import { Desk } from '../support/desk';
import { enrol } from '../support/people';
import { crossrate, saying, startCrossrate } from './crossrate-process';

vi.setConfig({ testTimeout: 240_000 });

const ADMIN_PASSWORD = 'A-long-first-password-7';

/** On PostgreSQL the owner is no superuser, as on a managed service: it may only create roles. */
async function emptyInstallation() {
  const stored = await createDatabase();
  if (!onPostgres) {
    onTestFinished(stored.drop);
    return stored.env;
  }
  const [owner, password] = [`owner_${randomUUID().slice(0, 8)}`, randomUUID()];
  const server = new pg.Client(process.env.TEST_DATABASE_URL);
  await server.connect();
  onTestFinished(async () => {
    await stored.drop();
    await server
      .query(`drop role if exists crossrate_app_for_${owner}, ${owner}`)
      .finally(() => server.end());
  });
  await server.query(`create role ${owner} login createrole password '${password}'`);
  // From version 16, only a role's administrators may grant it, and other tests have already made this one.
  if (Number((await server.query('show server_version_num')).rows[0].server_version_num) >= 160_000)
    await server.query(`grant crossrate_app to ${owner} with admin true, set false, inherit false`);
  await server.query(`alter database ${stored.name} owner to ${owner}`);
  return { DATABASE_URL: Object.assign(new URL(stored.location.url), { username: owner, password }).href };
}

test('an operator migrates, sets up, serves and verifies a real installation', async () => {
  const settings = await emptyInstallation();
  expect(await crossrate(['migrate'], settings)).toEqual(saying(0, 'Applied 001-platform'));
  expect(await crossrate(['serve'], settings)).toEqual(saying(1, 'Run `crossrate init` first'));

  const init = ['init', '--tenant', 'acme', '--name', 'Acme FX', '--admin', 'root.admin'];
  expect(await crossrate(init, { ...settings, ADMIN_PASSWORD })).toEqual(saying(0, 'Created Acme FX'));
  expect(await crossrate(init, settings)).toEqual(saying(1, 'already set up'));
  expect(await crossrate(['demo'], settings)).toEqual(saying(1, 'holds a real tenant'));

  const gateway = await startCrossrate('serve', settings);
  const admin = await new Caller(gateway.url).signIn('root.admin', 'acme', ADMIN_PASSWORD);
  expect(await admin.get('health/ready')).toEqual({ ready: true });
  expect(await admin.send('GET', 'report/ledger/verify')).toMatchObject({ code: 'authenticatorNeeded' });
  await enrol(admin, undefined, ADMIN_PASSWORD);
  expect(await admin.get('report/ledger/verify')).toMatchObject({ problems: [] });
  expect(await admin.send('GET', 'demo/users')).toMatchObject({ status: 404 });

  // A server takes any number of processes. A directory takes one, and the refusal must not harm the first.
  expect(await crossrate(['migrate'], settings)).toEqual(
    onPostgres ? saying(0, 'up to date') : saying(1, 'is in use by another Crossrate process'),
  );
  expect(await admin.get('health/ready')).toEqual({ ready: true });

  expect(await gateway.stop('SIGTERM')).toEqual({
    code: 0,
    // The notice of the enrolment waits for a mail server.
    output: expect.stringMatching(/^Crossrate is serving .*\n(.*Set SMTP_URL.*\n)*$/),
  });
  expect(await crossrate(['verify'], settings)).toEqual(saying(0, 'acme: the ledger agrees'));

  // With a lost phone and no mail server, the operator lets people in.
  expect(await crossrate(['let-in', '--user', 'kim'], settings)).toEqual(
    saying(1, 'give --name and --email'),
  );
  const printed = {
    'root.admin': await crossrate(['let-in', '--user', 'root.admin'], settings),
    kim: await crossrate(
      ['let-in', '--user', 'kim', '--name', 'Kim Hale', '--email', 'kim@example.com'],
      settings,
    ),
  };
  const { url } = await startCrossrate('serve', settings);
  for (const [username, { output }] of Object.entries(printed)) {
    const [password, user] = [/now\): (\S+)/.exec(output)[1], new Caller(url)];
    user.token = (
      await user.post('tenant/users/loginnewpass', { username, password, newPassword: ADMIN_PASSWORD })
    ).idToken;
    expect(await user.get('user/v2/users/profile')).toMatchObject({
      mustEnrol: true,
      role: { name: 'Administrator' },
    });
  }
});

test('verify fails on a balance that was changed behind the ledger, and serve refuses the demo', async () => {
  const desk = await new Desk().open();
  onTestFinished(() => desk.stored.drop());
  const { id } = await newClient(desk, { AUD: '100' });
  await desk.query(`update balances set available = available + 1 where company_id = '${id}'`);
  await desk.stop();

  const { code, output } = await crossrate(['verify'], desk.stored.env);
  expect(code).toBe(1);
  expect(output).toMatch(/harbour: .*AUD/);
  expect(output).toContain('kauri: the ledger agrees');
  expect(await crossrate(['serve'], desk.stored.env)).toEqual(saying(1, 'holds the demo'));
});

test('a database from a newer release is refused untouched', async () => {
  const desk = await new Desk().open();
  onTestFinished(() => desk.close());
  // One migration looks pending too, so that a careless start would have something to apply.
  await desk.query(
    `update kysely_migration set name = '999-future' where name = (select max(name) from kysely_migration)`,
  );
  const contents = async () =>
    fingerprint(desk, ['kysely_migration', ...(await tablesWith(desk, 'tenant_id'))]);
  const before = await contents();
  await desk.stop();

  for (const command of ['migrate', 'serve', 'verify'])
    expect(await crossrate([command], desk.stored.env)).toEqual(saying(1, 'a newer Crossrate (999-future)'));
  await desk.open();
  expect(await contents()).toEqual(before);
});

test.each([
  [['frobnicate'], {}, 'There is no command "frobnicate"'],
  [['serve'], { PORT: 'eighty' }, 'PORT'],
  [['serve'], { DATA_DIR: '.cache/no-such-installation' }, 'There is no database in'],
  [['init', '--country', 'FR'], {}, '--country'],
])('crossrate %j with %j names the mistake, without a stack trace', async (args, settings, words) => {
  const result = await crossrate(args, settings);
  expect(result).toEqual(saying(1, words));
  expect(result.output).not.toContain('    at ');
});
