import * as bankAccounts from '../modules/transfers/bank-accounts/contract.js';
import * as deposits from '../modules/transfers/deposits/contract.js';
import * as ledger from '../modules/money/ledger/contract.js';

export const MONEY_IN_CONTRACTS = [bankAccounts, deposits, ledger];
