import { tradeDateAt } from '#shared/calendar/zone';
import { decimalsOf } from '#shared/money/currency';
import * as contract from '#shared/pricing/contract';
import { ownCompanyId } from '#gateway/platform/actor';
import { command, read } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { candleRecorder, candlesOf } from './candles.js';
import { datesOfTenor } from './dates.js';
import type { LiveMarket } from './live-market.js';
import { createQuote, presentQuote } from './quotes.js';
import { rateChannel } from './rate-channel.js';

export { replaceCandles, type PairCandle } from './candles.js';
export { spotDateAt } from './dates.js';
export { LiveMarket, type RateSource } from './live-market.js';
export { marginsOf, setMargins } from './margins.js';
export { dealAt, knownPrice, livePrice } from './price.js';
export { createQuote, takeQuote, type Quote } from './quotes.js';

export function pricingModule(platform: Platform, market: LiveMarket): Module {
  const rates = rateChannel(platform, market);
  return {
    channels: [rates],
    services: [candleRecorder(platform, market), market, rates],
    routes: [
      command(contract.createQuote, async (context, { body }) =>
        presentQuote(context, await createQuote(context, ownCompanyId(context.actor), body)),
      ),
      read(contract.getValueDate, ({ now }, { query }) =>
        datesOfTenor(query.pair, query.tradeDate ?? tradeDateAt(now), query.tenor),
      ),
      read(contract.getCandles, (context, { query }) => candlesOf(context, query.pair, query.interval)),
      read(contract.listCurrencies, () =>
        market.currencies.map((currencyCode) => ({ currencyCode, decimals: decimalsOf(currencyCode) })),
      ),
    ],
  };
}
