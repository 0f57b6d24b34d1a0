import { cashModule } from '../modules/cash/index.js';
import { reconciliationModule, type StatementSource } from '../modules/reconciliation/index.js';
import { statementsModule } from '../modules/statements/index.js';
import type { Module } from '../platform/module.js';
import { cashReports } from '../reports/cash.js';

export interface CashAdapters {
  readonly statements?: StatementSource;
}

export function cashModules({ statements }: CashAdapters): Module[] {
  return [cashModule, cashReports, reconciliationModule(statements), statementsModule];
}
