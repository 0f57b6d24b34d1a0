import * as credit from '../credit/contract.js';

export const CREDIT_CONTRACTS = [credit];
