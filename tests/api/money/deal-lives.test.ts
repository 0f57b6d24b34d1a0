import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays } from '#shared/calendar/date';
import { Decimal } from '#shared/money/money';
import { valueExposure } from '#streams/risk/exposure';
import { bookOf } from '#gateway/modules/dealing/hedging/index';
import { amend } from '../../scenarios/forwards';
import { byKey, expectBridged, goTo, profitOf, sum, todayOn } from '../../support/books';
import { balancesOf, convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';

describe("over a deal's life", () => {
  const desk = useDesk();
  const PAIRS = {
    USD: ['AUDUSD', 0.65],
    SGD: ['AUDSGD', 0.83],
    EUR: ['EURAUD', 1.78],
    JPY: ['AUDJPY', 97.5],
  };
  const story = fc.record({
    amount: fc.integer({ min: 1000, max: 40_000 }),
    buys: fc.boolean(),
    kind: fc.constantFrom('spot', 'forward', 'covered', 'rolled', 'cancelled'),
    moves: fc.array(fc.integer({ min: -150, max: 150 }), { minLength: 5, maxLength: 5 }),
  });
  /** The house's cash in each currency's pair, as its clients' wallets and its covers show it. */
  const cash = Object.fromEntries(
    Object.keys(PAIRS).map((currency) => [currency, { AUD: Decimal(0), [currency]: Decimal(0) }]),
  );
  const midOf = (currency) => desk.rates.get(PAIRS[currency][0])[0];
  const isBase = (currency) => PAIRS[currency][0].startsWith(currency);
  const move = (currency, points) =>
    desk.tick(
      PAIRS[currency][0],
      (PAIRS[currency][1] * (1 + points / 10_000)).toFixed(currency === 'JPY' ? 3 : 5),
    );

  async function open(currency, { amount, buys, kind }, valueDate, provider) {
    const opening = { AUD: '200000', [currency]: '50000' };
    const client = await newClient(desk, opening);
    const sides = buys
      ? { buyCurrencyCode: currency, fixedSide: 'buy' }
      : { sellCurrencyCode: currency, buyCurrencyCode: 'AUD' };
    const deal = await convert(client.admin, String(amount), {
      ...sides,
      ...(kind !== 'spot' && { settlementDate: valueDate }),
    });
    if (kind === 'covered') {
      const dealer = await desk.as('dealer');
      const cover = await dealer.post('trade/covers', {
        currencyPair: PAIRS[currency][0],
        side: buys === isBase(currency) ? 'buy' : 'sell',
        amount: String(amount),
        valueDate,
        dealt: {
          providerId: provider.id,
          rate: midOf(currency),
          amountIn: isBase(currency) ? 'base' : 'counter',
        },
      });
      const [sign, paid] = [buys ? 1 : -1, isBase(currency) ? cover.counterAmount : cover.filledAmount];
      cash[currency][currency] = cash[currency][currency].plus(sign * amount);
      cash[currency].AUD = cash[currency].AUD.minus(Decimal(paid).times(sign));
    }
    return { currency, kind, client, deal, opening };
  }

  async function count({ currency, client, opening }) {
    const balances = await balancesOf(await desk.as(client.admin.username));
    for (const each of ['AUD', currency])
      cash[currency][each] = cash[currency][each].plus(opening[each]).minus(balances[each][0]);
  }

  test('its revaluations and realised profit sum to its cash result', async () => {
    const provider = await (await desk.as('dealer')).post('trade/providers', { name: 'Cedar' });
    await goTo(desk, '2026-08-18');
    const stories = fc.record(Object.fromEntries(Object.keys(PAIRS).map((currency) => [currency, story])));
    const property = fc.asyncProperty(stories, fc.boolean(), async (given, isCall) => {
      const [start, deals] = [todayOn(desk), []];
      for (const currency of Object.keys(PAIRS)) move(currency, 0);
      for (const [currency, each] of Object.entries(given))
        deals.push(await open(currency, each, addDays(start, 9), provider));
      const opening = { AUD: '200000', USD: '50000' };
      const holder = { currency: 'USD', client: await newClient(desk, opening), opening };
      const terms = {
        product: 'vanilla',
        strike: isCall ? '0.665' : '0.635',
        firstExpiry: addDays(start, 7),
      };
      await executed(desk, holder.client, terms, { solveFor: null });

      for (const [step, days] of [1, 3, 7, 10, 14].entries()) {
        await goTo(desk, addDays(start, days));
        for (const [currency, { moves }] of Object.entries(given)) move(currency, moves[step]);
        if (days === 7) await desk.advanceTo(`${todayOn(desk)}T06:00:10Z`);
        for (const { kind, client, deal } of step === 0 ? deals : []) {
          const change = { rolled: { settlementDate: addDays(start, 10) }, cancelled: 'cancel' }[kind];
          if (change) await amend(await desk.as(client.admin.username), deal, change);
        }
      }
      for (const each of [...deals, holder]) await count(each);

      const profit = await profitOf(desk, '2026-08-01', todayOn(desk), 'pair');
      const expected = Object.entries(cash).map(([currency, held]) => {
        const worth = isBase(currency)
          ? held[currency].times(midOf(currency))
          : held[currency].div(midOf(currency));
        return [PAIRS[currency][0], sum([held.AUD, worth.round(2, Decimal.roundHalfEven)])];
      });
      const byPair = byKey(profit.groups, 'id', 'total');
      expect(expected.map(([pair]) => [pair, byPair[pair]])).toEqual(expected);
      // Each balance is rounded by itself, and the cents that this leaves belong to no pair.
      expect(Math.abs(byPair.none ?? 0)).toBeLessThan(0.05);
      const {
        unrealisedConversions,
        unrealisedOptions,
        unrealisedCovers = '0.00',
      } = byKey(profit.parts, 'account');
      expect([unrealisedConversions, unrealisedOptions, unrealisedCovers]).toEqual(['0.00', '0.00', '0.00']);
      expectBridged(profit);
    });
    await fc.assert(property, { seed: 19, numRuns: 3, endOnFailure: true });
  });

  test('the bridge starts from the figure that Risk and hedging shows', async () => {
    const client = await newClient(desk, { AUD: '90000' });
    await convert(client.admin, '77777', { settlementDate: '2027-03-17' });
    await convert(client.admin, '12345', { settlementDate: '2026-12-15', buyCurrencyCode: 'JPY' });
    desk.tick('AUDUSD', '0.66123', '0.66131');
    const { totalProfit } = await desk.run(async (context) =>
      valueExposure(await bookOf(context), context.market, 'AUD'),
    );
    expect((await profitOf(desk, '2026-01-01', '2026-12-31')).bridge.risk[0].amount).toBe(totalProfit);
  });
});
