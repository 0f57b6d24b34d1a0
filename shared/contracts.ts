import * as approvals from './approvals/contract.js';
import * as batches from './batches/contract.js';
import * as beneficiaries from './beneficiaries/contract.js';
import * as clients from './clients/contract.js';
import { isEndpoint, type Endpoint } from './contract/endpoint.js';
import { isFeed, type Feed } from './contract/feed.js';
import * as conversions from './conversions/contract.js';
import * as demo from './demo/contract.js';
import * as deposits from './deposits/contract.js';
import * as identity from './identity/contract.js';
import * as ledger from './ledger/contract.js';
import * as limits from './limits/contract.js';
import * as margin from './margin/contract.js';
import * as monitoring from './monitoring/contract.js';
import * as notifications from './notifications/contract.js';
import * as operations from './operations/contract.js';
import * as orders from './orders/contract.js';
import * as payments from './payments/contract.js';
import * as pricing from './pricing/contract.js';
import * as screening from './screening/contract.js';
import * as tenants from './tenants/contract.js';
import * as treasury from './treasury/contract.js';

const declared = [
  // One line for each contract file, in alphabetical order.
  approvals,
  batches,
  beneficiaries,
  clients,
  conversions,
  deposits,
  identity,
  ledger,
  limits,
  margin,
  monitoring,
  notifications,
  operations,
  orders,
  payments,
  pricing,
  screening,
  tenants,
  treasury,
].flatMap((file) => Object.values<unknown>(file));

/** Every contract. The gateway refuses to start unless it serves exactly these, and the access test walks them. */
export const ENDPOINTS: readonly Endpoint[] = declared.filter(isEndpoint);
export const FEEDS: readonly Feed[] = declared.filter(isFeed);
export const DEMO_ENDPOINTS: readonly Endpoint[] = Object.values<unknown>(demo).filter(isEndpoint);
