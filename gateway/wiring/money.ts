import { approvalsModule } from '../modules/money/approvals/index.js';
import { badDebtsModule } from '../modules/money/bad-debts/index.js';
import { creditModule } from '../modules/money/credit/index.js';
import { fundingModule } from '../modules/money/funding/index.js';
import { goodwillModule } from '../modules/money/goodwill/index.js';
import { ledgerModule } from '../modules/money/ledger/index.js';
import { limitsModule } from '../modules/money/limits/index.js';
import { manualJournalsModule } from '../modules/money/manual-journals/index.js';
import type { Module } from '../platform/module.js';

export function moneyModules(): Module[] {
  return [
    approvalsModule,
    badDebtsModule,
    creditModule,
    fundingModule,
    goodwillModule,
    ledgerModule,
    limitsModule,
    manualJournalsModule,
  ];
}
