import type { Module } from '#gateway/platform/module';
import type { Bank } from '../banking/index.js';
import { paymentRows } from './queries.js';
import { paymentJobs } from './reactions.js';
import { routes } from './routes.js';

export { approvePayment } from './commands/approve.js';
export { authorisePayment } from './commands/authorise.js';
export { createPayment } from './commands/create.js';
export { recordBankOutcome } from './commands/record-outcome.js';
export { unbindPayments } from './commands/unbind.js';

export function paymentsModule(bank: Bank | undefined): Module {
  return { feeds: [paymentRows], routes, jobs: paymentJobs(bank) };
}
