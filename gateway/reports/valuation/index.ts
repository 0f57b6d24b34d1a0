import type { CalendarDate } from '#shared/calendar/date';
import { protectedIn } from '#shared/modules/dealing/options/structure';
import { exchange } from '#shared/money/exchange';
import { amountOf, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { getClosingMarket, getValuations } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import { read } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { mapInTurns } from '#gateway/platform/turns';
import { closingMarketOn, marketsAhead } from './closing-markets.js';
import type { OpenDeal } from './deal.js';
import { openDeals } from './open-deals.js';
import { Valuer } from './valuer.js';

export { closingMarketOn, closingMarkets, freezeMarkets, giveRate } from './closing-markets.js';
export { dimensions, isOpenOn, minor, openDeal, type OpenDeal } from './deal.js';
export { openDeals, Valuer };

/** What was open at a day's end, or is now, with its worth to the house. A client's gain is the house's loss. */
export async function valuationsOn(context: ReadContext, day: CalendarDate, companyId?: string) {
  const market = await closingMarketOn(context, day);
  const valuer = new Valuer(market);
  const deals = await mapInTurns(await openDeals(context, [market], companyId), (deal) => ({
    ...deal,
    closingRate: valuer.closingRateOf(deal) ?? null,
    valueMinor: valuer.valueOf(deal) ?? null,
  }));
  return { market, deals };
}

/** An option is shown as its protection would be dealt. */
function legOf({ pair, option }: OpenDeal, currency: string, minor: bigint): string {
  if (!option) return amountOf(money(currency, minor));
  const { terms } = option;
  const { sell, buy } = exchange(protectedIn(terms), terms.fixedSide, { pair, value: terms.strike });
  return amountOf(currency === sell.currency ? sell : money(currency, -buy.minor));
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
    deals: await mapInTurns(deals, ({ valueMinor, ...deal }) => ({
      ...deal,
      currencyPair: deal.pair,
      product: deal.option?.terms.product ?? deal.product,
      baseAmount: legOf(deal, baseOf(deal.pair), deal.baseMinor),
      counterAmount: legOf(deal, counterOf(deal.pair), deal.counterMinor),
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
