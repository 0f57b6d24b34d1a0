import { beforeEach, expect, test } from 'vitest';
import { balancesOf, convert, newClient, quote, SELL_AUD } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const book = (client, { id }) =>
  client.send('POST', 'trade/conversions', { quoteId: id, settlementType: 'eWallet' });
const refusalOf = async (client, changes) =>
  (await client.send('POST', 'rate/quotes', { ...SELL_AUD, amount: '100', ...changes })).code;

beforeEach(() => desk.resetRates());

test('a quote paid from the wallet settles at once, at the quoted rate although the market has moved', async () => {
  const { admin } = await newClient(desk, { AUD: '2000' });
  const quoted = await quote(admin, '1000', { fixedSide: 'buy' });
  expect(quoted).toMatchObject({
    currencyPair: 'AUDUSD',
    exchangeRate: '0.64675',
    sellAmount: '1546.20',
    buyAmount: '1000.00',
  });

  desk.tick('AUDUSD', '0.64400', '0.64410');
  const { data } = await book(admin, quoted);
  expect(data).toMatchObject({ status: 'completed', exchangeRate: '0.64675' });
  expect(await balancesOf(admin)).toEqual({ AUD: ['453.80', '0.00'], USD: ['1000.00', '0.00'] });
  expect(await (await desk.as('dealer')).get(`trade/conversions/${data.id}`)).toMatchObject({
    costRate: '0.65000',
    spread: '7.74',
    profitCurrency: 'AUD',
  });
});

test('a quote is firm for thirty seconds, for one company, once', async () => {
  const [{ admin }, other] = [await newClient(desk, { AUD: '1000' }), await newClient(desk, { AUD: '1000' })];
  const [first, second] = [await quote(admin, '100'), await quote(admin, '100')];
  expect((await book(other.admin, first)).status).toBe(404);
  await desk.advance(29_999);
  expect((await book(admin, first)).status).toBe(200);
  expect((await book(admin, first)).code).toBe('quoteAlreadyBooked');
  await desk.advance(1);
  expect((await book(admin, second)).code).toBe('quoteExpired');
  expect((await balancesOf(admin)).AUD).toEqual(['900.00', '0.00']);
});

test('a quote is refused once the market has moved against the house by more than the margin and half a percent', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const quoted = await quote(admin, '100');
  desk.tick('AUDUSD', '0.64349', '0.64359');
  expect((await book(admin, quoted)).code).toBe('marketMoved');
  desk.tick('AUDUSD', '0.64350', '0.64360');
  expect((await book(admin, quoted)).status).toBe(200);
});

test('for a buyer of the base currency, it is a rise that moves the market against the house', async () => {
  const { admin } = await newClient(desk, { USD: '1000' });
  const quoted = await quote(admin, '100', { sellCurrencyCode: 'USD', buyCurrencyCode: 'AUD' });
  desk.tick('AUDUSD', '0.65651', '0.65661');
  expect((await book(admin, quoted)).code).toBe('marketMoved');
  desk.tick('AUDUSD', '0.65650', '0.65660');
  expect((await book(admin, quoted)).status).toBe(200);
});

test('a pair that has stopped ticking is neither quoted nor booked, nor are its crosses, while others deal', async () => {
  const { admin } = await newClient(desk, { AUD: '1000', EUR: '1000' });
  const quoted = await quote(admin, '100');
  desk.clock.advance(10_000);
  desk.tick('EURUSD', '1.16000', '1.16010');
  expect([
    await refusalOf(admin, {}),
    await refusalOf(admin, { buyCurrencyCode: 'EUR' }),
    (await book(admin, quoted)).code,
  ]).toEqual(Array(3).fill('rateUnavailable'));
  expect((await convert(admin, '100', { sellCurrencyCode: 'EUR' })).status).toBe('completed');
});

test('amounts and pairs that cannot be dealt each get their own refusal', async () => {
  const { admin } = await newClient(desk);
  expect(await refusalOf(admin, { amount: '0.01' })).toBe('amountTooSmall');
  expect(await refusalOf(admin, { amount: '999999999999', buyCurrencyCode: 'JPY' })).toBe('amountTooLarge');
  expect(await refusalOf(admin, { buyCurrencyCode: 'KWD' })).toBe('unsupportedPair');
  expect(await refusalOf(admin, { buyCurrencyCode: 'AUD' })).toBe('invalidInput');
  expect(await refusalOf(admin, { settlementDate: '2026-06-15' })).toBe('dateInPast');
  expect(await refusalOf(admin, { settlementDate: '2026-06-19' })).toBe('dateClosed');
});

test('a wallet that is short books nothing, and the quote can still be used', async () => {
  const { admin } = await newClient(desk, { AUD: '99.99' });
  const quoted = await quote(admin, '100');
  expect(await book(admin, quoted)).toMatchObject({ status: 422, code: 'insufficientBalance' });
  expect(await admin.get('trade/conversions')).toEqual([]);
  expect(
    (await admin.post('trade/conversions', { quoteId: quoted.id, settlementType: 'wireTransfer' })).status,
  ).toBe('processing');
});

test('value dates follow the calendars, and warn where one is only an estimate', async () => {
  const dealer = await desk.as('dealer');
  expect(await dealer.get('rate/valuedate?pair=AUDUSD&tradeDate=2026-12-23&tenor=SPOT')).toMatchObject({
    valueDate: '2026-12-29',
    unconfirmedCalendars: [],
  });
  expect(await dealer.get('rate/valuedate?pair=USDSGD&tradeDate=2027-06-01&tenor=1Y')).toMatchObject({
    valueDate: '2028-06-05',
    unconfirmedCalendars: ['SGD'],
  });
});

test('a quote for today cannot be booked once the trade date has rolled', async () => {
  const client = await newClient(desk, { AUD: '1000' });
  await desk.advanceTo('2026-06-16T16:59:50-04:00');
  const admin = await desk.as(client.admin.username);
  const quoted = await quote(admin, '100', { settlementDate: '2026-06-16' });
  await desk.advance(10_000);
  expect((await book(admin, quoted)).code).toBe('dateInPast');
});
