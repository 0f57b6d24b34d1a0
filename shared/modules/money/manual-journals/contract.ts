import { z } from 'zod';
import { daysBetween } from '../../../calendar/date.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import {
  amount,
  byId,
  currencyCode,
  date,
  expectedVersion,
  listOf,
  optionalText,
  text,
} from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, decimal, moment, timelineOf, version } from '../../../contract/reply.js';
import { describeMoney, fitsCurrency, money, parseMoney } from '../../../money/money.js';
import { BOOKKEEPERS, bookRefusals } from '../../../reports/books.js';

export const journalRefusals = defineRefusals({
  journalIsYours: {
    status: 422,
    text: ['Someone who had no hand in this journal must approve it.', '须由未参与编制该分录的人员审批。'],
  },
  journalDateAhead: {
    status: 422,
    text: ['A journal cannot be dated after today.', '分录日期不能晚于今天。'],
    field: 'date',
  },
  journalDateEarly: {
    status: 422,
    text: ['This journal cannot be dated before {{day}}.', '该分录的日期不能早于 {{day}}。'],
    field: 'date',
  },
  journalUndoesItself: {
    status: 422,
    text: [
      '{{reference}} reverses itself on {{day}}, so only a reversal that is dated before then changes anything.',
      '{{reference}} 于 {{day}} 自动冲回，冲销日期须早于该日。',
    ],
    field: 'date',
  },
  journalHasReversal: {
    status: 409,
    text: ['{{reference}} is already the reversal of this journal.', '{{reference}} 已是该分录的冲销分录。'],
  },
});

/** The house's accounts that no record or bank statement stands behind. */
export const MANUAL_ACCOUNTS = [
  'accruals',
  'prepayments',
  'capital',
  'otherIncome',
  'otherExpenses',
  'spreadRevenue',
  'optionRevenue',
  'globalRevenue',
  'feeRevenue',
  'interestRevenue',
  'bankInterest',
  'bankCharges',
  'differences',
  'errors',
  'badDebts',
  'debtsRecovered',
] as const;
export type ManualAccount = (typeof MANUAL_ACCOUNTS)[number];

export const JOURNAL_STATUSES = ['pendingApproval', 'posted', 'reversed', 'rejected', 'withdrawn'] as const;
export type JournalStatus = (typeof JOURNAL_STATUSES)[number];
export const JOURNAL_STEPS = [
  'proposed',
  'redated',
  'posted',
  'reversedItself',
  'reversed',
  'rejected',
  'withdrawn',
] as const;
export type JournalStep = (typeof JOURNAL_STEPS)[number];

const MOST_LINES = 50;
/** A mistyped year would otherwise leave an accrual in the books for good. */
const REVERSES_WITHIN_DAYS = 366;

const MAKERS = ['CASH-MANAGEMENT.ADMIN:create'] as const;
const APPROVERS = ['CASH-MANAGEMENT.ADMIN:update'] as const;

const line = z.object({
  account: z.enum(MANUAL_ACCOUNTS, 'Choose an account that no record or bank statement stands behind'),
  side: z.enum(['debit', 'credit']),
  amount,
  description: optionalText(200).default(''),
});
export type JournalLine = z.output<typeof line>;

const dates = z.object({
  date,
  reversesOn: date.nullish().meta({ description: 'The day on which it reverses itself, as an accrual does' }),
});

function checkDates({ date: from, reversesOn }: z.output<typeof dates>, context: z.RefinementCtx): void {
  if (!reversesOn || (reversesOn > from && daysBetween(from, reversesOn) <= REVERSES_WITHIN_DAYS)) return;
  const message = "Choose a day after the journal's date, and within a year of it";
  context.addIssue({ code: 'custom', path: ['reversesOn'], message });
}

export function totalOf(lines: readonly JournalLine[], side: JournalLine['side'], currency: string) {
  const own = lines.filter((each) => each.side === side);
  return money(
    currency,
    own.reduce((sum, each) => sum + parseMoney(each.amount, currency).minor, 0n),
  );
}

function checkLines(lines: readonly JournalLine[], currency: string, context: z.RefinementCtx): void {
  const refuse = (message: string, ...path: (string | number)[]) =>
    context.addIssue({ code: 'custom', path: ['lines', ...path], message });
  const misfit = lines.findIndex((each) => !fitsCurrency(each.amount, currency));
  if (misfit >= 0) return refuse(`This has too many decimals for ${currency}`, misfit, 'amount');
  const [debits, credits] = [totalOf(lines, 'debit', currency), totalOf(lines, 'credit', currency)];
  if (debits.minor !== credits.minor)
    return refuse(`The debits are ${describeMoney(debits)}, and the credits ${describeMoney(credits)}`);
  const onBothSides = lines.findLastIndex(({ account, side }) =>
    lines.some((other) => other.account === account && other.side !== side),
  );
  if (onBothSides >= 0) refuse('An account is either debited or credited', onBothSides, 'account');
}

const EXAMPLE_LINES = [
  { account: 'otherExpenses', side: 'debit', amount: '100' },
  { account: 'accruals', side: 'credit', amount: '100' },
];

const relative = z.object({ id: z.string(), referenceNo: z.string() }).nullable();

export const manualJournalsFeed = feed({
  name: 'manualJournals',
  access: BOOKKEEPERS,
  filter: filterOf({ search, status: listOf(z.enum(JOURNAL_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    referenceNo: z.string(),
    status: z.enum(JOURNAL_STATUSES),
    date: day,
    reversesOn: day.nullable(),
    narration: z.string(),
    currencyCode: z.string(),
    /** The sum of its debits. */
    amount: decimal,
    lines: z.array(
      z.object({
        account: z.enum(MANUAL_ACCOUNTS),
        side: line.shape.side,
        amount: decimal,
        description: z.string(),
      }),
    ),
    /** The journal that this one puts right, and the one that puts this one right or waits to. */
    reversalOf: relative,
    reversal: relative,
    /** It waits, and its day has been closed meanwhile. */
    needsNewDate: z.boolean(),
    proposedBy: z.string().nullable(),
    approvedBy: z.string().nullable(),
    creationTime: moment,
    version,
    timeline: timelineOf(JOURNAL_STEPS),
    allowedActions: z.array(z.enum(['approve', 'reject', 'withdraw', 'redate', 'reverse'])),
  }),
});

export const listManualJournals = listEndpoint(
  manualJournalsFeed,
  'account/manualjournals',
  "Journals that staff have made between the house's own accounts",
);

const ofDates = [journalRefusals.journalDateAhead, journalRefusals.journalDateEarly, bookRefusals.dayClosed];

export const proposeJournal = endpoint({
  method: 'POST',
  path: 'account/manualjournals',
  summary: 'Ask a second person to post a manual journal',
  access: MAKERS,
  body: dates
    .extend({
      narration: text(200),
      currencyCode,
      lines: z
        .array(line)
        .min(2, 'Give at least one debit and one credit')
        .max(MOST_LINES, `Use at most ${MOST_LINES} lines`)
        .meta({ example: EXAMPLE_LINES }),
    })
    .superRefine((body, context) => {
      checkDates(body, context);
      checkLines(body.lines, body.currencyCode, context);
    }),
  reply: manualJournalsFeed.row,
  refusals: ofDates,
});

export const redateJournal = endpoint({
  method: 'PUT',
  path: 'account/manualjournals/redate/{id}',
  summary: 'Give a waiting journal other dates. Whoever does cannot approve it',
  access: MAKERS,
  params: byId,
  body: dates.extend({ expectedVersion }).superRefine(checkDates),
  reply: manualJournalsFeed.row,
  refusals: [...ofDates, journalRefusals.journalUndoesItself],
});

export const approveJournal = endpoint({
  method: 'PUT',
  path: 'account/manualjournals/approve/{id}',
  summary: 'Approve a manual journal, which posts it',
  access: APPROVERS,
  params: byId,
  body: z.object({ expectedVersion }),
  reply: manualJournalsFeed.row,
  refusals: [journalRefusals.journalIsYours, bookRefusals.dayClosed],
});

export const rejectJournal = endpoint({
  method: 'PUT',
  path: 'account/manualjournals/reject/{id}',
  summary: 'Reject a manual journal, or withdraw your own',
  access: [...MAKERS, ...APPROVERS],
  params: byId,
  body: z.object({ expectedVersion, reason: text(200) }),
  reply: manualJournalsFeed.row,
});

export const reverseJournal = endpoint({
  method: 'POST',
  path: 'account/manualjournals/reverse/{id}',
  summary: 'Ask a second person to reverse a posted journal. The reply is the new journal',
  access: MAKERS,
  params: byId,
  body: z.object({ date, reason: text(150), expectedVersion }),
  reply: manualJournalsFeed.row,
  refusals: [...ofDates, journalRefusals.journalUndoesItself, journalRefusals.journalHasReversal],
});
