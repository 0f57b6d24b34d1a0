import * as bankFiles from '../modules/transfers/bank-files/contract.js';
import * as batches from '../modules/transfers/batches/contract.js';
import * as beneficiaryChanges from '../modules/transfers/beneficiaries/changes.js';
import * as beneficiaries from '../modules/transfers/beneficiaries/contract.js';
import * as channels from '../modules/transfers/channels/contract.js';
import * as customers from '../modules/parties/customers/contract.js';
import * as payments from '../modules/transfers/payments/contract.js';
import * as restores from '../modules/transfers/restores/contract.js';
import * as statements from '../modules/transfers/statements/contract.js';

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
