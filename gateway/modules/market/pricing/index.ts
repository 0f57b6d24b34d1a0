import type { Module, Platform } from '#gateway/platform/module';
import { answers } from './answers.js';
import { calendarChangeRows } from './calendars.js';
import { candleRecorder } from './candles.js';
import { curveRows } from './curves.js';
import { haltRows } from './halts.js';
import type { LiveMarket } from './live-market.js';
import { marginRows } from './margins.js';
import { rateChannel } from './rate-channel.js';
import { secondPruning, secondRecorder } from './record/recorder.js';
import { pricingRoutes } from './routes.js';

export { calendarOf } from './calendars.js';
export { candlesOf, closesBefore, crossOfMids, replaceCandles, storedMid } from './candles.js';
export type { PairCandle, StoredMid } from './candles.js';
export { curves, curvesOf, setCurve } from './curves.js';
export type { ForwardCurve } from './forward-curve.js';
export { requireDealing, requireTradingDay, wasHalted } from './halts.js';
export { followForwards, type ForwardFactors } from './implied-curve.js';
export { LiveMarket, type RateSource } from './live-market.js';
export { marginOf, setMargins } from './margins.js';
export { marketAt, marketToKeep, priceAt, pricerAt, type PastMarket } from './past-market.js';
export { dealAt, knownPrice, livePrice } from './price.js';
export { Pricer, pricerOf, type Basis } from './pricer.js';
export {
  companyOfQuote,
  createQuote,
  datesOf,
  getQuote,
  lockFirmQuote,
  mustPayAtOnce,
  spotRateFor,
} from './quotes.js';
export type { Quote } from './quote.js';
export { BLOCK_MS, blockStartOf, SECOND_MS, secondAt } from './record/block.js';
export {
  curvesBehind,
  keepQuote,
  markQuoteTaken,
  presentQuoteRecord,
  quoteRows,
  selectQuotes,
} from './record/quote-record.js';
export { saveBlocks, secondsOf, type Span } from './record/seconds.js';
export { tenorTable } from './tenor-table.js';

/** Without `recordDays`, the market's seconds are neither recorded nor pruned. */
export function pricingModule(platform: Platform, market: LiveMarket, recordDays?: number): Module {
  const rates = rateChannel(platform, market);
  return {
    channels: [rates],
    services: [market, rates],
    duties: [
      () => candleRecorder(platform, market),
      ...(recordDays ? [() => secondRecorder(platform, market)] : []),
    ],
    schedules: recordDays ? [secondPruning(platform, recordDays)] : [],
    answers,
    feeds: [calendarChangeRows, curveRows, haltRows, marginRows],
    routes: pricingRoutes(market),
  };
}
