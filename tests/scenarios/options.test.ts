import { beforeEach, describe, expect, test, vi } from 'vitest';
import { addDays, DAY_MS } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import { newClient } from '../support/business';
import { useDesk } from '../support/desk';
import { attach, COLLAR, executed, QUOTATIONS, quoted } from '../support/options';
import { textOfPdf } from '../support/reports';
import { walletOf } from './forwards';

const desk = useDesk();
const [sales, treasury, admin] = ['sales', 'treasury', 'admin'].map((name) => () => desk.as(name));
const current = async ({ id }) => (await treasury()).get(`trade/options/${id}`);
const act = async (staff, { id }, verb, body = {}) =>
  (await staff()).send('PUT', `trade/options/${id}/${verb}`, body);
const execute = async (staff, { id }) => (await staff()).send('POST', `${QUOTATIONS}/${id}/excute`, {});
const wallet = async (client) => walletOf(await desk.as(client.admin.username));
const usedBy = async ({ id }) => (await (await admin()).get(`company/limits/live/company/${id}`)).hedgingUsed;
const inDays = (days) => ({ firstExpiry: addDays(tradeDateAt(desk.clock.now()), days) });
const KNOCK_OUT = { product: 'knockOutForward', strike: null, barrier: '0.61', barrierType: 'down' };
const KNOCK_IN = { product: 'knockInForward', strike: null, barrier: '0.68', barrierType: 'up' };
const [FOR_STRIKE, TWICE] = [{ solveFor: 'strike' }, { repeatType: 'monthly', totalExpiries: 2 }];

beforeEach(() => desk.resetRates());

describe('a request', () => {
  test.each([
    [{ ...KNOCK_OUT, strike: '0.61' }, 'A downside barrier must be below the strike.'],
    [{ ...KNOCK_IN, strike: '0.69' }, 'An upside barrier must be above the strike.'],
    [{ product: 'knockInForward' }, 'This product needs a barrier, and whether it is up or down.'],
    [{ repeatType: 'monthly' }, 'A repeating structure needs at least 2 expiries.'],
    [{ totalExpiries: 3 }, 'Say how often the expiries repeat.'],
    [{ firstExpiry: '2026-06-15' }, 'The first expiry must have its cut, 15:00 in Tokyo, still ahead.'],
    [{ obligationStrike: '0.62' }, "A collar's best rate must be better for the client than its strike."],
  ])('with %j is refused', async (terms, detail) => {
    expect(
      await (await sales()).send('POST', QUOTATIONS, { ...COLLAR, prospectName: 'Acme', ...terms }),
    ).toMatchObject({ status: 422, detail });
  });

  test('expires on open days, and the pricer takes a barrier on either side of the strike', async () => {
    const staff = await treasury();
    expect(
      await staff.get(
        'trade/options/date/expiry?pair=AUDUSD&firstExpiry=2026-08-07&repeatType=monthly&totalExpiries=2',
      ),
    ).toEqual([
      { expiryDate: '2026-08-07', deliveryDate: '2026-08-11' },
      { expiryDate: '2026-09-08', deliveryDate: '2026-09-10' },
    ]);
    const option = {
      kind: 'down-out',
      right: 'call',
      spot: 1.2,
      strike: 1,
      barrier: 1.1,
      domesticRate: 0,
      foreignRate: 0,
      volatility: 0.1,
      years: 0,
    };
    expect(await staff.post('trade/options/price', option)).toMatchObject({
      price: expect.closeTo(0.2),
      delta: expect.closeTo(1),
    });
  });

  test('for a prospect is priced, but not executed', async () => {
    const quotation = await quoted(
      desk,
      null,
      { prospectName: '远航贸易', ...KNOCK_IN, leverage: '2', ...TWICE, windowType: 'lastMonth' },
      FOR_STRIKE,
    );
    await attach(await sales(), quotation);
    expect((await execute(sales, quotation)).code).toBe('prospectCannotExecute');
    const pdf = await (await sales()).get(`${QUOTATIONS}/${quotation.id}/termsheet`);
    expect(await textOfPdf(pdf)).toMatch(/100,000.00 USD.*Barrier touched.*Indicative termsheet/s);
  });

  test('is executed only on a confirmed, current quote, by someone other than its quoter', async () => {
    const client = await newClient(desk, { AUD: '5000' });
    const quotation = await quoted(desk, client);
    const path = `${QUOTATIONS}/${quotation.id}`;
    expect(quotation.quote.premium).toBe('0.00');
    expect((await execute(sales, quotation)).code).toBe('confirmationNeeded');
    await attach(await sales(), quotation);
    expect((await execute(treasury, quotation)).code).toBe('quotedByYou');
    desk.tick('AUDUSD', '0.62500');
    expect(await (await sales()).get(`${path}/available`)).toMatchObject({
      available: false,
      code: 'marketMoved',
    });
    desk.resetRates();
    await desk.advance(30 * 60_000);
    expect((await execute(sales, quotation)).code).toBe('quotationExpired');

    await (await sales()).put(`${path}/reprice`);
    expect((await (await admin()).send('POST', `${path}/quote`, {})).code).toBe('quotationNotYours');
    expect((await (await treasury()).send('POST', `${path}/quote`, { obligationStrike: '0.631' })).code).toBe(
      'premiumBelowZero',
    );
    expect(
      (await (await treasury()).post(`${path}/quote`, { obligationStrike: '0.69' })).attachments,
    ).toEqual([]);
    await attach(await sales(), quotation);
    const replies = await Promise.all([execute(sales, quotation), execute(sales, quotation)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(await textOfPdf(await (await sales()).get(`${path}/termsheet`))).toContain('Final termsheet');
  });
});

describe('a live option', () => {
  test('takes limit and margin on its leveraged notional, and two people can void it', async () => {
    const client = await newClient(desk, { AUD: '30000' });
    const deltaOf = async () =>
      Number(
        (await (await treasury()).get('trade/positions')).find(({ id }) => id === 'AUDUSD')?.optionDelta ?? 0,
      );
    const before = await deltaOf();
    const [first, second] = await executed(
      desk,
      client,
      { fixedSide: 'sell', leverage: '2', obligationStrike: '0.7', ...TWICE },
      {},
    );
    const { quote } = await (await sales()).get(`${QUOTATIONS}/${first.quotationId}`);
    expect(await wallet(client)).toMatchObject({
      margin: '10000.00',
      available: (20_000 - quote.premium).toFixed(2),
    });
    expect([quote.margin, await usedBy(client)]).toEqual(['200.00', '200000.00']);
    expect((await (await treasury()).get(`trade/options/${second.id}/revenue`)).revenue).toBe('200.00');
    expect((await deltaOf()) - before).toBeGreaterThan(10_000);
    const statement = await client.admin.get('report/statements?from=2026-06-01&to=2026-06-30');
    expect(statement.options.reduce((sum, { marketValue }) => sum + Number(marketValue), 0)).toBeCloseTo(
      quote.premium - 200,
      0,
    );

    const pdf = await client.admin.get('report/statements/file?from=2026-06-01&to=2026-06-30&format=pdf');
    expect(await textOfPdf(pdf)).toContain('Collar: 50,000.00 AUD at 0.63');

    await (await treasury()).post('company/limits/live', { companyId: client.id, hedging: '270000' });
    await expect(executed(desk, client)).rejects.toThrow('hedgingLimitExceeded');

    expect((await act(treasury, second, 'void')).data).toMatchObject({
      status: 'live',
      proposal: { action: 'void' },
    });
    expect((await act(treasury, second, 'void')).code).toBe('proposedByYou');
    await act(admin, second, 'void');
    expect([(await current(first)).status, await usedBy(client), await deltaOf()]).toEqual([
      'void',
      '0.00',
      before,
    ]);
    expect(await wallet(client)).toMatchObject({ margin: '0.00', available: '30000.00' });
    expect((await (await treasury()).get(`trade/options/${second.id}/revenue`)).revenue).toBe('0.00');
  });

  test('that loses raises a margin call, and is closed out from its margin', async () => {
    const client = await newClient(desk, { AUD: '4000' });
    await (await treasury()).post('company/limits/live', { companyId: client.id, maxUnrealisedLoss: '500' });
    const [option] = await executed(desk, client);
    desk.tick('AUDUSD', '0.68000');
    await desk.advance(0);
    expect(await (await treasury()).get(`trade/margin/calls?companyId=${client.id}`)).toMatchObject([
      { companyId: client.id },
    ]);

    const { cost } = await (await treasury()).get(`trade/options/${option.id}/closeout`);
    expect((await act(treasury, option, 'closeout', { maxCost: '1' })).code).toBe('closeOutCostMoved');
    expect((await act(treasury, option, 'closeout', { maxCost: cost })).data).toMatchObject({
      status: 'closedOut',
      closeOutCost: cost,
    });
    await desk.advance(0);
    expect(await wallet(client)).toMatchObject({
      margin: '0.00',
      collateral: '0.00',
      available: (4000 - cost).toFixed(2),
    });
  });

  test('pays the client on a close-out only with a second person', async () => {
    const [option] = await executed(
      desk,
      await newClient(desk, { AUD: '4000' }),
      { product: 'vanilla', strike: '0.66' },
      {},
    );
    expect([option.initialMargin, (await act(treasury, option, 'closeout')).data.status]).toEqual([
      '0.00',
      'live',
    ]);
    expect(Number((await act(admin, option, 'closeout')).data.closeOutCost)).toBeLessThan(0);
  });
});

describe('a barrier', () => {
  test('that the mid gaps through is caught with its tick, even if the market comes back', async () => {
    const client = await newClient(desk, { AUD: '9000' });
    const [first, second] = await executed(desk, client, { ...KNOCK_OUT, ...TWICE }, FOR_STRIKE);
    desk.tick('AUDUSD', '0.60990', '0.61020');
    await desk.settle();
    expect((await current(first)).touch).toBeNull();

    desk.tick('AUDUSD', '0.60000', '0.60010');
    desk.resetRates();
    await desk.settle();
    expect(await current(second)).toMatchObject({
      status: 'live',
      needsTreasury: true,
      touch: { rate: '0.60005' },
    });
    expect((await act(treasury, first, 'knockin')).code).toBe('barrierNotLive');
    await act(treasury, first, 'knockout');
    expect([(await current(second)).status, (await wallet(client)).available]).toEqual([
      'knockedOut',
      '9000.00',
    ]);
  });

  test('that is passed while the gateway is down is caught when it starts, and holds up the expiry', async () => {
    const client = await newClient(desk, { AUD: '200000' });
    const [option] = await executed(desk, client, { ...KNOCK_IN, leverage: '2', ...inDays(14) }, FOR_STRIKE);
    await desk.stop();
    desk.rates.set('AUDUSD', ['0.69000', '0.69010']);
    await desk.open();
    await desk.settle();
    expect((await current(option)).touch.rate).toBe('0.69005');

    await desk.advanceTo(option.cutTime);
    expect(await current(option)).toMatchObject({ status: 'live', fixing: { rate: '0.69005' } });
    expect((await act(treasury, option, 'closeout')).detail).toBe(
      `${option.referenceNo} has expired, and needs treasury's help to exercise or lapse it.`,
    );
    await act(treasury, option, 'knockin');
    desk.tick('AUDUSD', '0.60000');
    await desk.advance(0);
    const deal = await (await treasury()).get(`trade/conversions/${(await current(option)).conversionId}`);
    expect(deal).toMatchObject({
      buyAmount: '100000.00',
      exchangeRate: option.strike,
      isOptionRelated: true,
    });
  });

  test('counts only inside its window, and two people can dismiss a false tick', async () => {
    const [option] = await executed(
      desk,
      await newClient(desk, { AUD: '9000' }),
      { ...KNOCK_IN, windowType: 'lastWeek', ...inDays(21) },
      FOR_STRIKE,
    );
    const spike = async () => {
      desk.tick('AUDUSD', '0.68000');
      desk.resetRates();
      await desk.settle();
      return (await current(option)).touch;
    };
    expect(await spike()).toBeNull();
    await desk.advanceTo(Date.parse(option.cutTime) - 7 * DAY_MS);
    expect(await spike()).toMatchObject({ rate: '0.68' });
    await act(treasury, option, 'dismiss');
    expect((await act(admin, option, 'dismiss')).data).toMatchObject({ touch: null, watching: true });
    await desk.settle();
    expect((await current(option)).touch).toBeNull();
  });

  test('counts a touch that came before the watch heard of the option', async () => {
    const client = await newClient(desk, { AUD: '9000' });
    await desk.settle();
    const deaf = vi.spyOn(desk.gateway.platform.outbox, 'deliver').mockResolvedValue(false);
    const [option] = await executed(desk, client, { ...KNOCK_IN, ...inDays(21) }, FOR_STRIKE);
    desk.clock.advance(1000);
    desk.tick('AUDUSD', '0.68000');
    desk.clock.advance(1000);
    desk.resetRates();
    deaf.mockRestore();
    await desk.settle();
    expect((await current(option)).touch).toMatchObject({ rate: '0.68' });
  });
});

describe('at expiry', () => {
  test('each of a collar’s expiries deals its protection, nothing, or its obligation', async () => {
    const client = await newClient(desk, { AUD: '300000' });
    const all = await executed(
      desk,
      client,
      {
        ...inDays(7),
        strike: '0.64',
        obligationStrike: '0.67',
        leverage: '1.5',
        repeatType: 'weekly',
        totalExpiries: 3,
      },
      {},
    );
    const funds = await wallet(client);
    for (const [index, rate] of ['0.63000', '0.64000', '0.68000'].entries()) {
      desk.tick('AUDUSD', rate);
      await desk.advanceTo(all[index].cutTime);
    }
    await desk.advance(7 * DAY_MS);
    expect((await Promise.all(all.map(current))).map(({ status }) => status)).toEqual([
      'exercised',
      'lapsed',
      'exercised',
    ]);
    expect(await (await treasury()).get(`trade/conversions?companyId=${client.id}`)).toMatchObject([
      {
        status: 'completed',
        buyAmount: '75000.00',
        sellAmount: '111940.30',
        exchangeRate: '0.67000',
        settlementDate: all[2].deliveryDate,
      },
      { status: 'completed', buyAmount: '50000.00', sellAmount: '78125.00', exchangeRate: '0.64000' },
    ]);
    const left = Number(funds.available) + Number(funds.margin) - 190_065.3;
    expect([await wallet(client), await usedBy(client)]).toMatchObject([
      { available: left.toFixed(2), margin: '0.00' },
      '0.00',
    ]);
  });

  test("one person cannot lapse a client's protection that is in the money", async () => {
    const [option] = await executed(
      desk,
      await newClient(desk, { AUD: '30000' }),
      { product: 'participatingForward', ...inDays(7) },
      FOR_STRIKE,
    );
    await desk.advanceTo(Date.parse(option.cutTime) - 60_000);
    desk.tick('AUDUSD', '0.60000');
    expect((await act(treasury, option, 'lapse')).data.status).toBe('live');
    expect((await act(admin, option, 'lapse')).data.status).toBe('lapsed');
  });

  test('exercising twice makes one conversion, and an obligation is waived only by two people', async () => {
    const client = await newClient(desk, { AUD: '30000' });
    const terms = { product: 'participatingForward', ...inDays(7) };
    const [[option], [waived]] = [
      await executed(desk, client, terms, FOR_STRIKE),
      await executed(desk, client, terms, FOR_STRIKE),
    ];
    expect((await act(treasury, option, 'exercise')).code).toBe('notExpiryDay');
    await desk.advanceTo(Date.parse(option.cutTime) - 60_000);
    const ladder = await (
      await treasury()
    ).get(`report/cashladder?currencyCode=AUD&from=${option.expiryDate}`);
    expect(ladder.find(({ day }) => day === option.deliveryDate).made.map(({ source }) => source)).toContain(
      'Options, if the market stays where it is',
    );

    const replies = await Promise.all([act(treasury, option, 'exercise'), act(admin, option, 'exercise')]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await act(treasury, waived, 'lapse')).data.status).toBe('live');
    expect((await act(admin, waived, 'lapse')).data.status).toBe('lapsed');
    await desk.advanceTo(option.cutTime);
    expect(await (await treasury()).get(`trade/conversions?companyId=${client.id}`)).toMatchObject([
      { buyAmount: '25000.00', initialMargin: option.initialMargin },
    ]);
    expect(await (await treasury()).get(`trade/options/${option.id}/conversion`)).toHaveLength(1);
  });

  test('a stale price fixes nothing', async () => {
    const [option] = await executed(
      desk,
      await newClient(desk, { AUD: '9000' }),
      { strike: '0.64', obligationStrike: '0.67', ...inDays(7) },
      {},
    );
    desk.rates.delete('AUDUSD');
    await desk.advanceTo(option.cutTime);
    expect(await current(option)).toMatchObject({ status: 'live', fixing: null });
    desk.resetRates();
    await desk.advance(0);
    expect((await current(option)).status).toBe('lapsed');
  });
});
