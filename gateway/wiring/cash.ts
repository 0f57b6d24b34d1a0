import { cashModule } from '../modules/transfers/cash/index.js';
import { reconciliationModule, type StatementSource } from '../modules/transfers/reconciliation/index.js';
import { statementsModule } from '../modules/transfers/statements/index.js';
import type { Module } from '../platform/module.js';
import { cashReports } from '../reports/cash.js';

export interface CashAdapters {
  readonly statements?: StatementSource;
}

export function cashModules({ statements }: CashAdapters): Module[] {
  return [cashModule, cashReports, reconciliationModule(statements), statementsModule];
}
