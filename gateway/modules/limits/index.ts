import type { Module } from '#gateway/platform/module';

export {
  audMinorOf,
  audMinorOfDeal,
  claimLimits,
  recordUsage,
  releaseUsage,
  requireCompanyLimits,
  settleUsage,
  userBreachOf,
  type Breach,
  type LimitedItem,
} from './assess.js';
export { setLimits } from './store.js';
export { companyTermsOf, type CompanyTerms } from './terms.js';

export const limitsModule: Module = {};
