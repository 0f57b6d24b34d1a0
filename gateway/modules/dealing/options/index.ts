import { sweep } from '#gateway/platform/jobs/job';
import type { Module, Platform } from '#gateway/platform/module';
import type { LiveMarket } from '../../market/pricing/index.js';
import { answers } from './answers.js';
import { barrierWatch } from './barrier-watch.js';
import { optionsOvertaken, progressOption } from './commands/expire.js';
import { expireQuotation, quotesRunOut } from './commands/quote.js';
import { markOptions } from './marks.js';
import { optionRows, quotationRows } from './queries.js';
import { routes } from './routes.js';
import { options } from './store.js';
import { volatilityRows } from './volatility.js';

export { forceCloseOut, planCloseOut } from './commands/close.js';
export { executeQuotation } from './commands/execute.js';
export { attachConfirmation, moveQuotation, quoteQuotation, requestQuotation } from './commands/quote.js';
export { optionHoldingsOf } from './marks.js';
export { modelOver, type Model } from './model.js';
export { dealOfLeg, exercisedRoleOf, type Option } from './option.js';
export { volatilities } from './volatility.js';

export const getOption = options.get;

export function optionsModule(platform: Platform, market: LiveMarket): Module {
  return {
    answers,
    feeds: [volatilityRows, quotationRows, optionRows],
    routes,
    schedules: [
      sweep('expire option quotes', 5000, quotesRunOut, expireQuotation),
      sweep('expire options', 2000, optionsOvertaken, progressOption),
      markOptions,
    ],
    services: [barrierWatch(platform, market)],
  };
}
