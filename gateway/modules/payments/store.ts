import { STAFF_PAYMENT_STEPS } from '#shared/payments/contract';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { Payment } from './payment.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    payments: TableOf<Payment, 'timeline' | 'payee'>;
  }
}

export const payments = recordStore<Payment>({
  table: 'payments',
  topic: 'payment',
  jsonColumns: ['payee'],
  staffOnlySteps: STAFF_PAYMENT_STEPS,
});
