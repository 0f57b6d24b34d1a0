import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { date, expectedVersion, text } from '../contract/fields.js';
import { day, decimal, version } from '../contract/reply.js';
import { rule } from '../contract/validation.js';
import { BOOKKEEPERS, bookRefusals, DAY_CLOSERS } from './books.js';
import { ACCOUNT_CLASSES, BOOK_ACCOUNTS } from './chart.js';
import { checkPeriod, periodFields, type Period } from './period.js';

const account = z.enum(BOOK_ACCOUNTS);

/** What a reader must know before relying on the figures, which are in `currencyCode`. */
const basis = {
  currencyCode: z.string(),
  /** Figures up to this day no longer change. */
  closedTo: day.nullable(),
  /** It includes today, at the market now. */
  isLive: z.boolean(),
  /** The days on which a rate that mattered was not the last price of the day. */
  estimatedDays: z.array(day),
  /** The currencies that had no rate on some day, and counted for nothing. */
  unpriced: z.array(z.string()),
};
export type Basis = z.output<z.ZodObject<typeof basis>>;

export const PROFIT_GROUPS = ['day', 'pair', 'product', 'dealer'] as const;
export type ProfitGroup = (typeof PROFIT_GROUPS)[number];

const profit = { total: decimal, realised: decimal, unrealised: decimal };

/** Its lines sum to the profit. The first is the figure that it starts from. */
const bridge = z.array(z.object({ id: z.string(), name: z.string(), amount: decimal }));

export const getProfit = endpoint({
  method: 'GET',
  path: 'report/profit',
  summary: 'Profit in the base currency, with bridges from Revenue, from Risk and from the trial balance',
  access: BOOKKEEPERS,
  query: z.object({ ...periodFields, by: z.enum(PROFIT_GROUPS).default('day') }).superRefine(checkPeriod),
  reply: z.object({
    ...basis,
    ...profit,
    /** By account. A cost is negative. */
    parts: z.array(z.object({ account, name: z.string(), isRealised: z.boolean(), amount: decimal })),
    groups: z.array(z.object({ id: z.string(), name: z.string(), ...profit })),
    days: z.array(z.object({ day, ...profit })),
    bridge: z.object({ revenue: bridge, risk: bridge, ledger: bridge }),
  }),
  refusals: [bookRefusals.booksBehind],
});

const sheetLines = z.array(
  z.object({
    account: z.string(),
    name: z.string(),
    /** The currency that it is held in, and how much. Null for what exists only in the base currency. */
    currencyCode: z.string().nullable(),
    amount: decimal.nullable(),
    value: decimal,
  }),
);

export const getBalanceSheet = endpoint({
  method: 'GET',
  path: 'report/balancesheet',
  summary: "Assets, liabilities and equity in the base currency at a day's end",
  access: BOOKKEEPERS,
  query: z.object({ day: date }),
  reply: z.object({
    ...basis,
    day,
    assets: sheetLines,
    liabilities: sheetLines,
    equity: sheetLines,
    totals: z.object({ assets: decimal, liabilities: decimal, equity: decimal }),
  }),
  refusals: [bookRefusals.booksBehind],
});

/** A day's journals, in the order in which they are posted. */
export const JOURNALS = {
  reversal: 'Reversal of the last revaluation',
  business: 'Business of the day',
  retranslation: 'Currency balances at the closing rate',
  realised: 'Realised profit',
  revaluation: 'Revaluation',
} as const;
export type JournalKind = keyof typeof JOURNALS;
export const JOURNAL_KINDS = Object.keys(JOURNALS) as JournalKind[];

export const JOURNAL_FORMATS = ['csv', 'xero', 'hledger'] as const;
export type JournalFormat = (typeof JOURNAL_FORMATS)[number];

/** Xero imports no more from one file. */
export const MOST_XERO_LINES = 300;

export function journalFileName({ from, to, format }: Period & { format: JournalFormat }): string {
  return `Journal ${from} to ${to}${{ csv: '.csv', xero: ' for Xero.csv', hledger: '.journal' }[format]}`;
}

export const downloadJournal = endpoint({
  method: 'GET',
  path: 'report/journal',
  summary: 'The journals for a general ledger, in the base currency and summarised by day',
  access: BOOKKEEPERS,
  query: z
    .object({ ...periodFields, format: z.enum(JOURNAL_FORMATS).default('csv') })
    .superRefine(checkPeriod),
  reply: 'file',
  refusals: [bookRefusals.booksBehind],
});

export const getJournalLines = endpoint({
  method: 'GET',
  path: 'report/journal/lines',
  summary: 'The lines of those journals, and the periods whose files are short enough for Xero',
  access: BOOKKEEPERS,
  query: z.object(periodFields).superRefine(checkPeriod),
  reply: z.object({
    ...basis,
    lines: z.array(
      z.object({
        day,
        journal: z.enum(JOURNAL_KINDS),
        account,
        code: z.string(),
        name: z.string(),
        debit: decimal.nullable(),
        credit: decimal.nullable(),
        /** What moved in the account's own currency. A debit is positive. */
        currencyCode: z.string(),
        amount: decimal,
      }),
    ),
    xeroPeriods: z.array(z.object({ from: day, to: day })),
  }),
  refusals: [bookRefusals.booksBehind],
});

const accountCodes = z.object({
  version,
  accounts: z.array(
    z.object({ account, name: z.string(), class: z.enum(ACCOUNT_CLASSES), code: z.string() }),
  ),
  taxRate: z.string(),
});

export const getAccountCodes = endpoint({
  method: 'GET',
  path: 'report/accountcodes',
  summary: "Each account's code in the tenant's general ledger",
  access: BOOKKEEPERS,
  reply: accountCodes,
});

const code = z
  .string()
  .trim()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9./-]{0,19}$/,
    rule('Enter up to 20 letters, digits, dots or dashes', '请输入最多 20 个字母、数字、点或连字符'),
  )
  .meta({ example: '4000' });

export const setAccountCodes = endpoint({
  method: 'PUT',
  path: 'report/accountcodes',
  summary: 'Map accounts to codes. Several can share one, and those that are left out keep theirs',
  access: DAY_CLOSERS,
  body: z.object({
    codes: z.partialRecord(account, code),
    taxRate: text(50)
      .regex(/^[\p{L}\d]/u, rule('Start with a letter or a digit', '请以字母或数字开头'))
      .optional()
      .meta({ description: "The name of Xero's tax rate for every line" }),
    expectedVersion,
  }),
  reply: accountCodes,
});
