import { execFile } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { afterEach, describe, expect, test } from 'vitest';
import { ENDPOINTS } from '#shared/contracts';
import { allowedAddresses } from '#gateway/adapters/outbound';
import { inputFor, send } from '../../access/samples';
import { authoriseAndSend, convert, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { keyFor, useReceiver } from '../../support/webhooks';

const receiver = useReceiver();
const desk = useDesk({ adapters: { webhooks: receiver.sender } });
const ALL = ['read', 'convert', 'pay', 'beneficiaries'];

describe('an API key', () => {
  test('runs the example, and is named on what it does', async () => {
    const client = await newClient(desk, { AUD: '1000' });
    const env = {
      CROSSRATE_URL: desk.url,
      CROSSRATE_KEY: (await keyFor(desk, client.admin, ALL.slice(1))).token,
    };
    const { stdout } = await promisify(execFile)(process.execPath, ['docs/examples/quote-convert-pay.js'], {
      env,
    });
    expect(stdout).toMatch(/^CV-\w+: completed, for AUD 42\d\.\d\d\nPY-\w+: systemProcessing\n$/);
    const [payment] = await client.admin.get('payment/payments');
    expect(payment.timeline[0].by).toMatch(/\(API key Books\)$/);
  });

  test('is stored only as a digest, and does only what its scopes allow', async () => {
    const client = await newClient(desk, { AUD: '1000' });
    const reader = await keyFor(desk, client.admin, ['read']);
    const everywhere = await desk.query(
      `select t::text from api_keys t union all select t::text from audit_log t union all select t::text from idempotency_keys t`,
    );
    expect(JSON.stringify(everywhere)).not.toContain(reader.token);
    expect(await reader.get('account/accounts/balances')).toMatchObject([{ available: '1000.00' }]);
    await expect(convert(reader, '10')).rejects.toThrow('403');

    const full = await keyFor(desk, client.admin, ALL);
    const closed = ENDPOINTS.filter(
      ({ access }) =>
        access === 'signedIn' ||
        (Array.isArray(access) && access.every((each) => /^(RISK|MANAGE\.(API|MEMBER|COMPANY))/.test(each))),
    );
    for (const endpoint of closed)
      expect([endpoint.path, (await send(full, endpoint, inputFor(endpoint))).status]).toEqual([
        endpoint.path,
        403,
      ]);
  });

  test("is bound by its maker's limit and role, and waits for the same approval", async () => {
    const client = await newClient(desk, { AUD: '50000' });
    const grant = (sql) => desk.query(`update roles set permissions = ${sql} where name = 'Operator'`);
    await grant(`permissions || '{MANAGE.API:create}'`);
    const key = await keyFor(desk, client.member, ALL);
    expect((await convert(key, '10000')).status).toBe('completed');
    expect((await pay(key, '10000.01')).status).toBe('pendingApproval');
    await grant(`array_remove(permissions, 'EWALLET:read')`);
    expect((await key.send('GET', 'account/accounts/balances')).status).toBe(403);
    await desk.query(`update memberships set status = 'inactive' where user_id = '${client.member.id}'`);
    expect((await key.send('GET', 'payment/payments')).status).toBe(401);
  });

  test("outlasts a change of its maker's password, but not a reset", async () => {
    const { admin } = await newClient(desk);
    const key = await keyFor(desk, admin, ['read']);
    const status = () => desk.settle().then(async () => (await key.send('GET', 'payment/payments')).status);
    await admin.post('tenant/users/changepassword', { password: 'Demo-pass-1', newPassword: 'Other-pass-2' });
    expect(await status()).toBe(200);
    await (await desk.as('admin')).post('tenant/users/client/resetpwd', { userId: admin.id });
    expect(await status()).toBe(401);
  });

  test('stops, with its socket, when it is revoked, and when it expires', async () => {
    const [client, other] = [await newClient(desk), await newClient(desk)];
    const [key, brief] = [
      await keyFor(desk, client.admin, ['read']),
      await keyFor(desk, client.admin, ['read'], { days: 1 }),
    ];
    const { socket } = await key.follow('payments');
    const closed = once(socket, 'disconnect');
    expect((await other.admin.send('DELETE', `company/apikeys/${key.id}`)).status).toBe(404);
    await client.admin.ok('DELETE', `company/apikeys/${key.id}`);
    await closed;
    const statuses = () =>
      Promise.all([key, brief].map(async (each) => (await each.send('GET', 'payment/payments')).status));
    expect(await statuses()).toEqual([401, 200]);
    await desk.advance(86_400_000);
    expect(await statuses()).toEqual([401, 401]);
  });
});

describe('a webhook', () => {
  afterEach(() => void Object.assign(receiver, { answer: (response) => response.end() }));

  async function hooked(topics = ['conversion']) {
    const client = await newClient(desk, { AUD: '1000' });
    const { id, secret } = await client.admin.post('company/webhooks', {
      url: receiver.urlFor(client.id),
      topics,
    });
    const log = async () => (await desk.as(client.admin.username)).get('company/webhookdeliveries');
    return { client, id, secret, log, messages: () => receiver.at(client.id) };
  }

  test("is signed, and tells of each status of its own company's records as the client sees it", async () => {
    const [{ client, secret, messages }, other] = [
      await hooked(['payment', 'conversion']),
      await hooked(['payment']),
    ];
    await convert(other.client.admin, '10');
    await convert(client.admin, '10');
    await desk.advance(0);
    const payment = await pay(client.admin, '20');
    await desk.advance(0);
    await authoriseAndSend(desk, payment);
    await desk.advance(0);
    const types = messages().map((message) => message.type);
    expect([types[0], types[1], types.at(-1), new Set(types).size]).toEqual([
      'conversion.completed',
      'payment.systemProcessing',
      'payment.completed',
      types.length,
    ]);
    expect(other.messages()).toEqual([]);

    const [{ headers, body, data }] = messages();
    const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
    expect(headers['webhook-signature']).toBe(
      `v1,${createHmac('sha256', Buffer.from(secret.slice(6), 'base64'))
        .update(signed)
        .digest('base64')}`,
    );
    expect(data).toMatchObject({ sellAmount: '10.00' });
    expect(body).not.toMatch(/costRate|spread/);
    expect(JSON.stringify(await desk.query('select t::text from webhooks t'))).not.toContain(secret.slice(6));
  });

  test('outlasts a 5xx, a rate limit, a redirect, a broken reply, a time-out and a restart, under one id', async () => {
    const { client, log, messages } = await hooked();
    await convert(client.admin, '10');
    await desk.stop();
    await desk.open({ adapters: { webhooks: receiver.sender } });
    const failures = [
      (response) => response.writeHead(500).end(),
      (response) => response.writeHead(429).end(),
      (response) => response.writeHead(307, { location: receiver.urlFor('elsewhere') }).end(),
      (response) => response.socket.end('nonsense'),
      () => undefined,
    ];
    for (const answer of [...failures, (response) => response.writeHead(204).end()]) {
      receiver.answer = answer;
      await desk.advance(6 * 3_600_000);
    }
    await desk.advance(86_400_000);
    const [delivery, ...others] = await log();
    expect([delivery.status, others, receiver.at('elsewhere')]).toEqual(['delivered', [], []]);
    expect(delivery.attempts.map((attempt) => attempt.answer)).toEqual([
      '500',
      '429',
      '307',
      expect.stringContaining('Parse'),
      'no answer in time',
      '204',
    ]);
    expect(messages().map((message) => message.headers['webhook-id'])).toEqual(Array(6).fill(delivery.id));
  });

  test('that hangs holds up no other, and is sent nothing more meanwhile', async () => {
    const [slow, quick] = [await hooked(), await hooked()];
    const sendFrom = async (...hooks) => {
      for (const { client } of hooks) await convert(client.admin, '10');
      await desk.gateway.platform.outbox.catchUp();
      const arrived = new Promise((resolve) => (receiver.answer = resolve));
      await desk.gateway.runSchedules('harbour');
      return arrived;
    };
    const hanging = await sendFrom(slow);
    (await sendFrom(slow, quick)).end();
    expect([slow.messages().length, quick.messages().length]).toEqual([1, 1]);
    receiver.answer = (response) => response.end();
    hanging.end();
    await desk.advance(0);
    expect((await slow.log()).map(({ status }) => status)).toEqual(['delivered', 'delivered']);
  });

  test('gives up after ten attempts, can be replayed, and is silent once removed', async () => {
    const { client, id, log, messages } = await hooked();
    await convert(client.admin, '10');
    receiver.answer = (response) => response.writeHead(503).end();
    for (let day = 0; day < 11; day++) await desk.advance(86_400_000);
    const [failed] = await log();
    expect([failed.status, messages().length]).toEqual(['failed', 10]);

    receiver.answer = (response) => response.end();
    const admin = await desk.as(client.admin.username);
    await admin.post(`company/webhookdeliveries/${failed.id}/replay`);
    await desk.advance(0);
    expect([(await log())[0].status, messages().at(-1).body]).toEqual(['delivered', messages()[0].body]);
    await admin.ok('DELETE', `company/webhooks/${id}`);
    await convert(admin, '10');
    await desk.advance(0);
    expect(messages()).toHaveLength(11);
  });

  test("ends with its maker's membership, as their keys do, and neither comes back", async () => {
    const client = await newClient(desk, { AUD: '1000' });
    await desk.query(
      `update roles set permissions = permissions || '{MANAGE.API:create}' where name = 'Operator'`,
    );
    const [theirs, kept] = [
      await keyFor(desk, client.member, ['pay']),
      await keyFor(desk, client.admin, ['read']),
    ];
    await client.member.post('company/webhooks', { url: receiver.urlFor(client.id), topics: ['conversion'] });
    const [{ id }] = await desk.query(`select id from memberships where user_id = '${client.member.id}'`);
    await client.admin.ok('DELETE', `user/usercompanies/${id}`);
    await desk.settle();
    await desk.query(`update memberships set status = 'active' where id = '${id}'`);
    await convert(client.admin, '10');
    await desk.advance(0);
    expect(receiver.at(client.id)).toEqual([]);
    expect(
      await Promise.all(
        [theirs, kept].map(async (key) => (await key.send('GET', 'payment/payments')).status),
      ),
    ).toEqual([401, 200]);
  });

  test('is refused a private target, when it is added and again at each message', async () => {
    const { client, log, messages } = await hooked();
    receiver.reach.allowPrivate = false;
    const reply = await client.admin.send('POST', 'company/webhooks', {
      url: receiver.urlFor('x').replace('http', 'https'),
      topics: ['order'],
    });
    await convert(client.admin, '10');
    await desk.advance(0);
    receiver.reach.allowPrivate = true;
    expect(reply).toMatchObject({
      code: 'webhookTargetRefused',
      detail: expect.stringContaining('private network'),
    });
    expect([(await log())[0].attempts[0].answer, messages()]).toEqual([
      'the address is on a private network',
      [],
    ]);
  });

  // Only the check is run here, so nothing is sent to these addresses.
  test.each([
    ['https', ['10.1.2.3'], 'private'],
    ['https', ['::ffff:192.168.0.1'], 'private'],
    ['https', ['fd00::1'], 'private'],
    ['https', ['fec0::1'], 'private'],
    ['https', ['2002:a01:203::'], 'private'],
    ['https', ['64:ff9b:1::a01:203'], 'private'],
    ['https', ['203.0.113.9', '172.16.0.1'], 'private'],
    ['http', ['203.0.113.9'], 'must use https'],
  ])('%s to a name that leads to %j is refused', async (protocol, addresses, cause) => {
    const resolve = async () =>
      addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
    await expect(
      allowedAddresses(new URL(`${protocol}://hooks.test`), { allowPrivate: false, resolve }),
    ).rejects.toThrow(cause);
  });
});

test('the gateway serves a reference with every call', async () => {
  const page = (await desk.anonymous().get('docs')).toString();
  expect(page.match(/<details>/g).length).toBeGreaterThanOrEqual(ENDPOINTS.length);
  expect(page).toMatch(/POST<\/b> \/api\/rate\/quotes<[^]*?sellCurrencyCode<\/code> <small>string, required/);
});
