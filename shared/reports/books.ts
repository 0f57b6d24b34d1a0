import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { currencyCode, date, id, text } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment } from '../contract/reply.js';

export const BOOKKEEPERS = ['CASH-MANAGEMENT.ADMIN:read', 'REPORT.ADMIN:read'] as const;
export const DAY_CLOSERS = ['CASH-MANAGEMENT.ADMIN:update'] as const;

export const bookRefusals = defineRefusals({
  dayClosed: {
    status: 422,
    text: [
      'The books are closed up to {{day}}. Use a later date.',
      '{{day}} 及之前的账目已结账，请使用之后的日期。',
    ],
  },
  dayNotOver: {
    status: 422,
    text: ['{{day}} can be closed once it has been over for five minutes.', '{{day}} 结束五分钟后方可结账。'],
    field: 'day',
  },
  ledgerUnsound: {
    status: 422,
    text: [
      'The day stays open, because the ledger does not verify: {{problem}}',
      '账目核对未通过，无法结账：{{problem}}',
    ],
  },
  booksBehind: {
    status: 409,
    text: [
      'The books are being worked out, and have reached {{day}}. Try again in a few minutes.',
      '账目正在计算，目前已到 {{day}}，请几分钟后再试。',
    ],
  },
  closedByYou: {
    status: 422,
    text: ['Someone else must reopen a day that you closed.', '您结账的日期须由他人重新开启。'],
  },
  monthClosed: {
    status: 422,
    text: [
      'This closing covers days of a closed month, which can never be reopened.',
      '此次结账涵盖已月结的日期，不可重新开启。',
    ],
  },
  laterDayClosed: { status: 422, text: ['Reopen {{day}} first.', '请先重新开启 {{day}}。'] },
});

const instant = z.iso
  .datetime({ offset: true })
  .refine((value) => value >= '1970' && value < '2200', 'Give a moment from 1970 to 2199')
  .meta({ example: '2030-01-15T00:00:00Z' });

const sides = {
  currencyCode: z.string(),
  debit: decimal.nullable(),
  credit: decimal.nullable(),
  /** In the base currency. Both are null for a currency with no rate. */
  baseDebit: decimal.nullable(),
  baseCredit: decimal.nullable(),
};

export const getTrialBalance = endpoint({
  method: 'GET',
  path: 'report/trialbalance',
  summary:
    "Every account's balance by value date before a moment, or else from all that is posted. Clients' wallets are summed",
  access: BOOKKEEPERS,
  query: z.object({ before: instant.optional() }),
  reply: z.object({
    accounts: z.array(z.object({ account: z.string(), name: z.string(), ...sides })),
    /** What `bank` is made of. */
    bankAccounts: z.array(z.object({ accountId: z.string().nullable(), name: z.string(), ...sides })),
    totals: z.array(z.object({ currencyCode: z.string(), debit: decimal, credit: decimal })),
    /** The values are at the closing rates of `day`, or at the market for today. The totals include `rounding`, a credit. */
    base: z.object({
      currencyCode: z.string(),
      day,
      debit: decimal,
      credit: decimal,
      rounding: decimal,
      unpriced: z.array(z.string()),
    }),
  }),
});

export const RECORD_KINDS = [
  'deposit',
  'conversion',
  'payment',
  'cover',
  'suspense',
  'marginCall',
  'loan',
  'option',
  'moveIn',
  'cashTransfer',
  'goodwill',
  'manualJournal',
] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

export const postingsFeed = feed({
  name: 'postings',
  access: BOOKKEEPERS,
  filter: filterOf({
    /** Those that debit or credit this kind of account. */
    account: text(40).optional(),
    /** Those that debit or credit this capital account. */
    accountId: id.optional(),
    currencyCode: currencyCode.optional(),
    companyId: id.optional(),
    journalId: id.optional(),
    before: instant.optional(),
  }),
  row: z.object({
    id: z.string(),
    journalId: z.string(),
    creationTime: moment,
    valueDate: day,
    /** The day to which it belonged, which had been closed. */
    lateFor: day.nullable(),
    cause: z.string(),
    debitBankAccount: z.string().nullable(),
    creditBankAccount: z.string().nullable(),
    debitAccount: z.string(),
    creditAccount: z.string(),
    amount: decimal,
    currencyCode: z.string(),
    companyName: z.string().nullable(),
    record: z.object({ kind: z.enum(RECORD_KINDS), id: z.string(), referenceNo: z.string() }).nullable(),
  }),
});

export const listPostings = listEndpoint(
  postingsFeed,
  'report/postings',
  "The ledger's transfers, each with its cause",
);

export const closedDaysFeed = feed({
  name: 'closedDays',
  access: BOOKKEEPERS,
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    day,
    status: z.enum(['closed', 'reopened']),
    closedBy: z.string(),
    creationTime: moment,
    reopenedBy: z.string().nullable(),
    reason: z.string().nullable(),
    allowedActions: z.array(z.enum(['reopen'])),
  }),
});

export const listClosedDays = listEndpoint(closedDaysFeed, 'report/closeddays', 'Each closing of the books');

export const closeDay = endpoint({
  method: 'POST',
  path: 'report/closeddays',
  summary:
    'Close the books up to the end of a day. Its revaluation and realised profit are posted, and nothing can then be dated in it',
  access: DAY_CLOSERS,
  body: z.object({ day: date }),
  reply: closedDaysFeed.row,
  refusals: [bookRefusals.dayClosed, bookRefusals.dayNotOver, bookRefusals.ledgerUnsound],
});

export const reopenDay = endpoint({
  method: 'PUT',
  path: 'report/closeddays/reopen/{id}',
  summary: 'Undo the latest closing. The person who made it cannot',
  access: DAY_CLOSERS,
  params: z.object({ id }),
  body: z.object({ reason: text(200) }),
  reply: closedDaysFeed.row,
  refusals: [bookRefusals.closedByYou, bookRefusals.laterDayClosed, bookRefusals.monthClosed],
});
