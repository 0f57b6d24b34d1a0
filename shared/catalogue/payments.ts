import * as batches from '../batches/contract.js';
import * as beneficiaries from '../beneficiaries/contract.js';
import * as customers from '../customers/contract.js';
import * as payments from '../payments/contract.js';

export const PAYMENT_CONTRACTS = [batches, beneficiaries, customers, payments];
