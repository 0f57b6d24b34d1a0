import * as cash from '../cash/contract.js';
import * as views from '../cash/views.js';

export const CASH_CONTRACTS = [cash, views];
