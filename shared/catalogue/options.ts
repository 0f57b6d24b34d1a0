import * as options from '../options/contract.js';

export const OPTIONS_CONTRACTS = [options];
