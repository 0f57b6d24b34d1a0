import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ecbRates, readEcbFile } from '#gateway/adapters/rates/ecb';
import { pushersOf } from '#gateway/modules/market/rate-sources/index';
import { quote, SELL_AUD } from '../../support/business';
import { useDesk } from '../../support/desk';
import { useManualTimeouts } from '../../support/outages';

const HOUR_MS = 3_600_000;
const TOKENS = { first: 'a'.repeat(32), second: 'b'.repeat(32) };

const dailyXml = (day, usd) => `<?xml version="1.0" encoding="UTF-8"?>
  <gesmes:Envelope xmlns:gesmes="urn:gesmes"><Cube><Cube time='${day}'>
    <Cube currency='USD' rate='${usd}'/><Cube currency='AUD' rate='1.6'/><Cube currency='PLN' rate='4'/>
  </Cube></Cube></gesmes:Envelope>`;
const HISTORY = 'Date,USD,CYP,AUD,\r\n2026-06-12,1.12,N/A,1.6,\r\n2026-06-11,1.04,N/A,1.6,\r\n';

let answerDaily = (response) => response.end(dailyXml('2026-06-15', '1.2'));
const bank = createServer((request, response) =>
  request.url === '/daily.xml'
    ? answerDaily(response)
    : response.end(zipSync({ 'eurofxref-hist.csv': Buffer.from(HISTORY) })),
);
const referenceRates = [];
beforeAll(async () => {
  await once(bank.listen(0, '127.0.0.1'), 'listening');
  const site = `http://127.0.0.1:${bank.address().port}`;
  referenceRates.push(...ecbRates({ daily: `${site}/daily.xml`, history: `${site}/hist.zip` }));
});
afterAll(() => void bank.close());

const options = {
  adapters: {
    rates: undefined,
    referenceRates,
    ratePushers: pushersOf(`first:${TOKENS.first},second:${TOKENS.second}`),
  },
};
const desk = useDesk(options);
const timeOut = useManualTimeouts();
const priceOf = (pair) => desk.run(({ market }) => market.priceOf(pair));
const connection = async (name) =>
  (await (await desk.as('admin')).get('tenant/connections')).find((each) => each.name === name);

describe('pushed ticks', () => {
  const post = (token, ticks) =>
    Object.assign(desk.anonymous(), { token }).send('POST', 'rate/ticks', { ticks });
  const tick = (bid, ask, ageMs = 0, pair = 'GBPUSD') => ({
    pair,
    bid,
    ask,
    time: new Date(desk.clock.now() - ageMs).toISOString(),
  });
  async function push(source, bid, ask, afterMs = 100) {
    desk.clock.advance(afterMs);
    await post(TOKENS[source], [tick(bid, ask)]);
    const price = await priceOf('GBPUSD');
    return [price.bid, price.ask, price.stale];
  }

  test("need a source's token, which no user's sign-in replaces", async () => {
    for (const token of [undefined, 'c'.repeat(32), (await desk.as('admin')).token])
      expect(await post(token, [tick('1.3', '1.4')])).toMatchObject({
        status: 401,
        code: 'unknownRateSource',
      });
    expect(await priceOf('GBPUSD')).toBeUndefined();
  });

  test('that are crossed, late, early or repeated are named and ignored', async () => {
    const good = tick('150.0004', '150.0091', 500, 'USDJPY');
    const { data } = await post(TOKENS.first, [
      good,
      good,
      tick('1.4', '1.3'),
      tick('1.3', '1.4', 10_000),
      tick('1.3', '1.4', -5000),
    ]);
    expect(data.accepted).toBe(1);
    expect(data.ignored.map((each) => each.reason)).toEqual(['notNewer', 'crossed', 'tooOld', 'inTheFuture']);
    expect(await priceOf('USDJPY')).toMatchObject({ bid: '150.000', ask: '150.010', stale: false });
  });

  test('from two sources give the best bid and ask, and the first is believed when they cross', async () => {
    expect(await push('first', '1.3400', '1.3404')).toEqual(['1.34000', '1.34040', false]);
    expect(await push('second', '1.3401', '1.3405')).toEqual(['1.34010', '1.34040', false]);
    expect(await push('second', '1.3410', '1.3412')).toEqual(['1.34000', '1.34040', false]);
  });

  test('fail over to the source that still ticks, and back', async () => {
    expect(await push('second', '1.3390', '1.3420', 3000)).toEqual(['1.33900', '1.34200', false]);
    expect(await push('first', '1.3400', '1.3404')).toEqual(['1.34000', '1.34040', false]);
  });

  test("one source's spike is left out, and a jump that is all there is must be confirmed", async () => {
    expect(await push('first', '1.5000', '1.5004')).toEqual(['1.33900', '1.34200', false]);
    expect(await push('second', '1.2000', '1.2004')).toEqual(['1.33900', '1.34200', true]);
    expect(await push('second', '1.2000', '1.2004')).toEqual(['1.20000', '1.20040', false]);
  });

  test('from a clock that was ahead go stale when it is put back, and keep out no later tick', async () => {
    await push('first', '1.2010', '1.2012', 2 * 86_400_000);
    await push('second', '1.2010', '1.2012');
    desk.clock.advance(-2 * 86_400_000);
    expect(await priceOf('GBPUSD')).toMatchObject({ stale: true });
    expect(await push('first', '1.2000', '1.2004')).toEqual(['1.20000', '1.20040', false]);
  });

  test('a source that falls silent shows as failing', async () => {
    await desk.advance(0);
    expect(await connection('first')).toMatchObject({ state: 'working' });
    await desk.advance(60_000);
    expect(await connection('first')).toMatchObject({ state: 'failing' });
  });
});

describe('ECB reference rates', () => {
  async function usdOn(date = '') {
    const found = await (await desk.as('dealer')).get(`rate/reference${date && `?date=${date}`}`);
    return [found.date, found.rates.find((each) => each.currencyPair === 'AUDUSD')?.rate];
  }

  test("are crossed to the base currency, and a Sunday has Friday's", async () => {
    await desk.advance(0);
    expect(await usdOn()).toEqual(['2026-06-15', '0.75000']);
    expect(await usdOn('2026-06-14')).toEqual(['2026-06-12', '0.70000']);
    expect(await usdOn('2026-06-01')).toEqual([null, undefined]);
  });

  test('value a pair with no live price, also after a restart, and are never dealt on', async () => {
    await desk.stop();
    await desk.open(options);
    expect(await priceOf('AUDPLN')).toMatchObject({ bid: '2.50000', stale: true });
    const client = await desk.as('client.admin');
    await expect(quote(client, '100')).rejects.toThrow('unsupportedPair');
    await expect(client.post('trade/orders', { ...SELL_AUD, amount: '5000', rate: '0.8' })).rejects.toThrow(
      'unsupportedPair',
    );
  });

  test.each([
    ['answered 503', (response) => response.writeHead(503).end()],
    ['answered 429', (response) => response.writeHead(429).end()],
    ['no answer in time', () => timeOut()],
    ['socket hang up', (response) => response.destroy()],
    ['not well-formed', (response) => response.end(dailyXml('2026-06-15', '9').slice(0, -30))],
    ['no readable rate for USD', (response) => response.end(dailyXml('2026-06-15', '1,3'))],
    ['holds no reference rates', (response) => response.end('<html><body>Maintenance</body></html>')],
  ])('stay as they were when the download fails: %s', async (cause, answer) => {
    answerDaily = answer;
    await desk.advance(HOUR_MS);
    expect(await usdOn()).toEqual(['2026-06-15', '0.75000']);
    const { state, errors } = await connection('ECB daily rates');
    expect([state, errors[0].message]).toEqual(['failing', expect.stringContaining(cause)]);
  });

  test('are fetched again five minutes after a failure, and lapse after a week', async () => {
    answerDaily = (response) => response.end(dailyXml('2026-06-16', '1.28'));
    await desk.advance(300_000);
    expect(await usdOn()).toEqual(['2026-06-16', '0.80000']);
    await desk.advance(8 * 24 * HOUR_MS);
    expect(await priceOf('AUDPLN')).toBeUndefined();
  });

  test.skipIf(!process.env.REFERENCE_DATA)("the bank's own daily file agrees with its history", () => {
    const read = (name) => readEcbFile(fs.readFileSync(`${process.env.REFERENCE_DATA}/market/${name}`));
    const [history, [daily]] = [read('eurofxref-hist.csv'), read('eurofxref-daily-2025-11-18.xml')];
    const numbers = ({ perEuro }) =>
      Object.fromEntries(Object.entries(perEuro).map(([code, rate]) => [code, Number(rate)]));
    expect(history).toHaveLength(509);
    expect(Object.keys(daily.perEuro).length).toBeGreaterThan(25);
    expect(numbers(daily)).toEqual(numbers(history.find((each) => each.day === '2025-11-18')));
  });
});
