import * as options from '../modules/dealing/options/contract.js';

export const OPTIONS_CONTRACTS = [options];
