import * as clientApi from '../modules/services/client-api/contract.js';
import * as derivativeReports from '../modules/services/derivative-reports/contract.js';
import * as help from '../modules/services/help/contract.js';
import * as movingIn from '../modules/services/moving-in/contract.js';
import * as operations from '../modules/services/operations/contract.js';
import { ifti, ptr } from '../modules/services/regulatory/contract.js';
import * as support from '../modules/services/support/contract.js';
import * as xero from '../modules/services/xero/contract.js';

export const SERVICE_CONTRACTS = [
  clientApi,
  derivativeReports,
  help,
  movingIn,
  operations,
  ifti,
  ptr,
  support,
  xero,
];
