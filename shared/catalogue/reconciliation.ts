import * as reconciliation from '../modules/transfers/reconciliation/contract.js';

export const RECONCILIATION_CONTRACTS = [reconciliation];
