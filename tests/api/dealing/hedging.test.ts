import { randomUUID } from 'node:crypto';
import { beforeEach, describe, expect, test } from 'vitest';
import { insertTrade } from '#gateway/modules/dealing/hedging/index';
import { amend, FAR, forward } from '../../scenarios/forwards';
import { convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';

const HOUR_MS = 3_600_000;
const RULES = 'application/globalsettings/backtoback';

/** Each group has a desk of its own, so that it starts with no position. */
function useDealingDesk() {
  const desk = useDesk();
  const dealer = () => desk.as('dealer');
  const steer = async (mode) => (await dealer()).post('demo/provider/mode', { mode });
  beforeEach(async () => {
    desk.resetRates();
    await steer('fill');
  });
  return {
    desk,
    dealer,
    steer,
    async book(amount, client?) {
      const { admin } = client ?? (await newClient(desk));
      await convert(admin, amount, { settlementType: 'wireTransfer' });
      await desk.settle();
    },
    async cover(amount, changes = {}) {
      const reply = await (
        await dealer()
      ).send('POST', 'trade/covers', { currencyPair: 'AUDUSD', side: 'sell', amount, ...changes });
      await desk.settle();
      return reply;
    },
    position: async () => (await (await dealer()).get('trade/positions')).find((row) => row.id === 'AUDUSD'),
    covers: async () => (await dealer()).get('trade/covers'),
    alerts: async () => (await (await dealer()).get('user/notifications')).map((each) => each.text['en-AU']),
    setRules: async (rules) =>
      (await desk.as('treasury')).post(RULES, { enabled: true, aboveUsd: null, deskHours: null, ...rules }),
  };
}

describe("a dealer's cover", () => {
  const { desk, dealer, steer, book, cover, position, covers, alerts } = useDealingDesk();

  test('flattens the position, locks in the move since the deal, and settles with the provider on its date', async () => {
    await book('100000');
    expect(await position()).toMatchObject({ baseAmount: '100000.00', counterAmount: '-65000.00' });
    desk.tick('AUDUSD', '0.66000', '0.66010');

    await cover('100000');

    expect(await covers()).toMatchObject([
      { status: 'filled', rate: '0.66000', valueDate: '2026-06-18', settled: false },
    ]);
    expect(await position()).toMatchObject({
      baseAmount: '0.00',
      counterAmount: '1000.00',
      counterSpread: '325.00',
    });
    await desk.advance(48 * HOUR_MS);
    const { houseBalances } = await (await desk.as('admin')).get('report/ledger/verify');
    expect(houseBalances.filter((row) => row.account === 'provider').map((row) => row.balance)).toEqual([
      '100000.00',
      '-66000.00',
    ]);
  });

  test('cannot pass the position, even when two dealers press at once', async () => {
    await book('1000');
    expect(await cover('1000.01')).toMatchObject({ code: 'coverExceedsPosition' });
    expect(await cover('1', { side: 'buy' })).toMatchObject({ code: 'coverExceedsPosition' });
    const body = { currencyPair: 'AUDUSD', side: 'sell', amount: '1000' };
    const replies = await Promise.all(
      [await dealer(), await desk.as('treasury')].map((each) => each.send('POST', 'trade/covers', body)),
    );
    await desk.settle();
    expect(replies.map((reply) => reply.status).sort()).toEqual([200, 409]);
    expect(await position()).toMatchObject({ baseAmount: '0.00' });
  });

  test('leaves open what the provider rejects or does not fill, and alerts the desk', async () => {
    await book('8000');
    await steer('reject');
    await cover('8000');
    await steer('partFill');
    await cover('8000');

    expect((await covers()).slice(0, 2)).toMatchObject([
      { status: 'partFilled', filledAmount: '4000.00' },
      { status: 'rejected', filledAmount: '0.00' },
    ]);
    expect(await position()).toMatchObject({ baseAmount: '4000.00' });
    expect((await alerts()).slice(0, 2)).toEqual([
      expect.stringMatching(/only part.* 4,000.00 AUD/),
      expect.stringMatching(/did not fill.* 8,000.00 AUD/),
    ]);
  });

  test('that was dealt by voice is recorded at its rate, unless that is far from the market', async () => {
    const [{ id: providerId, name }] = await (await dealer()).get('trade/providers');
    const { baseAmount } = await position();
    expect(await cover(baseAmount, { dealt: { providerId, rate: '0.56' } })).toMatchObject({
      code: 'coverOffMarket',
    });
    expect((await cover(baseAmount, { dealt: { providerId, rate: '0.6498' } })).data).toMatchObject({
      status: 'filled',
      origin: 'recorded',
      providerName: name,
    });
    expect(await position()).toMatchObject({ baseAmount: '0.00' });
  });
});

describe('a provider that goes silent', () => {
  const { desk, dealer, steer, book, position, covers, alerts, setRules } = useDealingDesk();

  test('fills two of five hedges while we are offline, and afterwards the positions agree', async () => {
    await setRules({ aboveUsd: '1' });
    await steer('silent');
    for (const amount of ['1000', '2000', '4000', '8000', '16000']) await book(amount);
    await desk.advance(5000);
    const sent = await covers();
    expect(sent.map((each) => each.status)).toEqual(Array(5).fill('unanswered'));
    expect((await alerts()).filter((text) => text.includes('has not answered'))).toHaveLength(5);

    const finish = async ({ referenceNo }, action) =>
      (await dealer()).post('demo/provider/orders', { reference: referenceNo, action });
    await finish(sent[0], 'fill');
    await finish(sent[3], 'fill');
    await finish(sent[1], 'reject');
    await desk.advance(5000);
    expect(await position()).toMatchObject({ baseAmount: '31000.00' });

    await desk.stop();
    await desk.open();
    await desk.advance(120_000);
    await desk.advance(5000);

    expect((await covers()).map((each) => each.status)).toEqual([
      'filled',
      'rejected',
      'unanswered',
      'filled',
      'unanswered',
    ]);
    expect(await position()).toMatchObject({ baseAmount: '13000.00' });
    const { providerOrders } = await (await dealer()).get('demo/sandbox');
    expect(providerOrders.map((order) => order.filledAmount)).toEqual(
      (await covers()).map((each) => each.filledAmount),
    );
  });
});

describe('back to back', () => {
  const { desk, book, covers, setRules } = useDealingDesk();

  async function isCovered(amount, mode?) {
    const client = await newClient(desk);
    if (mode) await (await desk.as('treasury')).post(`company/settings/backtoback/${client.id}/${mode}`);
    const before = (await covers()).length;
    await book(amount, client);
    return (await covers()).length > before;
  }

  test('covers nothing while it is off', async () => {
    expect(await isCovered('900000', 'always')).toBe(false);
  });

  test("covers a deal above the threshold, and a company's own rule beats the global one", async () => {
    await setRules({ aboveUsd: '65005' });
    expect([await isCovered('100000'), await isCovered('100001')]).toEqual([false, true]);
    expect((await covers())[0]).toMatchObject({
      origin: 'automatic',
      side: 'sell',
      amount: '100001.00',
      status: 'filled',
      conversionReferenceNo: expect.stringMatching(/^CV-/),
    });
    expect([await isCovered('100', 'always'), await isCovered('900000', 'never')]).toEqual([true, false]);
  });

  test('covers a forward for its own date, not its split, and its cancellation the other way', async () => {
    await setRules({ aboveUsd: '1' });
    const { admin } = await newClient(desk, { AUD: '20000' });
    const before = (await covers()).length;
    const deal = await forward(admin);
    await desk.settle();
    const [part] = (await amend(admin, deal, { amount: '30000' })).childConversions;
    await desk.settle();
    await amend(admin, part, 'cancel');
    await desk.settle();

    expect((await covers()).slice(0, -before)).toMatchObject([
      { side: 'buy', amount: expect.stringMatching(/^(29|30)\d{3}\./), valueDate: FAR },
      { side: 'sell', amount: '100000.00', valueDate: FAR },
    ]);
  });

  test('takes a net of under 100 per million for rounding, and covers one of exactly that', async () => {
    await setRules({ aboveUsd: '1' });
    const { id: companyId } = await newClient(desk);
    async function coversFor(leftMinor) {
      const before = (await covers()).length;
      await desk.run(async (context) => {
        for (const baseMinor of [100_000_000n, leftMinor - 100_000_000n]) {
          const legs = { baseMinor, counterMinor: 0n, baseSpreadMinor: 0n, counterSpreadMinor: 0n };
          const trade = { ...legs, dealId: randomUUID(), companyId, pair: 'AUDUSD', valueDate: FAR };
          const id = await insertTrade(context, trade);
          if (baseMinor < 0n) context.changed({ type: 'batch.traded', id });
        }
      });
      await desk.settle();
      return (await covers()).slice(0, -before);
    }
    expect(await coversFor(9999n)).toEqual([]);
    expect(await coversFor(10_000n)).toMatchObject([{ side: 'sell', amount: '100.00' }]);
  });

  test("covers every deal outside the desk's hours", async () => {
    await setRules({ deskHours: { from: '08:00', to: '18:00' } });
    expect(await isCovered('100')).toBe(false);
    await desk.advance(7 * HOUR_MS);
    expect(await isCovered('100')).toBe(true);
  });
});

describe('positions', () => {
  const { desk, dealer, book, cover, alerts } = useDealingDesk();

  test('alert once on passing their limit, and again only after coming back', async () => {
    await (await desk.as('treasury')).put('trade/positions/limits', { currencyCode: 'USD', limit: '50000' });
    const limits = await (await dealer()).follow('positionLimits');
    const breaches = async () => {
      await desk.advance(5000);
      return (await alerts()).filter((text) => text.includes('past its limit')).length;
    };
    await book('40000');
    expect(await breaches()).toBe(0);
    await book('20000');
    expect([await breaches(), await breaches()]).toEqual([1, 1]);
    expect(await limits.rows()).toMatchObject([{ currencyCode: 'USD', breached: true }]);
    await cover('60000');
    expect(await breaches()).toBe(1);
    await book('60000');
    expect(await breaches()).toBe(2);
  });

  test('value a forward at its forward rate, so that its points are not taken for profit', async () => {
    const tradingProfit = async () => {
      await desk.advance(1000);
      return Number((await (await dealer()).get('trade/positions/profit')).at(-1).tradingProfit);
    };
    const before = await tradingProfit();
    const { admin } = await newClient(desk, { AUD: '50000' });
    await convert(admin, '900000', { settlementType: 'wireTransfer', settlementDate: '2027-06-15' });

    expect(await (await dealer()).get('trade/positions/dates?from=2026-06-19')).toMatchObject([
      { valueDate: '2027-06-15', baseAmount: '900000.00' },
      { valueDate: null, baseAmount: '60000.00' },
    ]);
    expect((await (await dealer()).get('trade/positions/factors')).factors).toEqual({
      'AUDUSD 2026-06-18': '1',
      'AUDUSD 2027-06-15': expect.stringMatching(/^\d\.\d{10}$/),
    });
    // Half of the market's spread of one pip, on 900,000.
    expect((await tradingProfit()) - before).toBeCloseTo(75, -1.3);
  });
});
