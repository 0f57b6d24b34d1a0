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

export const limitsModule: Module = {};
