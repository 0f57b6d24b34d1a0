import { beforeEach, expect, test } from 'vitest';
import { bankCredit, convert, IN_THE_US, newClient, pay, quote, SELL_AUD } from '../support/business';
import { useDesk } from '../support/desk';
import { amend, childrenOf, forward, preview, previewPath, read, sum, walletOf } from './forwards';

const desk = useDesk();
beforeEach(() => desk.resetRates());

const book = (caller, { id }, changes = {}) =>
  caller.send('POST', 'trade/conversions', { quoteId: id, settlementType: 'wireTransfer', ...changes });
const wire = (client, amount) => convert(client, amount, { settlementType: 'wireTransfer' });

test('a forward takes initial margin, which cannot be spent, and is refused without it', async () => {
  const { admin } = await newClient(desk, { AUD: '5000' });
  const tooBig = await quote(admin, '100001', { settlementDate: '2026-09-18' });
  expect(await book(admin, tooBig)).toMatchObject({ status: 422, code: 'initialMarginShort' });
  expect(await admin.get('trade/conversions')).toEqual([]);

  expect(await forward(admin)).toMatchObject({
    type: 'forward',
    status: 'processing',
    funded: false,
    initialMargin: '5000.00',
  });
  expect(await walletOf(admin)).toMatchObject({ available: '0.00', reserved: '0.00', margin: '5000.00' });
  await expect(pay(admin, '1')).rejects.toThrow('insufficientBalance');
});

test("an exporter's margin is in the home currency, since it has none of what it sells yet", async () => {
  const { admin } = await newClient(desk, { AUD: '5000' });
  const deal = await forward(admin, '100000', {
    sellCurrencyCode: 'USD',
    buyCurrencyCode: 'AUD',
    fixedSide: 'buy',
  });
  expect(deal).toMatchObject({ initialMargin: '5000.00', marginCurrencyCode: 'AUD' });
});

test('a forward past the tenor limit is refused, as the limit check foretells', async () => {
  const { admin } = await newClient(desk, { AUD: '5000' });
  const check = (path, query) => admin.get(`trade/conversions/${path}?currencyCode=AUD&${query}`);
  expect(await check('checklimit', 'amount=1000&settlementDate=2028-03-15')).toMatchObject({
    allowed: false,
    code: 'tenorExceeded',
  });
  expect(await book(admin, await quote(admin, '1000', { settlementDate: '2028-03-15' }))).toMatchObject({
    code: 'tenorExceeded',
  });
  expect(await check('checklimit', 'amount=1000&settlementDate=2026-09-18')).toMatchObject({
    allowed: true,
    initialMarginPercent: '5',
  });
  expect(await check('checkconversionlimit', 'amount=1000001')).toMatchObject({
    allowed: false,
    code: 'companyLimitExceeded',
  });
});

test("staff book for a client, above its limit only on a dealer's confirmation, and the client sees no staff detail", async () => {
  const client = await newClient(desk);
  const dealer = await desk.as('dealer');
  const offer = await dealer.post('rate/quotes', { ...SELL_AUD, amount: '1200000', companyId: client.id });
  expect(await book(dealer, offer)).toMatchObject({ status: 422, code: 'clientAuthorisationNeeded' });
  expect(await book(client.admin, offer, { clientAuthorised: true })).toMatchObject({
    code: 'companyLimitExceeded',
  });

  const { data } = await book(dealer, offer, { clientAuthorised: true, commentInternal: 'By phone' });
  expect(data).toMatchObject({
    companyId: client.id,
    status: 'processing',
    commentInternal: 'By phone',
    userName: 'Dana Whitlock',
  });
  expect(JSON.stringify(await read(client.admin, data))).not.toMatch(/By phone|Dana/);
  expect(await client.admin.get('user/notifications')).toMatchObject([{ linkId: data.id }]);
});

test('a priority jumps the queue for money', async () => {
  const client = await newClient(desk);
  const [first, second] = [await wire(client.admin, '1000'), await wire(client.admin, '1000')];
  await client.admin.post('trade/conversions/priority', { ids: [second.id] });
  await bankCredit(desk, client.referenceNo, '1000');
  expect([(await read(client.admin, first)).status, (await read(client.admin, second)).status]).toEqual([
    'processing',
    'completed',
  ]);
});

test('cancelling the head of the queue lets the money reach the next, and later money lands in the wallet', async () => {
  const client = await newClient(desk);
  const [large, small] = [await wire(client.admin, '9000'), await wire(client.admin, '1000')];
  await bankCredit(desk, client.referenceNo, '2000');
  expect((await read(client.admin, small)).status).toBe('processing');

  const { amendmentCost } = await amend(client.admin, large, 'cancel');
  await bankCredit(desk, client.referenceNo, '9000');
  expect((await read(client.admin, small)).status).toBe('completed');
  expect(sum((await walletOf(client.admin)).available, amendmentCost)).toBe('10000.00');
});

test('batch complete settles what the wallet can fund, and nothing else', async () => {
  const { admin } = await newClient(desk, { AUD: '1600' });
  const deals = [
    await wire(admin, '1000'),
    await wire(admin, '1000'),
    await forward(admin, '1000'),
    await convert(admin, '10'),
  ];
  const results = await (
    await desk.as('dealer')
  ).put('trade/conversions/complete/batch', { ids: deals.map((deal) => deal.id) });
  expect(results.map((result) => result.outcome)).toEqual(['completed', 'unfunded', 'notDue', 'notOpen']);
});

test('switching a wired conversion to the wallet pays for it at once', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const deal = await wire(admin, '1000');
  await admin.put('trade/conversions/batch', { ids: [deal.id], settlementType: 'eWallet' });
  expect(await read(admin, deal)).toMatchObject({ status: 'completed', settlementType: 'eWallet' });
});

test('a bound conversion cannot be changed until it is unbound, and its payment then waits for the wallet', async () => {
  const client = await newClient(desk, { AUD: '500' });
  const { admin, member } = client;
  const deal = await wire(admin, '40000');
  const payment = await pay(admin, '1000', { payee: IN_THE_US, conversionId: deal.id });
  const unapproved = await pay(member, '9000', { payee: IN_THE_US, conversionId: deal.id });
  expect(await admin.get('trade/conversions/canbeused?currencyCode=USD')).toMatchObject([
    { id: deal.id, remainingAmount: '15850.00' },
  ]);
  expect(await admin.send('GET', previewPath(deal, 'cancel'))).toMatchObject({
    status: 409,
    code: 'conversionBound',
  });

  expect(await admin.put(`trade/conversions/unbind/${deal.id}`)).toMatchObject({ boundAmount: '0.00' });
  await amend(admin, deal, 'cancel');
  await bankCredit(desk, client.referenceNo, '10020', 'USD');
  expect(await admin.get(`payment/payments/${payment.id}`)).toMatchObject({
    status: 'systemProcessing',
    conversionId: null,
  });
  expect(await admin.put(`payment/payments/approval/${unapproved.id}`)).toMatchObject({
    status: 'systemProcessing',
  });
});

test('a window forward is drawn in parts at no cost, releasing its margin pro rata, and the rest settles at its end', async () => {
  const client = await newClient(desk, { AUD: '105000' });
  const deal = await forward(client.admin, '100000', {
    startDate: '2026-07-01',
    settlementDate: '2026-07-31',
  });
  expect(deal.type).toBe('windowForward');
  await bankCredit(desk, client.referenceNo, '1');
  expect(await walletOf(client.admin)).toMatchObject({ available: '100001.00', reserved: '0.00' });

  await desk.advanceTo('2026-07-07T01:00:00Z');
  let admin = await desk.as(client.admin.username);
  const drawdown = { amount: '40000', settlementDate: '2026-07-07' };
  expect(await preview(admin, deal, drawdown)).toMatchObject({ total: '0.00', waitsFor: [] });
  const [drawn, rest] = await childrenOf(admin, await amend(admin, deal, drawdown));
  expect(drawn).toMatchObject({ status: 'completed', exchangeRate: deal.exchangeRate });
  expect(rest).toMatchObject({
    type: 'windowForward',
    sellAmount: '60000.00',
    initialMargin: '3000.00',
    funded: false,
  });
  expect(await walletOf(admin)).toMatchObject({ available: '62001.00', margin: '3000.00' });

  await desk.advanceTo('2026-07-28T01:00:00Z');
  expect(await read(await desk.as(client.admin.username), rest)).toMatchObject({
    status: 'processing',
    funded: true,
  });
  await desk.advanceTo('2026-07-31T01:00:00Z');
  admin = await desk.as(client.admin.username);
  expect(await walletOf(admin)).toMatchObject({ available: '5001.00', reserved: '0.00', margin: '0.00' });
  expect(await walletOf(admin, 'USD')).toMatchObject({ available: deal.buyAmount });
  expect(await admin.get(`trade/conversions?familyId=${deal.id}`)).toHaveLength(3);
  expect((await admin.get(`trade/conversions/${rest.id}/confirmation`)).subarray(0, 5).toString()).toBe(
    '%PDF-',
  );
});

test('an unfunded forward goes overdue, and late money still settles it', async () => {
  const client = await newClient(desk, { AUD: '500' });
  const deal = await forward(client.admin, '10000', { settlementDate: '2026-08-20' });
  await desk.advanceTo('2026-08-20T06:00:00Z');
  const admin = await desk.as(client.admin.username);
  expect((await read(admin, deal)).status).toBe('overdue');
  await bankCredit(desk, client.referenceNo, '10000');
  expect((await read(admin, deal)).status).toBe('completed');
  expect(await walletOf(admin)).toMatchObject({ available: '500.00', margin: '0.00' });
});
