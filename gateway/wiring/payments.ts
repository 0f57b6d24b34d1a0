import type { Bank } from '../modules/banking/index.js';
import { batchesModule } from '../modules/batches/index.js';
import { beneficiariesModule } from '../modules/beneficiaries/index.js';
import { customersModule } from '../modules/customers/index.js';
import { paymentsModule } from '../modules/payments/index.js';
import type { Module } from '../platform/module.js';
import { bankNoticesWorkflow } from '../workflows/bank-notices.js';

export interface PaymentAdapters {
  readonly bank?: Bank;
}

export function paymentModules({ bank }: PaymentAdapters): Module[] {
  return [
    batchesModule,
    beneficiariesModule,
    customersModule,
    paymentsModule(bank),
    bankNoticesWorkflow(bank),
  ];
}
