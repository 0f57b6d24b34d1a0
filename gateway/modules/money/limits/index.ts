import type { Module } from '#gateway/platform/module';
import { companyLimitRows, memberLimitRows } from './queries.js';
import { routes } from './routes.js';

export {
  audMinorOf,
  audMinorOfDeal,
  checkLimits,
  claimLimits,
  requireCompanyLimits,
  requireHedgingRoom,
  userBreachOf,
  type Breach,
} from './assess.js';
export { changeCompanyLimits } from './change.js';
export { setLimits, type LimitedItem } from './store.js';
export { companyTermsOf, maxLossesOf } from './terms.js';
export { requireUnfundedRoom } from './unfunded.js';
export { recordUsage, releaseUsage, resizeUsage, settleUsage } from './usage.js';

export const limitsModule: Module = { feeds: [companyLimitRows, memberLimitRows], routes };
