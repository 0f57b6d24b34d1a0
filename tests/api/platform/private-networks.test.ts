import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openSftp } from '#gateway/adapters/bank/sftp';
import { callJson } from '#gateway/adapters/json-call';
import { addressesInReach } from '#gateway/adapters/outbound';
import { ecbRates } from '#gateway/adapters/rates/ecb';
import { readConfig } from '#gateway/platform/config';
import { connect } from '../../support/connections';
import { useDesk } from '../../support/desk';
import { SftpBank } from '../../support/sftp-bank';

const allowing = (ALLOWED_PRIVATE_HOSTS) => readConfig({ ALLOWED_PRIVATE_HOSTS }).ALLOWED_PRIVATE_HOSTS;
const reach = { allowed: [] };
const desk = useDesk({ adapters: { reach } });

let calls = 0;
const [inside, redirecting] = [
  createServer((_, response) => response.end(JSON.stringify({ calls: ++calls }))),
  createServer((_, response) => response.writeHead(302, { Location: urlOf(inside) }).end()),
];
const urlOf = (server) => `http://127.0.0.1:${server.address().port}`;
const bank = new SftpBank();

beforeAll(() =>
  Promise.all([
    bank.start(),
    ...[inside, redirecting].map((each) => once(each.listen(0, '127.0.0.1'), 'listening')),
  ]),
);
afterAll(async () => {
  for (const server of [inside, redirecting]) server.close();
  await bank.stop();
});

test('no kind of connection can be saved with a private address, however it is written', async () => {
  const admin = await desk.as('admin');
  const { port } = inside.address();
  const attempts = [
    ...['127.0.0.1', 'localhost', '127.1', '2130706433', '::ffff:127.0.0.1'].map((host) => [
      'sftp',
      { ...bank.settings(), host },
    ]),
    ['zai', { accountsUrl: urlOf(inside) }],
    ['xero', { tokenUrl: `https://[::ffff:7f00:1]:${port}/token` }],
    ['xero', { apiUrl: `https://0x7f.1:${port}` }],
  ];
  for (const [kind, settings] of attempts)
    expect(await admin.send('POST', 'tenant/connections', { kind, name: 'x', settings })).toMatchObject({
      status: 422,
      code: 'connectionOutOfReach',
    });
});

test('a connection that is no longer allowed stops, says why, and cannot be moved to another port', async () => {
  const { host, port } = bank.settings();
  reach.allowed = allowing(`${host}:${port}`);
  const connection = await connect(desk, 'sftp', bank.settings());
  await desk.advance(60_000);
  expect(await connection.read()).toMatchObject({ state: 'working' });
  const moved = { settings: { port: inside.address().port } };
  expect(
    await (await desk.as('admin')).send('PUT', `tenant/connections/${connection.id}`, moved),
  ).toMatchObject({
    code: 'connectionOutOfReach',
  });

  reach.allowed = [];
  await desk.advance(60_000);
  expect(await connection.read()).toMatchObject({
    state: 'failing',
    errors: [{ message: expect.stringContaining('private network') }],
  });
});

test('a call goes to the address that was checked, and a redirect leads nowhere new', async () => {
  const resolve = async () => [{ address: '127.0.0.1', family: 4 }];
  const url = `http://books.test:${inside.address().port}`;
  const call = (given, to = url) => callJson('Xero', given, to, {}, new Date());
  await expect(call({ resolve })).rejects.toThrow('private network');
  await expect(call({ allowed: allowing('127.0.0.1') }, urlOf(redirecting))).rejects.toThrow('answered 302');
  await expect(ecbRates({ daily: urlOf(redirecting) })[0].fetch()).rejects.toThrow('private network');
  expect(calls).toBe(0);

  expect((await call({ resolve, allowed: allowing('books.test') })).body).toEqual({ calls: 1 });
  (
    await openSftp({ resolve, allowed: allowing('bank.test') }, { ...bank.settings(), host: 'bank.test' })
  ).close();
});

test.each([
  ['10.8.0.0/16', ['10.8.255.1'], 22, true],
  ['10.8.0.0/16', ['10.9.0.1'], 22, false],
  ['10.8.0.0/16', ['10.8.0.1', '10.9.0.1'], 22, false],
  ['10.8.0.1:22', ['10.8.0.1'], 5432, false],
  ['other.test, Bank.Test:22', ['192.168.0.4'], 22, true],
  ['bank.test:22', ['192.168.0.4'], 23, false],
  ['k.test', ['192.168.0.4'], 22, false],
  ['[fd00::]/8:22', ['fd12::1'], 22, true],
  ['[fd00::]/8:22', ['fc00::1'], 22, false],
])('with %s allowed, bank.test at %j on port %i is in reach: %s', async (list, addresses, port, expected) => {
  const resolve = async () =>
    addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
  const outcome = addressesInReach('bank.test', port, { resolve, allowed: allowing(list) });
  expect(await outcome.then(Boolean, () => false)).toBe(expected);
});

test.each(['10.8.0.0/33', '10.8.0', 'https://bank.test', '*', 'bank.test:0', 'bank.test/8'])(
  'the entry %s is refused by name',
  (entry) => expect(() => allowing(`10.0.0.1,${entry}`)).toThrow(`"${entry}"`),
);
