import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { amend, FAR, forward, preview, previewPath } from '../../scenarios/forwards';
import {
  balancesOf,
  bankCredit,
  book,
  convert,
  newClient,
  newIndividual,
  quote,
} from '../../support/business';
import { sendingMoney, sendMoney, unfundedSpot } from '../../support/debts';
import { useDesk } from '../../support/desk';
import { orderOf } from '../../support/orders';

const desk = useDesk();
beforeEach(() => desk.resetRates());

const CAPPED = 'unfundedCapReached';

test('three bookings of any kind fill the cap, whoever makes them, and paying for one makes room', async () => {
  const { person, id: companyId, referenceNo } = await newIndividual(desk, { AUD: '100' });
  const dealer = await desk.as('dealer');
  expect((await sendMoney(person, 1000)).status).toBe(200);
  await book(person, '500', 'payId');
  await forward(person, '1000');

  expect(await sendMoney(person, 1000)).toMatchObject({
    status: 422,
    code: CAPPED,
    detail: expect.stringMatching(/limited to 3, and to 50,000.00 AUD/),
  });
  const others = [
    await book(person, '10'),
    await book(person, '10', 'eWallet', { settlementDate: FAR }),
    await book(dealer, '10', 'wireTransfer', { companyId }),
    await dealer.send('POST', 'trade/orders', orderOf({ companyId })),
  ];
  expect(others.map(({ code }) => code)).toEqual(Array(4).fill(CAPPED));

  // USD 1,000 at 0.64675 costs 1,546.20, and is first in the queue.
  await bankCredit(desk, referenceNo, '1496.20');
  expect((await book(person, '10')).status).toBe(200);
});

test('they may come to AUD 50,000 and no more, and a split does not use a second place', async () => {
  const { person } = await newIndividual(desk);
  expect((await book(person, '50000.01')).code).toBe(CAPPED);
  await amend(person, (await book(person, '30000')).data, { amount: '100' });
  await book(person, '19000');
  expect((await book(person, '1000.01')).code).toBe(CAPPED);
  expect((await book(person, '1000')).status).toBe(200);
});

test('bookings that are sent together cannot share the cap', async () => {
  const { person } = await newIndividual(desk);
  const calls = [];
  for (let count = 0; count < 6; count++) calls.push(await sendingMoney(person, 100));
  const replies = await Promise.all(calls.map((call) => person.send(...call)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 422, 422, 422]);
});

test('beyond the cap the wallet pays at once, for that booking and not for those in the queue', async () => {
  const { person } = await newIndividual(desk, { AUD: '2000' });
  for (let count = 0; count < 3; count++) await unfundedSpot(person, '100');

  expect((await sendMoney(person, 1000)).data).toMatchObject({ status: 'systemProcessing', confirmBy: null });
  // 2,000.00 less 1,546.20 leaves 453.80, which pays for two of the three at 154.62.
  await desk.settle();
  expect(await balancesOf(person)).toEqual({ AUD: ['144.56', '0.00'], USD: ['200.00', '1000.00'] });
});

test('the quote, the checks and the preview say what booking would', async () => {
  const { person } = await newIndividual(desk, { AUD: '200' });
  expect((await quote(person, '100')).moneyFirst).toBe(null);
  for (let count = 0; count < 3; count++) await unfundedSpot(person, '1000');

  const check = async (call, query) =>
    (await person.get(`trade/conversions/${call}?currencyCode=AUD&${query}`)).code;
  expect([
    (await quote(person, '100')).moneyFirst.code,
    await check('checklimit', 'amount=100'),
    await check('checklimit', 'amount=100&settlementType=eWallet'),
    await check('checkconversionlimit', 'amount=100&settlementType=wireTransfer'),
    await check('checkconversionlimit', 'amount=200'),
    await check('checkconversionlimit', 'amount=200.01'),
  ]).toEqual([CAPPED, CAPPED, null, CAPPED, null, CAPPED]);

  for (const [dollars, code] of [
    [1000, CAPPED],
    [100, undefined],
  ]) {
    const call = await sendingMoney(person, dollars);
    const { quoteId, amount } = call[2];
    const shown = await person.send(
      'GET',
      `payment/payments/preview?currencyCode=USD&amount=${amount}&quoteId=${quoteId}`,
    );
    expect([shown.code, (await person.send(...call)).code]).toEqual([code, code]);
  }
});

test('a paid deal cannot be turned into a fourth unpaid one by rolling it', async () => {
  const { person } = await newIndividual(desk, { AUD: '1200' });
  const paid = await convert(person, '1000', { settlementDate: '2026-06-18' });
  for (let count = 0; count < 3; count++) await unfundedSpot(person, '1000');
  expect((await person.send('GET', previewPath(paid, { settlementDate: '2026-07-10' }))).code).toBe(CAPPED);
  expect((await preview(person, paid, { settlementDate: '2026-06-17' })).kind).toBe('dateChange');
});

test("the cap is the tenant's setting, which an older form leaves alone, and binds no business", async () => {
  const [staff, path] = [await desk.as('admin'), 'application/globalsettings/conversions'];
  const { maxUnfundedBookings, maxUnfundedAud, ...older } = await staff.get(path);
  expect([maxUnfundedBookings, maxUnfundedAud]).toEqual([3, '50000']);
  onTestFinished(() => staff.put(path, { ...older, maxUnfundedBookings }));
  await staff.put(path, { ...older, maxUnfundedBookings: 0 });
  expect((await staff.put(path, older)).maxUnfundedBookings).toBe(0);

  expect((await book((await newIndividual(desk)).person, '10')).code).toBe(CAPPED);
  expect((await book((await newClient(desk)).admin, '60000')).status).toBe(200);
});
