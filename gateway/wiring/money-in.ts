import { depositsModule } from '../modules/deposits/index.js';
import { fundingModule } from '../modules/funding/index.js';
import { ledgerModule } from '../modules/ledger/index.js';
import type { Module } from '../platform/module.js';
import { verifyReport } from '../reports/verify.js';

export function moneyInModules(): Module[] {
  return [depositsModule, fundingModule, ledgerModule, verifyReport];
}
