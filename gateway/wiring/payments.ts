import type { Bank } from '../modules/transfers/bank-formats/index.js';
import { batchesModule } from '../modules/transfers/batches/index.js';
import { beneficiariesModule, type PayeeChecker } from '../modules/transfers/beneficiaries/index.js';
import { channelsModule } from '../modules/transfers/channels/index.js';
import { customersModule } from '../modules/parties/customers/index.js';
import { paymentsModule } from '../modules/transfers/payments/index.js';
import type { Module } from '../platform/module.js';
import { afterRestoreWorkflow } from '../workflows/after-restore.js';
import { bankNoticesWorkflow } from '../workflows/bank-notices.js';
import { sendMoneyWorkflow } from '../workflows/send-money.js';

export interface PaymentAdapters {
  readonly bank?: Bank;
  readonly payeeChecker?: PayeeChecker;
}

export function paymentModules({ bank, payeeChecker }: PaymentAdapters): Module[] {
  return [
    batchesModule(payeeChecker),
    beneficiariesModule(payeeChecker),
    channelsModule,
    customersModule,
    paymentsModule(bank),
    afterRestoreWorkflow,
    bankNoticesWorkflow(bank),
    sendMoneyWorkflow,
  ];
}
