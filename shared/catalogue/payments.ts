import * as bankFiles from '../bank-files/contract.js';
import * as batches from '../batches/contract.js';
import * as beneficiaryChanges from '../beneficiaries/changes.js';
import * as beneficiaries from '../beneficiaries/contract.js';
import * as channels from '../channels/contract.js';
import * as customers from '../customers/contract.js';
import * as payments from '../payments/contract.js';
import * as restores from '../restores/contract.js';
import * as statements from '../statements/contract.js';

export const PAYMENT_CONTRACTS = [
  bankFiles,
  batches,
  beneficiaries,
  beneficiaryChanges,
  channels,
  customers,
  payments,
  restores,
  statements,
];
