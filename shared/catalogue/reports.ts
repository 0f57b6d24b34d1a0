import * as books from '../reports/books.js';
import * as reports from '../reports/contract.js';
import * as dashboard from '../reports/dashboard.js';
import * as exports from '../reports/export.js';
import * as generalLedger from '../reports/general-ledger.js';
import * as monthEnd from '../reports/month-end.js';
import * as revenue from '../reports/revenue.js';
import * as setup from '../reports/setup.js';
import * as statement from '../reports/statement.js';
import * as valuation from '../reports/valuation.js';

export const REPORT_CONTRACTS = [
  books,
  reports,
  dashboard,
  exports,
  generalLedger,
  monthEnd,
  revenue,
  setup,
  statement,
  valuation,
];
