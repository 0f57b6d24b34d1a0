import { io } from 'socket.io-client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ENDPOINTS } from '#shared/contracts';
import {
  addBeneficiary,
  authoriseAndSend,
  balancesOf,
  newClient,
  pay,
  paymentTo,
  quote,
} from '../../support/business';
import { Desk, useDesk } from '../../support/desk';

describe('the command runner', () => {
  const desk = useDesk();

  test('a key replays its reply, refuses other input, and belongs to one user', async () => {
    const { admin, member } = await newClient(desk, { AUD: '1000' });
    const body = paymentTo(await addBeneficiary(admin), '100');
    const send = (caller, changes = {}) =>
      caller.send('POST', 'payment/payments', { ...body, ...changes }, { 'Idempotency-Key': 'one' });

    const first = await send(admin);
    await desk.settle();
    expect(await send(admin)).toEqual(first);
    expect(await send(admin, { amount: '101' })).toMatchObject({ status: 409, code: 'keyReused' });
    expect((await send(member)).data.id).not.toBe(first.data.id);
    expect(await balancesOf(admin)).toEqual({ AUD: ['800.00', '200.00'] });
  });

  test('a refused command leaves its key free', async () => {
    const { admin } = await newClient(desk, { AUD: '50' });
    const beneficiary = await addBeneficiary(admin);
    const send = (amount) =>
      admin.send('POST', 'payment/payments', paymentTo(beneficiary, amount), { 'Idempotency-Key': 'two' });
    expect(await send('100')).toMatchObject({ status: 422, code: 'insufficientBalance' });
    expect((await send('50')).status).toBe(200);
  });

  test('when the journal cannot be written, no balance, record or event changes', async () => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    const body = { quoteId: (await quote(admin, '100')).id, settlementType: 'eWallet' };
    const state = () =>
      desk.query(
        `select (select count(*) from outbox) as events, (select count(*) from conversions) as records, (select count(*) from transfers) as transfers, (select sum(available) from balances) as money`,
      );
    const before = await state();

    await desk.query(
      `alter table journals add constraint broken check (cause_kind <> 'conversion') not valid`,
    );
    expect(await admin.send('POST', 'trade/conversions', body)).toMatchObject({
      status: 500,
      code: 'unexpected',
    });
    await desk.query(`alter table journals drop constraint broken`);

    expect(desk.errors.splice(0)).toHaveLength(1);
    expect(await state()).toEqual(before);
    expect((await admin.post('trade/conversions', body)).status).toBe('completed');
  });

  test('the audit log has who did what, with the fields before and after', async () => {
    const { admin } = await newClient(desk);
    const deposit = await admin.post('payment/deposits', { currencyCode: 'AUD', amount: '5' });
    await admin.put(`payment/deposits/cancel/${deposit.id}`);
    expect(
      await desk.query(`select actor_id, action, details from audit_log order by seq desc limit 1`),
    ).toEqual([
      {
        actorId: admin.id,
        action: 'PUT payment/deposits/cancel/{id}',
        details: [
          {
            type: 'deposit.cancelled',
            id: deposit.id,
            before: { status: 'pendingFund' },
            after: { status: 'cancelled' },
            unchanged: { currency: 'AUD', minor: '500' },
          },
        ],
      },
    ]);
  });

  test('a failure is a problem document, in the language asked for', async () => {
    const { admin } = await newClient(desk);
    const reply = await admin.send(
      'POST',
      'payment/deposits',
      { currencyCode: 'JPY', amount: '10.5' },
      { 'Accept-Language': 'zh-CN' },
    );
    expect(reply.headers.get('content-type')).toContain('application/problem+json');
    expect(reply).toMatchObject({
      status: 400,
      code: 'invalidInput',
      errors: { amount: ['此货币没有小数位'] },
    });
  });

  test('broken JSON, an oversized or deeply nested body, a long page and an unknown path each get their own answer', async () => {
    const { admin } = await newClient(desk);
    const replies = [
      await admin.send('POST', 'rate/quotes', '{"a":'),
      await admin.send('POST', 'rate/quotes', { a: 'x'.repeat(2e6) }),
      await admin.send('POST', 'rate/quotes', `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`),
      await admin.send('GET', 'trade/conversions?limit=10001'),
      await admin.send('GET', 'no/such'),
    ];
    expect(replies.map(({ status, code }) => [status, code])).toEqual([
      [400, 'unreadableRequest'],
      [413, 'tooLarge'],
      [400, 'tooDeep'],
      [400, 'invalidInput'],
      [404, 'notFound'],
    ]);
  });

  test('a socket holds 50 subscriptions, and is closed by a message over 16 kB', async () => {
    const { admin } = await newClient(desk);
    const socket = io(desk.url, {
      auth: { token: admin.token },
      transports: ['websocket'],
      reconnection: false,
    });
    onTestFinished(() => void socket.disconnect());
    const replies = [];
    for (let key = 0; key <= 50; key++)
      replies.push(await socket.emitWithAck('subscribe', { feed: 'balances', key: `key${key}` }));
    expect(replies.filter(({ ok }) => ok)).toHaveLength(50);
    expect(replies.at(-1)).toMatchObject({ code: 'tooManySubscriptions' });

    await expect(socket.emitWithAck('subscribe', { feed: 'x'.repeat(16_001) })).rejects.toThrow(
      'disconnected',
    );
  });

  test("the console's scripts are sent gzipped to those who accept it", async () => {
    const [script] = /\/assets\/index-[^"]+\.js/.exec(await (await fetch(desk.url)).text());
    const [zipped, plain] = await Promise.all(
      ['gzip', 'identity'].map((encoding) =>
        fetch(desk.url + script, { headers: { 'Accept-Encoding': encoding } }),
      ),
    );
    expect([zipped, plain].map(({ headers }) => headers.get('Content-Encoding'))).toEqual(['gzip', null]);
    expect(zipped.headers.get('Content-Type')).toContain('javascript');
    expect(await zipped.text()).toBe(await plain.text());
  });

  test('OpenAPI describes every endpoint at its full path', async () => {
    const { paths } = await desk.anonymous().send('GET', 'openapi.json');
    expect(
      ENDPOINTS.filter(({ method, path }) => !paths[`/api/${path}`]?.[method.toLowerCase()]?.responses[200]),
    ).toEqual([]);
  });

  test('house balances read the same from a checkpoint as from the postings', async () => {
    const balances = async () => (await (await desk.as('admin')).get('report/ledger/verify')).houseBalances;
    const before = await balances();
    await desk.advance(2 * 86_400_000);
    expect(await desk.query('select from house_checkpoints')).not.toEqual([]);
    expect(await balances()).toEqual(before);
  });
});

describe('background work', () => {
  const mailServer = { isUp: false, received: [] };
  const mailer = {
    async send(mail) {
      if (!mailServer.isUp) throw new Error('Connection refused');
      mailServer.received.push(mail);
    },
  };
  const desk = useDesk({ adapters: { mailer } });

  test("a job that keeps failing fails no command, parks, and runs when retried, in the reader's language", async () => {
    const { admin } = await newClient(desk, { AUD: '100' });
    await admin.put('tenant/users/profile', { language: 'zh-CN' });
    const payment = await pay(admin, '100');
    await authoriseAndSend(desk, payment);
    expect((await admin.get(`payment/payments/${payment.id}`)).status).toBe('completed');

    const operator = await desk.as('admin');
    const parked = await operator.get('application/jobs/parked');
    expect(parked).toMatchObject([{ job: 'send mail', error: 'Connection refused' }]);

    mailServer.isUp = true;
    await operator.put(`application/jobs/retry/${parked[0].id}`);
    await desk.settle();
    expect(await operator.get('application/jobs/parked')).toEqual([]);
    expect(mailServer.received).toMatchObject([
      { to: `${admin.username}@example.com`, subject: expect.stringContaining('支付 100.00 AUD') },
    ]);
  });
});

test('a caller who is too fast is refused without slowing anyone else', async () => {
  const desk = await new Desk().open({ requestsPerTenSeconds: 3 });
  try {
    const [dealer, sales] = [await desk.as('dealer'), await desk.as('sales')];
    const replies = await Promise.all(Array.from({ length: 4 }, () => dealer.send('GET', 'trade/orders')));
    expect(replies.map((reply) => reply.status).sort()).toEqual([200, 200, 200, 429]);
    expect((await sales.send('GET', 'trade/orders')).status).toBe(200);
  } finally {
    await desk.close();
  }
});

describe('running it', () => {
  const desk = useDesk();

  test('the health screen and the metrics follow the gateway, and each call has an id', async () => {
    const admin = await desk.as('admin');
    await admin.follow('conversions');
    await desk.settle();
    desk.clock.advance(4000);
    const { data, headers } = await admin.send('GET', 'application/health', undefined, {
      'X-Request-Id': 'from-the-proxy',
    });
    expect(data).toEqual({
      isLeader: true,
      tickAgeSeconds: 4,
      outboxLag: 0,
      sockets: 1,
      socketBacklog: expect.any(Number),
      commandMs: expect.any(Number),
      parkedJobs: 0,
    });
    expect(headers.get('x-request-id')).toBe('from-the-proxy');
    expect(
      (await admin.send('GET', 'nothing', undefined, { 'X-Request-Id': '<b>' })).headers.get('x-request-id'),
    ).toMatch(/^[\da-f-]{36}$/);
    const text = await desk.gateway.platform.metrics.registry.metrics();
    for (const line of [
      'tick_age_seconds 4',
      'outbox_lag 0',
      'parked_jobs 0',
      'request_seconds_count{kind="command",outcome="done"} 1',
    ])
      expect(text).toContain(`crossrate_${line}\n`);
    desk.retick();
  });

  test('old commits and replies are pruned, but no quote, no key and nothing that a webhook has yet to read', async () => {
    const client = await newClient(desk, { AUD: '100' });
    const sale = { sellCurrencyCode: 'AUD', buyCurrencyCode: 'USD', fixedSide: 'sell', amount: '10' };
    const { id } = await client.admin.ok('POST', 'rate/quotes', sale, { 'Idempotency-Key': 'pruned' });
    await desk.query(`
    insert into outbox (tenant_id, position, events) select 'kauri', -n, '[]' from generate_series(1, 10200) as n;
    insert into webhooks (tenant_id, id, company_id, user_id, url, topics, sealed_secret, position, created_at)
    values ('kauri', gen_random_uuid(), '${client.id}', (select id from users limit 1), '', '{}', '', -10150, now())`);
    const left = async () =>
      (
        await desk.query(`select (select min(position) from outbox)::int as oldest,
      (select count(*) from quotes where id = '${id}')::int as quotes, (select count(*) from idempotency_keys where key = 'pruned' and reply is not null)::int as replies`)
      )[0];
    await desk.advance(29 * 86_400_000);
    expect(await left()).toEqual({ oldest: -10149, quotes: 1, replies: 1 });
    await desk.advance(2 * 86_400_000);
    expect(await left()).toMatchObject({ quotes: 1, replies: 0 });
    const again = await desk.as(client.admin.username);
    expect(await again.send('POST', 'rate/quotes', sale, { 'Idempotency-Key': 'pruned' })).toMatchObject({
      status: 409,
      code: 'alreadyDone',
    });
  });
});
