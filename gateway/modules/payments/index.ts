import { sweep } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import type { Bank } from '../banking/index.js';
import { scheduledForToday, startScheduled } from './commands/start-scheduled.js';
import { paymentRows } from './queries.js';
import { paymentJobs } from './reactions.js';
import { routes } from './routes.js';

export { approvePayment } from './commands/approve.js';
export { authorisePayment } from './commands/authorise.js';
export { createPayment } from './commands/create.js';
export { createFromBatch } from './commands/create-from-batch.js';
export { recordBankOutcome } from './commands/record-outcome.js';
export { feeMinorFor } from './payment.js';
export { unbindPayments } from './commands/unbind.js';

export function paymentsModule(bank: Bank | undefined): Module {
  return {
    feeds: [paymentRows],
    routes,
    jobs: paymentJobs(bank),
    schedules: [sweep('start scheduled payments', 30_000, scheduledForToday, startScheduled)],
  };
}
