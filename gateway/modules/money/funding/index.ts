export { awaitedByDay } from './awaited.js';
export { carveHold } from './carve.js';
export {
  DEBT_PAID,
  DEBT_RAISED,
  debtsOf,
  describeDebts,
  payoutJudgeOf,
  requireDebtsCovered,
  requireNoDebt,
} from './debts.js';
import { listReceivables } from '#shared/modules/money/ledger/contract';
import { readList } from '#gateway/platform/http/route';
import { sweep } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { countAwaitedCash } from './awaited.js';
import { companiesShortOfHeld, fillHolds } from './holds.js';
import { receivableRows } from './receivables.js';

export { lockActiveCompany, requireNotStopped } from './default.js';
export { fillHolds, HOLD_EASED, holdCredit, holdsFor, isShortOfHeld, moveHolds } from './holds.js';
export {
  debtChanges,
  followRepayment,
  impairmentOf,
  provideFor,
  writeBack,
  writeOff,
  type Owing,
} from './impairments.js';
export { collect } from './receivables.js';
export {
  freezeFunds,
  fundsArrived,
  meetRequests,
  meetWaitingPayments,
  prioritiseRequest,
  releaseFunds,
  requestFunds,
  reserveFunds,
  SOURCE_TOPIC,
  spendFunds,
  unbindRequest,
  withdrawRequest,
} from './requests.js';
export { mergeHold } from './merge.js';
export { dealWithId } from './questions.js';
export { isReserved, promisedMinor } from './store.js';

export const fundingModule: Module = {
  feeds: [receivableRows],
  routes: [readList(receivableRows, listReceivables)],
  schedules: [sweep('fill holds', 5000, companiesShortOfHeld, fillHolds), countAwaitedCash],
};
