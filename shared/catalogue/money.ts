import * as approvals from '../modules/money/approvals/contract.js';
import * as badDebts from '../modules/money/bad-debts/contract.js';
import * as credit from '../modules/money/credit/contract.js';
import * as goodwill from '../modules/money/goodwill/contract.js';
import * as ledger from '../modules/money/ledger/contract.js';
import * as limits from '../modules/money/limits/contract.js';
import * as manualJournals from '../modules/money/manual-journals/contract.js';

export const MONEY_CONTRACTS = [approvals, badDebts, credit, goodwill, ledger, limits, manualJournals];
