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
