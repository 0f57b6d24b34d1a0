import * as approvals from './modules/money/approvals/contract.js';
import { COMPLIANCE_CONTRACTS } from './catalogue/compliance.js';
import { MONEY_IN_CONTRACTS } from './catalogue/money-in.js';
import { PAYMENT_CONTRACTS } from './catalogue/payments.js';
import { PEOPLE_CONTRACTS } from './catalogue/people.js';
import { SUPPORT_CONTRACTS } from './catalogue/support.js';
import { RECONCILIATION_CONTRACTS } from './catalogue/reconciliation.js';
import { CASH_CONTRACTS } from './catalogue/cash.js';
import { REPORTING_CONTRACTS } from './catalogue/reporting.js';
import { OPTIONS_CONTRACTS } from './catalogue/options.js';
import { CREDIT_CONTRACTS } from './catalogue/credit.js';
import { CONNECTIONS_CONTRACTS } from './catalogue/connections.js';
import { PARTNERS_CONTRACTS } from './catalogue/partners.js';
import { isEndpoint, type Endpoint } from './contract/endpoint.js';
import { isFeed, type Feed } from './contract/feed.js';
import * as conversions from './modules/dealing/conversions/contract.js';
import * as demo from './demo/contract.js';
import * as limits from './modules/money/limits/contract.js';
import * as margin from './modules/dealing/margin/contract.js';
import * as operations from './modules/services/operations/contract.js';
import * as orders from './modules/dealing/orders/contract.js';
import * as pricing from './modules/market/pricing/contract.js';
import * as treasury from './modules/dealing/hedging/contract.js';

const files: readonly object[] = [
  ...[approvals, conversions, limits, margin, operations, orders, pricing, treasury],
  ...PAYMENT_CONTRACTS,
  ...MONEY_IN_CONTRACTS,
  ...SUPPORT_CONTRACTS,
  ...PEOPLE_CONTRACTS,
  ...COMPLIANCE_CONTRACTS,
  ...RECONCILIATION_CONTRACTS,
  ...CASH_CONTRACTS,
  ...REPORTING_CONTRACTS,
  ...OPTIONS_CONTRACTS,
  ...CREDIT_CONTRACTS,
  ...CONNECTIONS_CONTRACTS,
  ...PARTNERS_CONTRACTS,
];
const declared = files.flatMap((file): unknown[] => Object.values(file));

/** Every contract. The gateway refuses to start unless it serves exactly these, and the access test walks them. */
export const ENDPOINTS: readonly Endpoint[] = declared.filter(isEndpoint);
export const FEEDS: readonly Feed[] = declared.filter(isFeed);
export const DEMO_ENDPOINTS: readonly Endpoint[] = Object.values<unknown>(demo).filter(isEndpoint);
