import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, currencyCode, date, id } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, decimal, moment } from '../../../contract/reply.js';

export const ledgerRefusals = defineRefusals({
  insufficientBalance: {
    status: 422,
    text: ['Your {{currency}} balance is not enough.', '您的 {{currency}} 余额不足。'],
  },
  valueDateAhead: {
    status: 422,
    text: ['The value date cannot be after today.', '起息日不能晚于今天。'],
    field: 'valueDate',
  },
  valueDateEarly: {
    status: 422,
    text: ['The value date cannot be before {{day}}.', '起息日不能早于 {{day}}。'],
    field: 'valueDate',
  },
});

export const bankDay = date
  .optional()
  .meta({ description: 'The day on which the bank booked it, if before today' });

export const debtRefusals = defineRefusals({
  moneyOwed: {
    status: 422,
    text: [
      '{{owed}} is owed on this account. Until it is paid, a deal must be paid for from the wallet at once, and the wallet must keep enough to cover it. To pay it, add money or convert another currency into {{currency}}.',
      '该账户尚欠 {{owed}}。还清前，交易须即时从钱包付清，且钱包须留有足以偿还欠款的余额。如需还款，请入金或将其他货币兑换为 {{currency}}。',
    ],
  },
  coverNotMeasurable: {
    status: 409,
    text: [
      '{{owed}} is owed on this account, and without a live rate we cannot tell whether the wallet would still cover it. Try again shortly, or add {{currency}} to pay it.',
      '该账户尚欠 {{owed}}，目前没有实时汇率，无法确认钱包余额是否足以偿还。请稍后重试，或存入 {{currency}} 还款。',
    ],
  },
  companyStopped: {
    status: 422,
    text: [
      'New deals and payments are stopped until the {{owed}} that is owed on this account is paid. To pay it, add money or convert another currency into {{currency}}.',
      '该账户尚欠 {{owed}}，还清前不能进行新的交易和付款。如需还款，请入金或将其他货币兑换为 {{currency}}。',
    ],
  },
});

export const balancesFeed = feed({
  name: 'balances',
  access: ['EWALLET:read', 'HOME:read', 'CLIENT-SERVICE.STATEMENT:read'],
  filter: filterOf({ companyId: id.optional() }),
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    currencyCode: z.string(),
    available: decimal,
    reserved: decimal,
    /** Initial margin on forwards. Like collateral, it is neither available nor part of `reserved`. */
    margin: decimal,
    collateral: decimal,
  }),
});

export const listBalances = listEndpoint(
  balancesFeed,
  'account/accounts/balances',
  'Wallet balances by currency',
);

export const getBalance = endpoint({
  method: 'GET',
  path: 'account/accounts/balance',
  summary: "One currency's balance, which is zero if it has never been used. Staff name the client",
  access: balancesFeed.access,
  query: z.object({ companyId: id.optional(), currencyCode }),
  reply: balancesFeed.row.omit({ id: true }),
});

export const TRANSACTION_KINDS = [
  'deposit',
  'dishonour',
  'refund',
  'conversion',
  'amendment',
  'payment',
  'paymentReturn',
  'repayment',
  'drawdown',
  'loanRepayment',
  'goodwill',
  'option',
  'opening',
  'adjustment',
] as const;
export type TransactionKind = (typeof TRANSACTION_KINDS)[number];

export const transactionsFeed = feed({
  name: 'transactions',
  access: balancesFeed.access,
  /** The dates are in the tenant's time zone, and both are included. */
  filter: filterOf({
    companyId: id.optional(),
    currencyCode: currencyCode.optional(),
    from: date.optional(),
    to: date.optional(),
  }),
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    companyName: z.string(),
    kind: z.enum(TRANSACTION_KINDS),
    currencyCode: z.string(),
    /** Negative for money out. */
    amount: decimal,
    /** All that the wallet held afterwards, reserved money and margin included. */
    balance: decimal,
    record: z
      .object({
        kind: z.enum(['deposit', 'conversion', 'payment', 'loan']),
        id: z.string(),
        referenceNo: z.string(),
      })
      .nullable(),
    creationTime: moment,
  }),
});

export const listTransactions = listEndpoint(
  transactionsFeed,
  'account/transactions',
  'Money in and out of a wallet, with running balances',
);

export const getTransaction = endpoint({
  method: 'GET',
  path: 'account/transactions/{id}',
  summary: 'One wallet transaction',
  access: transactionsFeed.access,
  params: byId,
  reply: transactionsFeed.row,
});

export const receivablesFeed = feed({
  name: 'receivables',
  access: balancesFeed.access,
  filter: balancesFeed.filter,
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    companyName: z.string(),
    currencyCode: z.string(),
    amount: decimal,
    owed: decimal,
    creationTime: moment,
    /** The company is in default, so none of its payments go. */
    isStopped: z.boolean(),
  }),
});

export const listReceivables = listEndpoint(
  receivablesFeed,
  'account/accounts/receivables',
  'Losses and charges that a wallet could not cover. Each takes the next credit in its currency',
);

/** One of the house's bank accounts against its statements. The statement is the ledger, plus the three differences. */
export const bankAgreement = z.object({
  id: z.string(),
  /** Null for the cash that is in no account. */
  accountId: z.string().nullable(),
  name: z.string(),
  currencyCode: z.string(),
  ledger: decimal,
  /** Null until the account has a statement. */
  statement: decimal.nullable(),
  statementDate: day.nullable(),
  /** On a statement and not in the books, and the reverse. */
  onlyAtBank: decimal,
  onlyInBooks: decimal,
  /** What no line or entry accounts for: an opening balance that is not in the books, or a missing statement. */
  unexplained: decimal.nullable(),
  /** The currency's cash that staff can assign to an account. */
  assignable: decimal,
});

export const verifyLedger = endpoint({
  method: 'GET',
  path: 'report/ledger/verify',
  summary:
    'Recompute balances and holds from the postings, compare each bank account with its statement, and list what disagrees',
  access: ['REPORT.ADMIN:read'],
  reply: z.object({
    problems: z.array(z.string()),
    hasWrongCheckpoints: z.boolean(),
    /** How many of the problems are records that wait for a job which no longer exists. */
    strandedRecords: z.number(),
    /** With what is unexplained on each, oldest first. */
    banks: z.array(bankAgreement.extend({ items: z.array(z.string()) })),
    houseBalances: z.array(z.object({ account: z.string(), currencyCode: z.string(), balance: decimal })),
  }),
});

export const rebuildCheckpoints = endpoint({
  method: 'POST',
  path: 'report/ledger/checkpoints/rebuild',
  summary:
    "Discard the checkpoints of the house's balances that disagree with the postings, and make the latest again",
  access: ['SYSTEM-SETTING.GLOBAL:update'],
  reply: z.object({ discarded: z.number() }),
});
