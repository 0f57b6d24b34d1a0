import type { Module } from '#gateway/platform/module';
import type { Bank } from '../bank-formats/index.js';
import { answers } from './answers.js';
import { debitFileRows, depositRows, refundRows, suspenseRows } from './queries.js';
import { depositJobs, schedules } from './reactions.js';
import { routesWith } from './routes.js';
import { deposits } from './store.js';

export { BANK_REPORTS_WITHIN_MS } from './deposit.js';
export { HOUSE_ID } from './bank-line.js';
export { announceDeposit } from './commands/announce.js';
export { confirmDeposit } from './commands/confirm.js';
export { requestDebit, withdrawDebits } from './commands/debit.js';
export { receiveBankCredit } from './commands/receive.js';
export { isRefundReference, recordRefundNotice } from './commands/refund-outcome.js';
export { requestRefund } from './commands/refund.js';
export { obstacle as refundObstacle } from './commands/screen-refund.js';

export { depositRows } from './queries.js';
export { screenPossiblePayers } from './rescreen.js';
export { depositSeen } from './sight.js';

export const getDeposit = deposits.get;

export function depositsModule(bank: Bank | undefined): Module {
  return {
    answers,
    feeds: [depositRows, suspenseRows, refundRows, debitFileRows],
    routes: routesWith(bank !== undefined),
    jobs: depositJobs(bank),
    schedules,
  };
}
