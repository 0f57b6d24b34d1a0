import * as bankAccounts from '../bank-accounts/contract.js';
import * as deposits from '../deposits/contract.js';
import * as ledger from '../ledger/contract.js';

export const MONEY_IN_CONTRACTS = [bankAccounts, deposits, ledger];
