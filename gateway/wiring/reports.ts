import type { Messengers } from '../modules/parties/sign-in/index.js';
import type { Module, Platform } from '../platform/module.js';
import { auditLog } from '../reports/audit-log/index.js';
import { booksReport } from '../reports/books.js';
import { reportBuilder } from '../reports/builder/index.js';
import { cashReports } from '../reports/cash.js';
import { dashboardReport } from '../reports/dashboard.js';
import { feedExports } from '../reports/exports/index.js';
import { generalLedger } from '../reports/general-ledger/index.js';
import { monthEnd } from '../reports/month-end/index.js';
import { revenueReport } from '../reports/revenue.js';
import { setupReport } from '../reports/setup.js';
import { clientStatements } from '../reports/statements/index.js';
import { reportTemplates } from '../reports/templates/index.js';
import { transactionsReport } from '../reports/transactions.js';
import { valuationReport } from '../reports/valuation/index.js';
import { strandedWork } from '../reports/verify-work/index.js';
import { verifyReport } from '../reports/verify.js';

/** `all` gives every module of the gateway, any of whose feeds can be exported. */
export function reportModules(
  platform: Platform,
  { mailer }: Messengers,
  all: () => readonly Module[],
): Module[] {
  return [
    auditLog,
    booksReport,
    cashReports,
    clientStatements(platform),
    dashboardReport,
    feedExports(platform, () => all().flatMap((module) => module.feeds ?? [])),
    generalLedger(platform),
    monthEnd(platform),
    reportBuilder(platform),
    reportTemplates,
    revenueReport,
    setupReport(mailer !== undefined),
    strandedWork(platform),
    transactionsReport,
    valuationReport,
    verifyReport,
  ];
}
