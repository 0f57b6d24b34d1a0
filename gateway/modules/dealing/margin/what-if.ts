import type { CalendarDate } from '#shared/calendar/date';
import { addBusinessDays, openIn } from '#shared/calendar/value-date';
import type { BodyOf, ReplyOf } from '#shared/contract/endpoint';
import type { whatIf as whatIfCall } from '#shared/modules/dealing/margin/what-if';
import { amountOf, Decimal, least, money } from '#shared/money/money';
import { rateDecimals } from '#shared/money/pair';
import { midOf } from '#shared/money/market';
import { amountOrNull, heldStill, shocked, spotLegsOf, worthOf, type Holding } from '#streams/risk/holdings';
import type { ReadContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import { tenantOf, todayOf } from '../../parties/tenants/index.js';
import { calendarOf } from '../../market/pricing/index.js';
import { bookOf, collateralDueMinor, profitsOf, providerExposures } from '../hedging/index.js';
import { optionHoldingsOf } from '../options/index.js';
import { callStepMinorOf } from './assess.js';
import { Marker } from './book/marker.js';
import type { OpenBook } from './book/open-book.js';
import { requiredMinor } from './margin-call.js';
import { cashByDay, type Stake } from './shock-cash.js';

type Dated = Holding & { readonly settlementDate: CalendarDate };

/** The days by which calls that are made now must be met. */
async function deadlinesOf(context: ReadContext) {
  const [{ baseCurrency, settings }, { isHoliday }] = [await tenantOf(context), await calendarOf(context)];
  const today = await todayOf(context);
  const after = (days: number) => addBusinessDays(openIn([baseCurrency], isHoliday), today, days);
  return { today, providers: after(1), clients: after(settings.marginRules.graceBusinessDays) };
}

/** The house, its clients and its providers in one market. Every option is priced afresh in it. */
async function worldIn(context: ReadContext, book: OpenBook, volatilityPoints: number) {
  const { market } = context;
  const [tenant, due] = [await tenantOf(context), await deadlinesOf(context)];
  const { baseCurrency: currency, settings } = tenant;
  const resultOf = (holdings: readonly Holding[]) => worthOf(holdings.flatMap(spotLegsOf), market, currency);
  const resultsOf = (holdings: readonly Dated[]) =>
    holdings.map((each) => ({ settlementDate: each.settlementDate, minor: resultOf([each])?.minor ?? 0n }));

  const options = (await optionHoldingsOf(context, undefined, volatilityPoints)).map((held) => ({
    id: held.id,
    currencyPair: held.currencyPair,
    baseAmount: Decimal(held.baseAmount).neg().toFixed(),
    counterAmount: Decimal(held.counterAmount).neg().toFixed(),
    baseSpread: '0',
    counterSpread: '0',
    deals: 0,
  }));
  const house = await profitsOf([...(await bookOf(context, 'withoutOptions')), ...options], market, currency);

  const [marker, stepMinor] = [await Marker.of(context), callStepMinorOf(tenant)];
  const releasePercent = BigInt(settings.marginRules.releasePercent);
  const clients = await mapInTurns(await book.clients(context, { volatilityPoints }), (client) => {
    const { id, name, collateralMinor, availableMinor } = client.account;
    const maxLossMinor = marker.maxLossMinorOf(client.account);
    function dueMinor(resultMinor: bigint): bigint {
      if (maxLossMinor === undefined) return collateralMinor;
      if (-resultMinor * 100n <= maxLossMinor * releasePercent) return 0n;
      const minor = requiredMinor(-resultMinor, maxLossMinor, stepMinor);
      return minor > collateralMinor ? minor : collateralMinor;
    }
    const heldOn: Stake['heldOn'] = (day, minor) =>
      day < due.clients ? least(dueMinor(minor), collateralMinor + availableMinor) : dueMinor(minor);
    const deals = marker.spotDealsOf(client);
    const result = worthOf(
      deals.flatMap(({ legs }) => legs),
      market,
      currency,
    );
    const callMinor = result ? dueMinor(result.minor) - collateralMinor : 0n;
    const results = deals.map(({ settlementDate, legs }) => ({
      settlementDate,
      minor: worthOf(legs, market, currency)?.minor ?? 0n,
    }));
    return { id, name, availableMinor, result, callMinor, results, heldOn };
  });

  const providers = (await providerExposures(context)).map(({ provider, holdings, collateral }) => {
    const [result, postedMinor] = [resultOf(holdings), worthOf(collateral, market, currency)?.minor ?? 0n];
    const heldOn: Stake['heldOn'] = (day, minor) =>
      day < due.providers ? 0n : collateralDueMinor(provider, minor) - postedMinor;
    const callMinor = result ? heldOn(due.providers, result.minor) : 0n;
    return { ...provider, result, postedMinor, callMinor, results: resultsOf(holdings), heldOn };
  });
  const results = new Map([...clients, ...providers].map(({ id, result }) => [id, amountOrNull(result)]));
  return { market, house, clients, providers, results };
}

export async function whatIf(
  context: ReadContext,
  book: OpenBook,
  { shocks, volatilityPoints }: BodyOf<typeof whatIfCall>,
): Promise<ReplyOf<typeof whatIfCall>> {
  const [{ baseCurrency: currency }, due] = [await tenantOf(context), await deadlinesOf(context)];
  const market = heldStill(context.market);
  const percents = Object.fromEntries(shocks.map((shock) => [shock.currencyCode, shock.percent]));
  const [now, then] = [
    await worldIn({ ...context, market }, book, 0),
    await worldIn(
      { ...context, market: heldStill(shocked(market, percents)) },
      book,
      Number(volatilityPoints),
    ),
  ];
  const both = <Value>(valueIn: (world: typeof now) => Value) => ({
    before: valueIn(now),
    after: valueIn(then),
  });
  const resultOf = (id: string) => both(({ results }) => results.get(id) ?? null);
  const show = (minor: bigint) => amountOf(money(currency, minor));

  return {
    currencyCode: currency,
    profit: both(({ house }) => amountOrNull(house.totalOf('totalProfit'))),
    pairs: now.house.pairs.map(({ id }, index) => ({
      id,
      profit: both(({ house }) => house.pairs[index]?.totalProfit ?? null),
      rate: both((world) => {
        const price = world.market.priceOf(id);
        return price ? midOf(price).toFixed(rateDecimals(id)) : null;
      }),
    })),
    calls: then.clients
      .filter(({ callMinor }) => callMinor > 0n)
      .map(({ id, name, availableMinor, callMinor }) => ({
        id,
        companyName: name,
        result: resultOf(id),
        amount: show(callMinor),
        available: show(availableMinor),
      })),
    providerCalls: then.providers
      .filter(({ callMinor }) => callMinor > 0n)
      .map(({ id, name, callMinor, postedMinor }) => ({
        id,
        name,
        result: resultOf(id),
        amount: show(callMinor),
        collateral: show(postedMinor),
      })),
    days: await cashByDay(
      currency,
      [due.today, due.providers, due.clients],
      both(({ clients }) => clients),
      both(({ providers }) => providers),
    ),
  };
}
