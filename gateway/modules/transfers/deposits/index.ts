import type { Module } from '#gateway/platform/module';
import type { Bank } from '../bank-formats/index.js';
import { answers } from './answers.js';
import { debitFileRows, depositRows, refundRows, suspenseRows } from './queries.js';
import { depositJobs, schedules } from './reactions.js';
import { routesWith } from './routes.js';
import { bankLines, deposits } from './store.js';

export { HOUSE_ID, type BankLine } from './bank-line.js';
export { mostFeeIn } from './cash.js';
export { isCorrectable, isReversible, isUnderReview } from './deposit.js';
export { announceDeposit } from './commands/announce.js';
export { confirmDeposit } from './commands/confirm.js';
export { dishonourDebit, requestDebit, withdrawDebits } from './commands/debit.js';
export { freeFromMatch, holdForMatch, moveSuspense } from './commands/explain.js';
export {
  isReported,
  noteCredit,
  particularsOf,
  receiveBankCredit,
  reportDeposit,
} from './commands/receive.js';
export { isRefundReference, recordRefundNotice } from './commands/refund-outcome.js';
export { requestRefund } from './commands/refund.js';
export { obstacle as refundObstacle } from './commands/screen-refund.js';
export { learnOrigin } from './commands/learn-origin.js';
export { reverseDeposit, reverseSuspense } from './commands/take-back.js';

export { detailsOfPayer, tracesOf, unplacedIn, withNews, type Paid } from './origin.js';
export { ownerOf } from './owner.js';
export { depositRows } from './queries.js';
export { rivalsTo } from './questions.js';
export { screenPossiblePayers } from './rescreen.js';
export { depositSeen } from './sight.js';

export const getDeposit = deposits.get;
export const getBankCredit = bankLines.get;

export function depositsModule(bank: Bank | undefined): Module {
  return {
    answers,
    feeds: [depositRows, suspenseRows, refundRows, debitFileRows],
    routes: routesWith(bank !== undefined),
    jobs: depositJobs(bank),
    schedules,
  };
}
