import { beforeEach, expect, test } from 'vitest';
import { newClient } from '../support/business';
import { useDesk } from '../support/desk';
import { executed } from '../support/options';

const desk = useDesk();
const [MINUTE_MS, HOUR_MS] = [60_000, 3_600_000];
/** Each test has a Tuesday of its own. */
let expiryMs = Date.parse('2026-06-16');

beforeEach(async () => {
  desk.resetRates();
  await desk.query('delete from candles');
});

/** A right to buy USD 50,000 at 0.63, which is in the money below that. */
async function expiring(terms = {}, quote = {}) {
  expiryMs += 7 * 24 * HOUR_MS;
  const firstExpiry = new Date(expiryMs).toISOString().slice(0, 10);
  const client = await newClient(desk, { AUD: '30000' });
  const [{ id, cutTime }] = await executed(
    desk,
    client,
    { product: 'vanilla', firstExpiry, ...terms },
    quote,
  );
  const cutMs = Date.parse(cutTime);
  return {
    stored: (offsetMs, mid, pair = 'AUDUSD') =>
      desk.query(
        `insert into candles values ('${pair}', '1m', ${cutMs + offsetMs}, ${mid}, ${mid}, ${mid}, ${mid})`,
      ),
    /** The gateway sees nothing until this long after the cut. */
    async resumeAt(offsetMs, mid) {
      desk.clock.advance(cutMs + offsetMs - desk.clock.now().getTime());
      desk.tick('AUDUSD', mid);
      await desk.advance(0);
      return (await desk.as('treasury')).get(`trade/options/${id}`);
    },
    send: async (username, verb, body = {}) =>
      (await desk.as(username)).send('PUT', `trade/options/${id}/${verb}`, body),
  };
}

test('a stored mid at the cut decides, however the market has moved since', async () => {
  const { stored, resumeAt } = await expiring();
  await stored(0, 0.6295);
  expect(await resumeAt(5 * HOUR_MS, '0.65000')).toMatchObject({
    status: 'exercised',
    fixing: { rate: '0.6295' },
  });
});

test("a cross is fixed from its legs' stored mids", async () => {
  // EURAUD is 1.16 / 0.65 = 1.7846 when it is dealt, and 1.2 / 0.64 = 1.875 at the cut.
  const { stored, resumeAt } = await expiring({ buyCurrencyCode: 'EUR', strike: '1.85' });
  await stored(0, 0.64);
  await stored(0, 1.2, 'EURUSD');
  expect(await resumeAt(HOUR_MS, '0.65000')).toMatchObject({
    status: 'exercised',
    fixing: { rate: '1.875' },
  });
});

test.each([
  ['exercised', 0.61, '0.61200'],
  ['lapsed', 0.65, '0.64800'],
])(
  'it is %s by itself when the mids either side agree and are clear of the strike',
  async (status, before, after) => {
    const { stored, resumeAt } = await expiring();
    await stored(-10 * MINUTE_MS, before);
    expect((await resumeAt(HOUR_MS, after)).status).toBe(status);
  },
);

test.each([
  ['are on opposite sides of the strike', 10 * MINUTE_MS, 0.62, '0.64000'],
  ['agree, but one is within 0.5% of it', 10 * MINUTE_MS, 0.632, '0.64000'],
  // At about 9% a year, four deviations are 1.9% for two days each way. These are 1.1% away.
  ['agree, but are days from the cut', 48 * HOUR_MS, 0.637, '0.63700'],
])('treasury is asked when the mids %s', async (_, gapMs, before, after) => {
  const { stored, resumeAt } = await expiring();
  await stored(-gapMs, before);
  expect(await resumeAt(gapMs, after)).toMatchObject({
    status: 'live',
    fixing: null,
    needsTreasury: true,
    allowedActions: ['fix'],
  });
});

test('a barrier that was passed only after the cut does not knock it out', async () => {
  const terms = { product: 'knockOutForward', barrier: '0.60', barrierType: 'down' };
  const { stored, resumeAt, send } = await expiring({ ...terms, strike: null }, { solveFor: 'strike' });
  await stored(-MINUTE_MS, 0.62);
  expect(await resumeAt(HOUR_MS, '0.59500')).toMatchObject({
    status: 'live',
    touch: null,
    needsTreasury: true,
  });
  await send('treasury', 'fixing', { rate: '0.62' });
  expect((await send('admin', 'fixing', { rate: '0.62' })).data.status).toBe('exercised');
});

test('two people enter the same mid, and until then nobody settles it on the late one', async () => {
  const { stored, resumeAt, send } = await expiring();
  await stored(-MINUTE_MS, 0.62);
  expect((await resumeAt(HOUR_MS, '0.64000')).missedCut).toMatchObject({
    before: { rate: '0.62' },
    after: { rate: '0.64' },
  });
  expect([
    (await send('treasury', 'lapse')).code,
    (await send('treasury', 'exercise')).code,
    (await send('treasury', 'fixing', { rate: '6.25' })).code,
    (await send('treasury', 'fixing', { rate: '0.635' })).data.status,
    (await send('treasury', 'fixing', { rate: '0.635' })).code,
    (await send('admin', 'fixing', { rate: '0.625' })).data.status,
  ]).toEqual(['fixingNeeded', 'fixingNeeded', 'fixingOffMarket', 'live', 'proposedByYou', 'live']);
  expect((await send('treasury', 'fixing', { rate: '0.62500' })).data).toMatchObject({
    status: 'exercised',
    fixing: { rate: '0.625' },
    needsTreasury: false,
  });
});
