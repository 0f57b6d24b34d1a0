import * as reconciliation from '../reconciliation/contract.js';

export const RECONCILIATION_CONTRACTS = [reconciliation];
