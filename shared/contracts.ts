import { COMPLIANCE_CONTRACTS } from './catalogue/compliance.js';
import { DEALING_CONTRACTS } from './catalogue/dealing.js';
import { MARKET_CONTRACTS } from './catalogue/market.js';
import { MONEY_CONTRACTS } from './catalogue/money.js';
import { PARTY_CONTRACTS } from './catalogue/parties.js';
import { REPORT_CONTRACTS } from './catalogue/reports.js';
import { SERVICE_CONTRACTS } from './catalogue/services.js';
import { TRANSFER_CONTRACTS } from './catalogue/transfers.js';
import { isEndpoint, type Endpoint } from './contract/endpoint.js';
import { isFeed, type Feed } from './contract/feed.js';
import * as demo from './demo/contract.js';

const files: readonly object[] = [
  ...PARTY_CONTRACTS,
  ...MONEY_CONTRACTS,
  ...MARKET_CONTRACTS,
  ...COMPLIANCE_CONTRACTS,
  ...DEALING_CONTRACTS,
  ...TRANSFER_CONTRACTS,
  ...SERVICE_CONTRACTS,
  ...REPORT_CONTRACTS,
];
const declared = files.flatMap((file): unknown[] => Object.values(file));

/** Every contract. The gateway refuses to start unless it serves exactly these, and the access test walks them. */
export const ENDPOINTS: readonly Endpoint[] = declared.filter(isEndpoint);
export const FEEDS: readonly Feed[] = declared.filter(isFeed);
export const DEMO_ENDPOINTS: readonly Endpoint[] = Object.values<unknown>(demo).filter(isEndpoint);
