import { bankAccountsModule } from '../modules/bank-accounts/index.js';
import type { Bank } from '../modules/banking/index.js';
import { depositsModule } from '../modules/deposits/index.js';
import { fundingModule } from '../modules/funding/index.js';
import { ledgerModule } from '../modules/ledger/index.js';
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
