import { bankAccountsModule } from '../modules/transfers/bank-accounts/index.js';
import type { Bank } from '../modules/transfers/bank-formats/index.js';
import { depositsModule } from '../modules/transfers/deposits/index.js';
import { fundingModule } from '../modules/money/funding/index.js';
import { ledgerModule } from '../modules/money/ledger/index.js';
import type { Module } from '../platform/module.js';
import { transactionsReport } from '../reports/transactions.js';
import { verifyReport } from '../reports/verify.js';
import { debitedConversionsWorkflow } from '../workflows/debited-conversions.js';

export function moneyInModules({ bank }: { readonly bank?: Bank }): Module[] {
  return [
    bankAccountsModule,
    depositsModule(bank),
    debitedConversionsWorkflow,
    fundingModule,
    ledgerModule,
    transactionsReport,
    verifyReport,
  ];
}
