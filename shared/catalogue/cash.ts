import * as cash from '../modules/transfers/cash/contract.js';
import * as views from '../modules/transfers/cash/views.js';

export const CASH_CONTRACTS = [cash, views];
