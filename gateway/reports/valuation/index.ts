import type { CalendarDate } from '#shared/calendar/date';
import { amountOf, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { getClosingMarket, getValuations } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import { read } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { closingMarketOn, marketsAhead } from './closing-markets.js';
import { openDeals } from './open-deals.js';
import { Valuer } from './valuer.js';

export { closingMarketOn, closingMarkets, freezeMarkets, giveRate } from './closing-markets.js';
export { dimensions, isOpenOn, minor, openDeal, type Dimensions, type OpenDeal } from './deal.js';
export { openDeals, Valuer };

/** What was open at a day's end, or is now, with its worth to the house. A client's gain is the house's loss. */
export async function valuationsOn(context: ReadContext, day: CalendarDate, companyId?: string) {
  const market = await closingMarketOn(context, day);
  const valuer = new Valuer(market);
  const deals = (await openDeals(context, [market], companyId)).map((deal) => ({
    ...deal,
    closingRate: valuer.closingRateOf(deal) ?? null,
    valueMinor: valuer.valueOf(deal) ?? null,
  }));
  return { market, deals };
}

async function presentValuations(context: ReadContext, day: CalendarDate) {
  const { market, deals } = await valuationsOn(context, day);
  const { currencyCode } = market;
  return {
    day: market.day,
    currencyCode,
    total: amountOf(
      money(
        currencyCode,
        deals.reduce((sum, { valueMinor }) => sum + (valueMinor ?? 0n), 0n),
      ),
    ),
    deals: deals.map(({ pair, option, valueMinor, ...deal }) => ({
      ...deal,
      currencyPair: pair,
      product: option?.terms.product ?? deal.product,
      baseAmount: option ? null : amountOf(money(baseOf(pair), deal.baseMinor)),
      counterAmount: option ? null : amountOf(money(counterOf(pair), deal.counterMinor)),
      exchangeRate: deal.rate,
      value: valueMinor === null ? null : amountOf(money(currencyCode, valueMinor)),
    })),
  };
}

export const valuationReport: Module = {
  answers: [marketsAhead],
  routes: [
    read(getClosingMarket, (context, { query }) => closingMarketOn(context, query.day)),
    read(getValuations, (context, { query }) => presentValuations(context, query.day)),
  ],
};
