import { once } from 'node:events';
import { expect, test } from 'vitest';
import { convert, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const announce = (client, amount) =>
  client.post('payment/deposits', { currencyCode: 'AUD', amount: String(amount) });
const amountsOf = (rows) => rows.map((row) => Number(row.amount));

test('a snapshot is followed by deltas, each starting where the last ended', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const first = await convert(admin, '10');
  await desk.settle();
  const feed = await admin.follow('conversions');
  const second = await convert(admin, '20');
  await desk.settle();

  const [snapshot, delta, ...others] = await feed.frames();
  expect(snapshot).toMatchObject({ feed: 'conversions', kind: 'snapshot', upserts: [first], removals: [] });
  expect(delta).toMatchObject({ kind: 'delta', from: snapshot.to, upserts: [second], removals: [] });
  expect(others).toEqual([]);
});

test.each([0, 1])(
  'three deals booked while disconnected appear once on resuming, after %i earlier events',
  async (earlier) => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    const before = await admin.follow('conversions');
    if (earlier) await convert(admin, '5');
    await desk.advance(5 * 60_000);
    const [rows, cursor] = [await before.rows(), (await before.frames()).at(-1).to];
    before.socket.disconnect();

    for (const amount of ['10', '20', '30']) await convert(admin, amount);
    await desk.settle();
    const after = await admin.follow('conversions', {}, { cursor, rows });
    const [frame] = await after.frames();
    expect([frame.kind, frame.from, frame.upserts.length]).toEqual(['delta', cursor, 3]);
    expect(await after.rows()).toEqual(await admin.get('trade/conversions'));
  },
);

test("a list narrows to days in the tenant's zone, a currency, and amounts in that currency's own decimals", async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const usd = await convert(admin, '100');
  const yen = await convert(admin, '5000', { buyCurrencyCode: 'JPY', fixedSide: 'buy' });
  const [payment, deposit] = [await pay(admin, '7.50'), await announce(admin, 12)];
  // It is 16 June in Sydney, and still the 15th in Greenwich.
  await desk.query(`update conversions set created_at = '2026-06-15T14:00:00Z' where id = '${usd.id}'`);
  await desk.query(`update conversions set created_at = '2026-06-15T13:59:59Z' where id = '${yen.id}'`);
  for (const [query, expected] of [
    ['trade/conversions?from=2026-06-16', [usd]],
    ['trade/conversions?to=2026-06-15', [yen]],
    ['trade/conversions?minAmount=5000&maxAmount=5000', [yen]],
    ['trade/conversions?currencyCode=USD', [usd]],
    ['trade/conversions?currencyCode=AUD&minAmount=100', [usd]],
    ['trade/conversions?minAmount=101&maxAmount=4999', []],
    [`trade/conversions?valueDate=${usd.settlementDate}&currencyCode=USD`, [usd]],
    ['trade/conversions?valueDate=2026-01-05', []],
    [`payment/payments?minAmount=7.5&valueDate=${payment.sendDate}`, [payment]],
    ['payment/payments?maxAmount=7.49', []],
    ['payment/deposits?maxAmount=12', [deposit]],
    ['trade/orders?currencyCode=USD&minAmount=1&from=2026-06-16', []],
  ])
    expect(
      (await admin.get(query)).map(({ id }) => id),
      query,
    ).toEqual(expected.map(({ id }) => id));
});

test('a cursor from the future brings a snapshot', async () => {
  const { admin } = await newClient(desk);
  expect(await (await admin.follow('deposits', {}, { cursor: 1e9 })).frames()).toMatchObject([
    { kind: 'snapshot' },
  ]);
});

test('a row that stops matching the filter leaves, and an older one slides into a full window', async () => {
  const { admin } = await newClient(desk);
  const deposits = [await announce(admin, 1), await announce(admin, 2)];
  const feed = await admin.follow('deposits', { status: ['pendingFund'], limit: 2 });
  await announce(admin, 3);
  await desk.settle();
  expect(amountsOf(await feed.rows())).toEqual([3, 2]);

  await admin.put(`payment/deposits/cancel/${deposits[1].id}`);
  await desk.settle();
  expect(amountsOf(await feed.rows()).sort()).toEqual([1, 3]);
});

test('a viewer who stops acknowledging is sent a bounded number of frames, and catches up afterwards', async () => {
  const { admin } = await newClient(desk);
  const socket = await admin.connect();
  const received = [];
  socket.on('frame', (frame, acknowledge) => received.push({ frame, acknowledge }));
  await socket.emitWithAck('subscribe', { feed: 'deposits' });
  for (let amount = 1; amount <= 36; amount++) {
    await announce(admin, amount);
    await desk.settle();
  }
  await socket.emitWithAck('unsubscribe', { key: 'nothing' });
  expect(received).toHaveLength(32);

  received.find(({ acknowledge }) => acknowledge).acknowledge();
  expect(amountsOf((await once(socket, 'frame'))[0].upserts)).toEqual([32, 33, 34, 35, 36]);
});

test('a list sorts, counts and pages by key, through equal values', async () => {
  const { admin } = await newClient(desk);
  for (const amount of [5, 1, 5, 9, 5]) await announce(admin, amount);
  const pages = [await admin.send('GET', 'payment/deposits?sort=-amount&limit=2&total=true')];
  while (pages.at(-1).paging.next)
    pages.push(
      await admin.send('GET', `payment/deposits?sort=-amount&limit=2&after=${pages.at(-1).paging.next}`),
    );

  expect(pages.map((page) => amountsOf(page.data))).toEqual([[9, 5], [5, 5], [1]]);
  expect(new Set(pages.flatMap((page) => page.data.map((row) => row.id))).size).toBe(5);
  expect(pages[0].paging.total).toBe(5);
});

test('a client cannot sort by a staff field, and a search takes % literally', async () => {
  const { admin } = await newClient(desk);
  await announce(admin, 1);
  expect(await admin.send('GET', 'trade/conversions?sort=costRate')).toMatchObject({
    status: 400,
    errors: { sort: expect.anything() },
  });
  expect(await admin.get('payment/deposits?search=%25')).toEqual([]);
});

test('a bad subscription is refused with its cause', async () => {
  const { admin } = await newClient(desk);
  expect((await admin.follow('nonsense')).reply).toMatchObject({ ok: false, code: 'notFound' });
  expect((await admin.follow('deposits', { limit: 0 })).reply).toMatchObject({
    ok: false,
    detail: expect.stringContaining('limit'),
  });
});

test('staff get cost rates, clients get their own, and only a silent pair goes stale', async () => {
  const { admin } = await newClient(desk);
  async function follow(caller) {
    const socket = await caller.connect();
    const first = once(socket, 'rates');
    socket.emit('subscribe', { feed: 'rates', filter: { pairs: ['AUDUSD', 'EURUSD'] } });
    return { socket, prices: (await first)[0] };
  }
  const atMs = desk.clock.now().getTime();
  const dealer = await follow(await desk.as('dealer'));
  expect(dealer.prices[0]).toEqual(['AUDUSD', '0.65000', '0.65010', atMs, 0]);
  expect((await follow(admin)).prices[0]).toEqual(['AUDUSD', '0.64675', '0.65336', atMs, 0]);

  desk.clock.advance(10_000);
  desk.tick('EURUSD', '1.17000', '1.17010');
  expect((await once(dealer.socket, 'rates'))[0].map(([pair, , , , stale]) => [pair, stale])).toEqual([
    ['AUDUSD', 1],
    ['EURUSD', 0],
  ]);
  desk.resetRates();
});

test('pages of postings follow one another', async () => {
  await newClient(desk, { AUD: '5', USD: '6', EUR: '7' });
  const admin = await desk.as('admin');
  const first = await admin.send('GET', 'report/postings?limit=1');
  const second = await admin.get(`report/postings?limit=2&after=${first.paging.next}`);
  expect([...first.data, ...second]).toEqual(await admin.get('report/postings?limit=3'));
  expect(second).toHaveLength(2);
});
