import { beforeEach, describe, expect, it, vi } from 'vitest';
import { changeAccess } from '#gateway/modules/parties/identity/index';
import { balancesOf, newClient, newUser } from '../../support/business';
import { useDesk } from '../../support/desk';
import { getOrder, handle, moveTo, orderOf, placeOrder, TRIGGER } from '../../support/orders';

const desk = useDesk();
let client, admin, dealer;

beforeEach(async () => {
  desk.resetRates();
  client = await newClient(desk, { AUD: '20000' });
  admin = client.admin;
  dealer = await desk.as('dealer');
});

const statusOf = async (order) => (await getOrder(await desk.as('dealer'), order)).status;
const amend = (caller, order, body) => caller.send('PUT', `trade/orders/${order.id}`, body);
const override = (order, triggerRate) =>
  dealer.send('PATCH', `trade/orders/triggerrate/${order.id}`, { triggerRate });
const hedgingUsed = async (caller) =>
  (await caller.get(`company/limits/live/company/${client.id}`)).hedgingUsed;
const noticesOf = async (caller) =>
  (await caller.get('user/notifications')).map((notice) => notice.text['en-AU']).join('\n');

describe('triggering and filling', () => {
  it('triggers a seller when the bid reaches the rate plus the margin, and fills at the order rate', async () => {
    const order = await placeOrder(admin);
    expect(
      await dealer.get(
        `trade/orders/triggerrate?companyId=${client.id}&sellCurrencyCode=AUD&buyCurrencyCode=USD&rate=0.66`,
      ),
    ).toMatchObject({ triggerRate: TRIGGER, margin: '0.3' });
    await moveTo(desk, '0.66198', '0.66300');
    expect(await statusOf(order)).toBe('open');
    await moveTo(desk, TRIGGER);
    const filled = (await handle(desk, order, 'fill')).data;
    expect(await admin.get(`trade/conversions/${filled.conversionId}`)).toMatchObject({
      exchangeRate: '0.66000',
      buyAmount: '3300.00',
    });
    expect((await handle(desk, order, 'fill')).code).toBe('wrongStatus');
    expect(await hedgingUsed(admin)).toBe('0.00');
  });

  it('triggers a buyer on the ask, once and with its tick, when the market gaps past', async () => {
    const order = await placeOrder(admin, { sellCurrencyCode: 'USD', buyCurrencyCode: 'AUD', rate: '0.645' });
    await moveTo(desk, '0.64000', '0.64400');
    expect(await statusOf(order)).toBe('open');
    await moveTo(desk, '0.63000', '0.63010');
    await moveTo(desk, '0.62900', '0.62910');
    const { triggerTick, timeline } = await getOrder(dealer, order);
    expect(triggerTick).toMatchObject({ bid: '0.63000', ask: '0.63010' });
    expect(timeline.map(({ step }) => step)).toEqual(['opened', 'triggered']);
  });

  it('rests an order while its pair is stale, and deals in the others', async () => {
    const cross = await placeOrder(admin, { buyCurrencyCode: 'NZD', rate: '1.09' });
    const other = await placeOrder(admin, { sellCurrencyCode: 'EUR', rate: '1.17' });
    await desk.settle();
    desk.clock.advance(11_000);
    desk.tick('NZDUSD', '0.58000');
    desk.tick('EURUSD', '1.18000');
    await desk.settle();
    expect([await statusOf(cross), await statusOf(other)]).toEqual(['open', 'triggered']);
    await moveTo(desk, '0.65000');
    expect(await statusOf(cross)).toBe('triggered');
  });

  it('lets one of a cancel and a fill win, with at most one conversion', async () => {
    const order = await placeOrder(admin);
    await moveTo(desk, TRIGGER);
    const replies = await Promise.all([
      admin.send('PUT', `trade/orders/cancel/${order.id}`, {}),
      handle(desk, order, 'fill'),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(await admin.get('trade/conversions')).toHaveLength(replies[1].status === 200 ? 1 : 0);
  });

  it("refuses an order only when Convert is as good, and names Convert's rate", async () => {
    await moveTo(desk, '0.65000');
    // A bid of 0.65000 gives 0.64675 after the spot margin of 0.5%, and 0.64805 after the order margin of 0.3%.
    expect((await admin.send('POST', 'trade/orders', orderOf({ rate: '0.64675' }))).detail).toContain(
      'at 0.64675,',
    );
    const between = await placeOrder(admin, { rate: '0.64676' });
    await moveTo(desk, '0.65000');
    expect((await admin.get(`trade/orders/${between.id}`)).status).toBe('triggered');
  });

  it('refuses an order that the market already meets, also when it is approved', async () => {
    expect((await admin.send('POST', 'trade/orders', orderOf({ rate: '0.64' }))).code).toBe(
      'orderAlreadyMet',
    );
    const order = await placeOrder(client.member, { amount: '15000' });
    await moveTo(desk, '0.67000');
    expect((await admin.send('PUT', `trade/orders/approval/${order.id}`, {})).code).toBe('orderAlreadyMet');
    await moveTo(desk, '0.65000');
    expect((await admin.put(`trade/orders/approval/${order.id}`)).status).toBe('open');
  });

  it('fills by itself up to a size, the first priority first, and leaves the rest to the dealer', async () => {
    await dealer.put('trade/orders/autofill', { upToAud: '15000' });
    const [second, first, large, placed] = [
      await placeOrder(admin, { amount: '15000' }),
      await placeOrder(admin, { amount: '12000' }),
      await placeOrder(admin, { amount: '15000.01' }),
      await placeOrder(admin),
    ];
    await handle(desk, placed, 'place', { provider: 'Sandbox Bank' });
    await admin.put('trade/orders/priorities', { orderIds: [first.id, second.id] });
    await moveTo(desk, TRIGGER);
    await dealer.put('trade/orders/autofill', { upToAud: null });

    expect(await Promise.all([first, second, large, placed].map(statusOf))).toEqual([
      'filled',
      'filled',
      'triggered',
      'triggered',
    ]);
    expect((await balancesOf(admin)).AUD).toEqual(['8000.00', '0.00']);
  });

  it('fills at its crossing, however far the market has gone back before the job runs', async () => {
    await dealer.put('trade/orders/autofill', { upToAud: '15000' });
    const order = await placeOrder(admin);
    await desk.settle();
    desk.tick('AUDUSD', TRIGGER);
    desk.tick('AUDUSD', '0.65000');
    desk.clock.advance(60_000);
    await desk.settle();
    await dealer.put('trade/orders/autofill', { upToAud: null });
    const { status, conversionId } = await getOrder(admin, order);
    expect(status).toBe('filled');
    expect(await dealer.get(`trade/conversions/${conversionId}`)).toMatchObject({
      exchangeRate: '0.66000',
      buyAmount: '3300.00',
      costRate: TRIGGER,
    });
  });

  it('fills an order that was crossed before the watch heard of it, but not one left after the crossing', async () => {
    await dealer.put('trade/orders/autofill', { upToAud: '15000' });
    await desk.settle();
    const deaf = vi.spyOn(desk.gateway.platform.outbox, 'deliver').mockResolvedValue(false);
    const crossed = await placeOrder(admin);
    for (const rate of [TRIGGER, '0.65000']) {
      desk.clock.advance(1000);
      desk.tick('AUDUSD', rate);
    }
    const late = await placeOrder(admin);
    deaf.mockRestore();
    await desk.settle();
    await dealer.put('trade/orders/autofill', { upToAud: null });
    expect(await Promise.all([crossed, late].map(statusOf))).toEqual(['filled', 'open']);
    await admin.put(`trade/orders/cancel/${late.id}`, {});
  });

  it.each([
    ['during a halt', true, 1000],
    ['over 15 minutes ago', false, 15 * 60_000 + 1],
  ])(
    'leaves the dealer an order that was crossed %s, once the market has gone back',
    async (_, isHalted, lateMs) => {
      await dealer.put('trade/orders/autofill', { upToAud: '15000' });
      const order = await placeOrder(admin);
      const halt = isHalted && (await dealer.post('rate/halts', { pair: 'AUDUSD', reason: 'Bad prices' }));
      await desk.settle();
      desk.tick('AUDUSD', TRIGGER);
      desk.tick('AUDUSD', '0.65000');
      desk.clock.advance(lateMs);
      desk.retick();
      if (halt) await dealer.put(`rate/halts/lift/${halt.id}`);
      await desk.settle();
      await dealer.put('trade/orders/autofill', { upToAud: null });
      expect(await statusOf(order)).toBe('triggered');
      await dealer.put(`trade/orders/cancel/${order.id}`, {});
    },
  );

  it('fills no order at an old crossing when a later one of its company triggers', async () => {
    const early = await placeOrder(admin);
    await moveTo(desk, TRIGGER);
    await moveTo(desk, '0.65000');
    await dealer.put('trade/orders/autofill', { upToAud: '15000' });
    const late = await placeOrder(admin, { rate: '0.652' });
    await moveTo(desk, '0.65500');
    await dealer.put('trade/orders/autofill', { upToAud: null });
    expect(await Promise.all([early, late].map(statusOf))).toEqual(['triggered', 'filled']);
  });

  it('ranks only your own orders, and clears those left out', async () => {
    const [one, two] = [await placeOrder(admin, { priority: 1 }), await placeOrder(admin)];
    const foreign = await placeOrder((await newClient(desk)).admin);
    expect((await admin.send('PUT', 'trade/orders/priorities', { orderIds: [foreign.id] })).status).toBe(404);
    await admin.put('trade/orders/priorities', { orderIds: [two.id] });
    expect([(await getOrder(admin, one)).priority, (await getOrder(admin, two)).priority]).toEqual([null, 1]);
    expect(await admin.get('trade/orders/currencyPair')).toEqual([{ currencyPair: 'AUDUSD', orders: 2 }]);
  });
});

describe('amendments and requests', () => {
  it('amends an open order at once, with its trigger and its use of the hedging limit', async () => {
    const order = await placeOrder(admin);
    expect((await amend(admin, order, { amount: '8000', rate: '0.67' })).data).toMatchObject({
      rate: '0.67000',
      buyAmount: '5360.00',
      status: 'open',
    });
    expect(await hedgingUsed(admin)).toBe('8000.00');
    await moveTo(desk, TRIGGER);
    expect(await statusOf(order)).toBe('open');
    expect((await amend(admin, order, { amount: '8000.00' })).code).toBe('nothingToAmend');
    expect((await amend(admin, order, { amount: '1.234' })).errors).toHaveProperty('amount');
    expect((await amend(admin, order, { rate: '0.6' })).code).toBe('orderAlreadyMet');
  });

  it("refuses to grow an order past its member's limit, but lets an approved one change its rate", async () => {
    const small = await placeOrder(client.member);
    expect((await amend(client.member, small, { amount: '10000.01' })).code).toBe('amendmentAboveLimit');
    expect(await hedgingUsed(admin)).toBe('5000.00');
    const large = await placeOrder(client.member, { amount: '15000' });
    await admin.put(`trade/orders/approval/${large.id}`);
    expect((await amend(client.member, large, { rate: '0.665' })).status).toBe(200);
  });

  it('makes a change to a placed order a request, which blocks a fill until the desk decides', async () => {
    const order = await placeOrder(admin);
    await handle(desk, order, 'place', { provider: 'Sandbox Bank' });
    const asked = await admin.ok('PATCH', `trade/orders/request/${order.id}`, {
      type: 'amend',
      rate: '0.68',
    });
    expect(asked).toMatchObject({ rate: '0.66000', withDesk: true, requestedAmendment: { rate: '0.68000' } });
    expect(JSON.stringify(asked)).not.toContain('Sandbox Bank');
    expect(await dealer.get(`trade/orders?needsDealer=true&companyId=${client.id}`)).toHaveLength(1);

    await moveTo(desk, TRIGGER);
    expect((await handle(desk, order, 'fill')).code).toBe('amendRequestOpen');
    expect((await handle(desk, order, 'acceptAmend')).data).toMatchObject({
      status: 'open',
      rate: '0.68000',
      provider: null,
      requestedAmendment: null,
    });
  });

  it('keeps the terms when the desk declines, and cancels when it accepts', async () => {
    const order = await placeOrder(admin);
    await moveTo(desk, TRIGGER);
    await amend(admin, order, { amount: '100' });
    expect((await handle(desk, order, 'declineAmend')).data).toMatchObject({
      status: 'triggered',
      sellAmount: '5000.00',
    });
    expect(await noticesOf(admin)).toContain('could not be amended');
    expect(await admin.put(`trade/orders/cancel/${order.id}`)).toMatchObject({
      status: 'triggered',
      cancelRequested: true,
    });
    expect((await dealer.put(`trade/orders/cancel/${order.id}`)).status).toBe('cancelled');
    expect(await hedgingUsed(admin)).toBe('0.00');
  });
});

describe('the desk', () => {
  it("overrides a trigger as far as the order's rate, and writes notes, with no sign to the client", async () => {
    const order = await placeOrder(admin);
    await desk.settle();
    const feed = await admin.follow('orders');
    expect((await override(order, '0.65999')).code).toBe('triggerOffMarket');
    expect((await override(order, '0.660001')).errors).toHaveProperty('triggerRate');
    await override(order, '0.661');
    expect((await override(order, null)).data).toMatchObject({
      triggerRate: TRIGGER,
      triggerOverridden: false,
    });
    await override(order, '0.66');
    expect(
      (await dealer.ok('PATCH', `trade/orders/internalnote/${order.id}`, { internalNote: 'Call first' }))
        .internalNote,
    ).toBe('Call first');
    await desk.settle();
    expect(await getOrder(admin, order)).toEqual(order);
    expect(await feed.frames()).toHaveLength(1);
    await moveTo(desk, '0.66000');
    expect(await statusOf(order)).toBe('triggered');
  });

  it('leaves an order for a client, who is told and sees no staff name', async () => {
    expect((await dealer.send('POST', 'trade/orders', orderOf())).errors).toHaveProperty('companyId');
    const order = await placeOrder(await desk.as('sales'), { companyId: client.id });
    expect(await getOrder(admin, order)).toMatchObject({
      status: 'open',
      userName: null,
      timeline: [{ by: null }],
    });
    expect(await noticesOf(admin)).toContain(order.referenceNo);
    expect((await admin.send('POST', 'trade/orders', orderOf({ invisibleToClient: true }))).status).toBe(403);
    expect(
      (await admin.send('POST', 'trade/orders', orderOf({ companyId: (await newClient(desk)).id }))).status,
    ).toBe(404);
  });

  it('keeps an invisible order out of every client channel', async () => {
    await desk.settle();
    const feeds = [await admin.follow('orders'), await admin.follow('companyLimits')];
    const order = await placeOrder(dealer, {
      companyId: client.id,
      invisibleToClient: true,
      comment: 'Stop loss',
    });
    await moveTo(desk, TRIGGER);
    for (const feed of feeds) expect(await feed.frames()).toHaveLength(1);
    expect([await admin.get('trade/orders'), await admin.get('trade/orders/currencyPair')]).toEqual([[], []]);
    expect([await hedgingUsed(admin), await hedgingUsed(dealer)]).toEqual(['0.00', '5000.00']);
    const attempts = [
      admin.send('GET', `trade/orders/${order.id}`),
      amend(admin, order, { amount: '1', expectedVersion: 9 }),
      admin.send('PUT', `trade/orders/cancel/${order.id}`, {}),
      admin.send('PUT', `trade/orders/approval/${order.id}`, {}),
      admin.send('PUT', 'trade/orders/priorities', { orderIds: [order.id] }),
    ];
    for (const reply of await Promise.all(attempts)) expect(reply.status).toBe(404);

    await handle(desk, order, 'fill');
    await desk.settle();
    const conversions = await admin.get('trade/conversions');
    expect(conversions).toHaveLength(1);
    expect(JSON.stringify(conversions) + (await noticesOf(admin))).not.toMatch(
      new RegExp(`${order.id}|${order.referenceNo}|Stop loss`),
    );
  });

  it("shows other tenants' orders only with a grant, and audits each look there", async () => {
    const abroad = await placeOrder((await newClient(desk, {}, 'kauri')).admin);
    const atHome = await placeOrder(admin);
    const trader = await newUser(desk, 'Trader');
    const seen = async () => (await trader.get('trade/orders/alltenants?status=open')).map(({ id }) => id);
    const follow = async () => {
      const socket = await trader.connect();
      const frame = new Promise((resolve) => socket.once('frame', resolve));
      const reply = await socket.emitWithAck('subscribe', { feed: 'orders', crossTenantId: 'kauri' });
      return reply.ok ? (await frame).upserts.map(({ id }) => id) : reply.code;
    };
    expect(await seen()).not.toContain(abroad.id);
    expect(await follow()).toBe('noPermission');

    await desk.run((context) => changeAccess(context, trader.id, { crossTenantIds: ['kauri'] }));
    await desk.settle();
    expect(await seen()).toEqual(expect.arrayContaining([abroad.id, atHome.id]));
    expect(await follow()).toEqual([abroad.id]);
    expect((await trader.get('trade/orders/tenants')).map(({ id }) => id)).toEqual(['harbour', 'kauri']);
    expect((await trader.put(`trade/orders/cancel/${abroad.id}?crossTenantId=kauri`)).status).toBe(
      'cancelled',
    );
    const audited = await desk.query(
      `select action from audit_log where tenant_id = 'kauri' and actor_id::text = '${trader.id}'`,
    );
    expect(audited.map(({ action }) => action)).toEqual(
      expect.arrayContaining(['GET trade/orders/alltenants', 'subscribe orders']),
    );
  });
});

describe('rate alerts', () => {
  it('tells their owner once, in either direction, and deals nothing', async () => {
    const create = (rate) => admin.post('trade/ratealerts', { currencyPair: 'AUDUSD', rate });
    const [rise, fall, removed] = [await create('0.655'), await create('0.645'), await create('0.654')];
    expect([rise.direction, fall.direction]).toEqual(['above', 'below']);
    await admin.put(`trade/ratealerts/cancel/${removed.id}`);
    for (const rate of ['0.65500', '0.65000', '0.65600', '0.64500']) await moveTo(desk, rate);
    expect((await noticesOf(admin)).match(/has reached .*/g)).toEqual([
      'has reached 0.64500',
      'has reached 0.65500',
    ]);
    expect([await admin.get('trade/conversions'), await admin.get('trade/orders')]).toEqual([[], []]);
  });

  it('counts a rate that was reached before the watch heard of the alert', async () => {
    const deaf = vi.spyOn(desk.gateway.platform.outbox, 'deliver').mockResolvedValue(false);
    await admin.post('trade/ratealerts', { currencyPair: 'AUDUSD', rate: '0.657' });
    for (const rate of ['0.65700', '0.65000']) {
      desk.clock.advance(1000);
      desk.tick('AUDUSD', rate);
    }
    deaf.mockRestore();
    await desk.settle();
    expect(await noticesOf(admin)).toContain('has reached 0.65700');
  });
});

describe('expiry', () => {
  const until = (expiryDate, expiryTimeZone, expiryTime = undefined) => ({
    expiryType: 'goodTillDate',
    expiryDate,
    expiryTimeZone,
    expiryTime,
  });

  it('refuses a time that has passed in its zone, and a date without its type', async () => {
    const place = (changes) => admin.send('POST', 'trade/orders', orderOf(changes));
    expect((await place(until('2026-06-15', 'Australia/Sydney'))).code).toBe('expiryInPast');
    expect((await place(until('2026-06-15', 'America/New_York'))).data.expiresAt).toBe(
      '2026-06-16T04:00:00.000Z',
    );
    expect((await place(until('2026-10-04', 'Australia/Sydney', '17:00'))).data.expiresAt).toBe(
      '2026-10-04T06:00:00.000Z',
    );
    expect((await place({ expiryDate: '2026-07-01' })).errors).toHaveProperty('expiryType');
    expect((await place({ expiryType: 'goodTillDate' })).errors).toHaveProperty('expiryDate');
  });

  it("ends each order with its own zone's day, and never triggers one afterwards", async () => {
    const sydney = await placeOrder(admin, until('2026-06-16', 'Australia/Sydney'));
    const london = await placeOrder(admin, until('2026-06-16', 'Europe/London'));
    const waiting = await placeOrder(client.member, {
      amount: '15000',
      ...until('2026-06-16', 'Australia/Sydney'),
    });
    await desk.advanceTo('2026-06-16T13:59:59Z');
    expect(await statusOf(sydney)).toBe('open');

    desk.clock.advance(1000);
    await moveTo(desk, TRIGGER);
    await desk.advanceTo('2026-06-17T00:00:00Z');
    expect([await statusOf(sydney), await statusOf(waiting), await statusOf(london)]).toEqual([
      'expired',
      'expired',
      'triggered',
    ]);
    const owner = await desk.as(admin.username);
    expect(await hedgingUsed(owner)).toBe('5000.00');
    expect((await owner.get('company/approvals'))[0].status).toBe('withdrawn');
  });
});
