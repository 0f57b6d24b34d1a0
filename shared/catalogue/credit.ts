import * as credit from '../modules/money/credit/contract.js';

export const CREDIT_CONTRACTS = [credit];
