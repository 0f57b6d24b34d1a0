// Only a PostgreSQL server runs these requests side by side. The embedded database takes them in turn.
import { beforeEach, expect, test } from 'vitest';
import { setLimits } from '#gateway/modules/money/limits/index';
import {
  addBeneficiary,
  balancesOf,
  convert,
  newClient,
  pay,
  paymentTo,
  quote,
  SELL_AUD,
} from '../support/business';
import { useDesk } from '../support/desk';

const desk = useDesk();
beforeEach(() => desk.resetRates());

const times = (count, request) => Promise.all(Array.from({ length: count }, (_, index) => request(index)));
const outcomesOf = (replies) => replies.map((reply) => reply.code ?? 'ok').sort();

test('of six payments of 1,000 made at once from 5,000, exactly five are funded', async () => {
  const { admin } = await newClient(desk, { AUD: '5000' });
  const payment = paymentTo(await addBeneficiary(admin), '1000');

  await times(6, () => admin.send('POST', 'payment/payments', payment));
  await desk.settle();

  const funded = (await admin.get('payment/payments')).filter(({ timeline }) =>
    timeline.some(({ step }) => step === 'funded'),
  );
  expect(funded).toHaveLength(5);
  expect(await balancesOf(admin)).toEqual({ AUD: ['0.00', '5000.00'] });
});

test('conversions and payments made at once cannot spend the same money', async () => {
  const { admin } = await newClient(desk, { AUD: '3000' });
  const payment = paymentTo(await addBeneficiary(admin), '1000');
  const quotes = await times(3, () => quote(admin, '1000'));

  const [deals] = await Promise.all([
    times(3, (index) =>
      admin.send('POST', 'trade/conversions', { quoteId: quotes[index].id, settlementType: 'eWallet' }),
    ),
    times(3, () => admin.send('POST', 'payment/payments', payment)),
  ]);

  const converted = deals.filter((reply) => reply.status === 200).length;
  expect((await balancesOf(admin)).AUD).toEqual(['0.00', `${3000 - converted * 1000}.00`]);
});

test('one key sent five times at once makes one payment, and every reply is the same', async () => {
  const { admin } = await newClient(desk, { AUD: '5000' });
  const payment = paymentTo(await addBeneficiary(admin), '1000');
  const send = (body) => admin.send('POST', 'payment/payments', body, { 'Idempotency-Key': 'the-one-key' });

  const replies = await times(5, () => send(payment));

  expect(replies[0].status).toBe(200);
  for (const reply of replies) expect(reply).toEqual(replies[0]);
  expect(await send({ ...payment, amount: '999' })).toMatchObject({ code: 'keyReused' });
  expect(await admin.get('payment/payments')).toHaveLength(1);
  expect(await balancesOf(admin)).toEqual({ AUD: ['4000.00', '1000.00'] });
});

test('a quote that is booked four times at once makes one conversion', async () => {
  const { admin } = await newClient(desk, { AUD: '5000' });
  const booking = { quoteId: (await quote(admin, '1000')).id, settlementType: 'eWallet' };

  const replies = await times(4, () => admin.send('POST', 'trade/conversions', booking));

  expect(outcomesOf(replies)).toEqual(['ok', ...Array(3).fill('quoteAlreadyBooked')]);
  expect(await balancesOf(admin)).toEqual({ AUD: ['4000.00', '0.00'], USD: ['646.75', '0.00'] });
});

async function authoriseAtOnce(amount, usernames) {
  const { admin } = await newClient(desk, { AUD: amount });
  const payment = await pay(admin, amount);
  await desk.settle();
  const staff = await Promise.all(usernames.map((username) => desk.as(username)));
  const replies = await Promise.all(
    staff.map((each) => each.send('PUT', `payment/payments/authorise/${payment.id}`, {})),
  );
  await desk.advance(5000);
  const atBank = await desk.query(
    `select 1 from sandbox_bank_payments where reference like '${payment.referenceNo}%'`,
  );
  return { outcomes: outcomesOf(replies), timesPaid: atBank.length, balances: await balancesOf(admin) };
}

test('when two authorise at once a payment that needs one, the second is refused and the bank pays once', async () => {
  expect(await authoriseAtOnce('1000', ['settlement', 'settlement2'])).toEqual({
    outcomes: ['ok', 'wrongStatus'],
    timesPaid: 1,
    balances: { AUD: ['0.00', '0.00'] },
  });
});

test('when two authorise at once a payment that needs both, neither signature is lost', async () => {
  expect(await authoriseAtOnce('300000', ['settlement', 'settlement2'])).toMatchObject({
    outcomes: ['ok', 'ok'],
    timesPaid: 1,
  });
});

test('one person authorising twice at once does not count as two', async () => {
  expect(await authoriseAtOnce('300000', ['settlement', 'settlement'])).toMatchObject({
    outcomes: ['alreadyAuthorised', 'ok'],
    timesPaid: 0,
  });
});

test.each(['fill', 'cancel'])(
  'of a fill and a cancel that arrive together one wins (%s sent first)',
  async (first) => {
    const { admin } = await newClient(desk, { AUD: '5000' });
    const [dealer, manager] = [await desk.as('dealer'), await desk.as('admin')];
    const { id } = await admin.post('trade/orders', { ...SELL_AUD, amount: '1000', rate: '0.65500' });
    await desk.settle();
    desk.tick('AUDUSD', '0.66000', '0.66010');
    await desk.settle();

    const requests = [
      () => dealer.send('PUT', `trade/orders/handle/${id}`, { action: 'fill' }),
      () => manager.send('PUT', `trade/orders/cancel/${id}`, {}),
    ];
    const replies = await Promise.all(
      (first === 'fill' ? requests : requests.toReversed()).map((send) => send()),
    );

    expect(outcomesOf(replies)).toEqual(['ok', 'wrongStatus']);
    const { status } = await admin.get(`trade/orders/${id}`);
    expect(status).toBe(replies.find((reply) => reply.status === 200).data.status);
    expect(await admin.get('trade/conversions')).toHaveLength(status === 'filled' ? 1 : 0);
  },
);

test('deals booked at once cannot share the hedging limit', async () => {
  const { id: companyId, admin } = await newClient(desk);
  await desk.run((context) =>
    setLimits(context, { companyId, holderId: companyId, setBy: 'staff' }, { hedging: 1_000_000n }),
  );
  const quotes = await times(4, () => quote(admin, '6000'));

  const replies = await times(4, (index) =>
    admin.send('POST', 'trade/conversions', { quoteId: quotes[index].id, settlementType: 'wireTransfer' }),
  );

  expect(outcomesOf(replies)).toEqual([...Array(3).fill('hedgingLimitExceeded'), 'ok']);
});

test("deals booked at once cannot share a user's daily total", async () => {
  const { id: companyId, member } = await newClient(desk, { AUD: '50000' });
  await desk.run((context) =>
    setLimits(context, { companyId, holderId: member.id, setBy: 'company' }, { dailyTotal: 1_000_000n }),
  );

  const deals = await times(3, () => convert(member, '6000'));

  expect(deals.map((deal) => deal.status).sort()).toEqual([
    'completed',
    'pendingApproval',
    'pendingApproval',
  ]);
});
