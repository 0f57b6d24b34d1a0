// The general ledger's accounts. Outside compliance nobody knows what is frozen or held, so neither does it.
import { wordsOf } from '../text/words.js';

export const ACCOUNT_CLASSES = ['assets', 'liabilities', 'equity', 'income', 'expenses'] as const;
export type AccountClass = (typeof ACCOUNT_CLASSES)[number];

/** Each with its class, and the code that it has until the tenant gives its own. */
const CHART = {
  bank: ['assets', '1000'],
  provider: ['assets', '1100'],
  providerCollateral: ['assets', '1110'],
  receivable: ['assets', '1200'],
  loans: ['assets', '1210'],
  debtProvision: ['assets', '1220'],
  dealAssets: ['assets', '1300'],
  prepayments: ['assets', '1400'],
  position: ['assets', '1900'],
  available: ['liabilities', '2000'],
  reserved: ['liabilities', '2010'],
  margin: ['liabilities', '2020'],
  collateral: ['liabilities', '2030'],
  depositsInProcess: ['liabilities', '2100'],
  suspense: ['liabilities', '2110'],
  owedToProviders: ['liabilities', '2200'],
  dealLiabilities: ['liabilities', '2300'],
  accruals: ['liabilities', '2400'],
  capital: ['equity', '3000'],
  spreadRevenue: ['income', '4000'],
  optionRevenue: ['income', '4010'],
  globalRevenue: ['income', '4020'],
  feeRevenue: ['income', '4030'],
  interestRevenue: ['income', '4040'],
  tradingProfit: ['income', '4100'],
  currencyGains: ['income', '4110'],
  bankInterest: ['income', '4200'],
  debtsRecovered: ['income', '4210'],
  otherIncome: ['income', '4220'],
  unrealisedConversions: ['income', '4500'],
  unrealisedOptions: ['income', '4510'],
  unrealisedCovers: ['income', '4520'],
  unrealisedPosition: ['income', '4530'],
  unrealisedOwnFunds: ['income', '4540'],
  badDebts: ['expenses', '5000'],
  errors: ['expenses', '5010'],
  goodwill: ['expenses', '5020'],
  bankCharges: ['expenses', '5030'],
  differences: ['expenses', '5040'],
  otherExpenses: ['expenses', '5050'],
} as const satisfies Record<string, readonly [AccountClass, string]>;

export type BookAccount = keyof typeof CHART;
export const BOOK_ACCOUNTS = Object.keys(CHART) as BookAccount[];

export const classOf = (account: BookAccount): AccountClass => CHART[account][0];
export const usualCodeOf = (account: BookAccount): string => CHART[account][1];
export const isProfit = (account: BookAccount) => ['income', 'expenses'].includes(classOf(account));
export const isUnrealised = (account: BookAccount) => account.startsWith('unrealised');
/** What is owned or owed in a currency is carried at the closing rate. Profit and capital keep the rate of their day. */
export const isMonetary = (account: BookAccount) =>
  account !== 'position' && ['assets', 'liabilities'].includes(classOf(account));
/** Profit that each day's end works out, and that no business posts. */
export const isWorkedOut = (account: BookAccount) =>
  isUnrealised(account) || account === 'tradingProfit' || account === 'currencyGains';
/** The ledger keeps own funds in their currencies, so their gain needs no journal there. */
export const isPostedAtClose = (account: BookAccount) =>
  isWorkedOut(account) && account !== 'currencyGains' && account !== 'unrealisedOwnFunds';

const WALLETS = ['available', 'reserved', 'frozen', 'margin', 'collateral'];

const NAMES: Readonly<Record<string, string>> = {
  bank: 'Cash at banks',
  currencyGains: 'Realised on own funds',
  dealAssets: 'Open deals in our favour',
  dealLiabilities: 'Open deals against us',
  errors: 'Dealing errors',
  position: 'Currency position',
  provider: 'Liquidity providers',
  receivable: 'Owed by clients',
  spreadRevenue: 'Sales revenue',
  tradingProfit: 'Realised trading profit',
  unrealisedConversions: 'Unrealised on conversions',
  unrealisedCovers: 'Unrealised on covers',
  unrealisedOptions: 'Unrealised on options',
  unrealisedOwnFunds: 'Unrealised on own funds',
  unrealisedPosition: 'Unrealised on the position',
} satisfies Partial<Record<BookAccount, string>>;

/** Of any account, the ledger's own too. */
export const nameOfAccount = (kind: string) =>
  WALLETS.includes(kind) ? `Clients' wallets: ${kind}` : (NAMES[kind] ?? wordsOf(kind));
