export {
  freezeFunds,
  fundsArrived,
  meetRequests,
  releaseFunds,
  requestFunds,
  reserveFunds,
  spendFunds,
} from './requests.js';
export { isReserved, promisedMinor } from './store.js';
