// Which of a feed's figures can be added up. Rates, limits and running balances cannot.
import { baseOf, counterOf } from '#shared/money/pair';
import { NOT_STANDING } from '../standing.js';

/** The key of the field that has the currency, and how to read it there if it is not the code itself. */
type CurrencyOf = readonly [key: string, read?: (value: string) => string];

export interface Sums {
  readonly amounts: Readonly<Record<string, CurrencyOf>>;
  readonly notStanding?: readonly string[];
}

const amounts = (keys: readonly string[], currency: CurrencyOf = ['currencyCode']) =>
  Object.fromEntries(keys.map((key) => [key, currency]));
const of = (...keys: string[]): Sums => ({ amounts: amounts(keys) });
const unless = (notStanding: readonly string[], sums: Sums): Sums => ({ ...sums, notStanding });

const SIDES = { sellAmount: ['sellCurrencyCode'], buyAmount: ['buyCurrencyCode'] } as const;
const [BASE, COUNTER] = [['currencyPair', baseOf] as const, ['currencyPair', counterOf] as const];
const UNDECIDED = ['pendingApproval', 'rejected', 'withdrawn'];

const conversions = unless(NOT_STANDING.conversions, { amounts: { ...SIDES, spread: ['profitCurrency'] } });
const payments = unless(NOT_STANDING.payments, of('amount', 'fee'));
const positions = { amounts: { baseAmount: BASE, counterAmount: COUNTER } };
const notionals = {
  amounts: amounts(['protectionNotional', 'obligationNotional'], ['notionalCurrencyCode']),
};

export const SUMS: Readonly<Record<string, Sums>> = {
  conversions,
  rollovers: conversions,
  orders: unless(NOT_STANDING.orders, { amounts: SIDES }),
  options: unless(NOT_STANDING.options, notionals),
  optionQuotations: unless(
    ['requested', 'taken', 'quoted', 'repriced', 'expired', 'cancelled', 'rejected'],
    notionals,
  ),
  covers: unless(NOT_STANDING.covers, { amounts: { filledAmount: BASE, counterAmount: COUNTER } }),
  positions,
  datedPositions: positions,
  marginCalls: of('amount', 'paid', 'outstanding'),

  payments,
  individualPayments: payments,
  deposits: unless(NOT_STANDING.deposits, of('amount', 'refunded')),
  refunds: unless(['pendingApproval', 'failed', 'declined'], of('amount')),
  suspense: unless(['split'], of('amount')),
  cashTransfers: unless(UNDECIDED, of('amount')),
  cashFlow: of('moneyIn', 'moneyOut'),
  cashLadder: of('moneyIn', 'moneyOut'),
  capitalAccounts: of('balance'),
  accountFunds: of('holds', 'available'),
  providerBalances: of('due', 'unarranged', 'later'),
  bankAgreements: of('ledger', 'statement', 'onlyAtBank', 'onlyInBooks', 'unexplained'),
  bankLines: of('amount'),
  bookEntries: of('amount'),
  matches: unless([...UNDECIDED, 'unmatched'], of('bankAmount', 'bookAmount', 'difference')),
  restoredItems: of('amount'),
  safeguardedAccounts: of('atBank', 'inTransit', 'ledger', 'unexplained'),
  safeguarding: of('owed', 'atBank', 'inTransit', 'surplus'),

  balances: of('available', 'reserved', 'margin', 'collateral'),
  transactions: of('amount'),
  postings: of('amount'),
  receivables: of('amount', 'owed'),
  debts: of('owed', 'provided', 'writtenOff', 'recovered'),
  facilities: of('used', 'owed', 'dueSoon', 'overdueUpTo7Days', 'overdueOver7Days'),
  loans: unless(NOT_STANDING.loans, of('principal', 'fee', 'interest', 'penalty', 'totalOwed')),
  goodwill: unless(UNDECIDED, of('amount')),
  approvals: unless(['rejected', 'withdrawn'], of('amount')),

  iftiTransfers: unless(['excluded'], of('amount')),
  ptrTransfers: unless(['excluded'], of('amount')),
};
