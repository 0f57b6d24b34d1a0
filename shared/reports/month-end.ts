import { z } from 'zod';
import { lastDayOfMonth } from '../calendar/date.js';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { byId, optionalText, signedAmount } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment } from '../contract/reply.js';
import { BOOKKEEPERS, bookRefusals, DAY_CLOSERS } from './books.js';
import type { Period } from './period.js';

export const monthRefusals = defineRefusals({
  monthBlocked: { status: 422, text: ['The month stays open. {{cause}}', '无法结账：{{cause}}'] },
  warningNotAcknowledged: {
    status: 409,
    text: ['This has not been acknowledged: {{warning}}', '以下事项尚未确认：{{warning}}'],
    field: 'acknowledged',
  },
  profitHasChanged: {
    status: 409,
    text: [
      "The month's profit is now {{profit}}. Check it again before you close it.",
      '该月利润现为 {{profit}}，请重新核对后再结账。',
    ],
  },
  closingNoteNeeded: {
    status: 422,
    text: [
      'Say why the month can be closed despite its warnings.',
      '请说明在存在警告的情况下仍可结账的原因。',
    ],
    field: 'note',
  },
});

export const month = z
  .string()
  .regex(/^(19[7-9]\d|2[01]\d\d)-(0[1-9]|1[0-2])$/, 'Enter a month as YYYY-MM')
  .meta({ example: '2030-01' });

export const periodOfMonth = (name: string): Period => ({
  from: `${name}-01`,
  to: lastDayOfMonth(`${name}-01`),
});

const MONTH_NAMES = new Intl.DateTimeFormat('en-AU', { month: 'long', year: 'numeric', timeZone: 'UTC' });
export const nameOfMonth = (name: string) => MONTH_NAMES.format(new Date(`${name}-01T00:00:00Z`));

/** The staff screens on which a finding is dealt with. */
const PLACES = [
  'monthEnd',
  'profit',
  'operations',
  'closingMarket',
  'manualJournal',
  'cashTransfer',
  'statementImport',
  'match',
  'suspense',
  'clientMoneyDays',
  'breach',
  'conversion',
  'cover',
  'option',
] as const;

const FINDING_KINDS = [
  'notOver',
  'noBusiness',
  'alreadyClosed',
  'earlierMonthOpen',
  'ledger',
  'noRate',
  'manualJournal',
  'cashTransfer',
  'firstClose',
  'estimatedRate',
  'noStatement',
  'bankDifference',
  'unmatched',
  'unassignedCash',
  'suspense',
  'clientMoney',
  'breach',
  'correction',
  'cover',
  'option',
] as const;

const finding = z.object({
  kind: z.enum(FINDING_KINDS),
  text: z.string(),
  link: z.object({
    to: z.enum(PLACES),
    id: z.string().optional(),
    query: z.record(z.string(), z.string()).optional(),
  }),
});
export type Finding = z.output<typeof finding>;

export const getMonthEnd = endpoint({
  method: 'GET',
  path: 'report/monthend',
  summary: 'What stops a month from being closed, and what its closer must acknowledge',
  access: BOOKKEEPERS,
  query: z.object({ month: month.optional().meta({ description: 'The next to close, unless given' }) }),
  reply: z.object({
    month: z.string(),
    from: day,
    to: day,
    currencyCode: z.string(),
    /** So far, for a month that is not over. */
    profit: decimal,
    blocks: z.array(finding),
    /** A warning's key changes with its text. */
    warnings: z.array(finding.extend({ key: z.string() })),
  }),
  refusals: [bookRefusals.booksBehind],
});

export const closedMonthsFeed = feed({
  name: 'closedMonths',
  access: BOOKKEEPERS,
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    month: z.string(),
    /** It is void if it was closed while the clock was ahead. */
    status: z.enum(['closed', 'void']),
    currencyCode: z.string(),
    profit: decimal,
    warnings: z.array(z.string()),
    note: z.string().nullable(),
    closedBy: z.string(),
    creationTime: moment,
    packName: z.string(),
    packSha256: z.string(),
    /** The SHA-256 of the public key that checks its pack. */
    fingerprint: z.string(),
  }),
});

export const listClosedMonths = listEndpoint(
  closedMonthsFeed,
  'report/closedmonths',
  'Each closing of a month',
);

export const closeMonth = endpoint({
  method: 'POST',
  path: 'report/closedmonths',
  summary: 'Close a month for good, and make its audit pack',
  access: DAY_CLOSERS,
  body: z.object({
    month,
    acknowledged: z
      .array(z.string().max(64))
      .max(1000)
      .default([])
      .meta({ description: 'The key of each warning' }),
    note: optionalText(1000).default(''),
    profit: signedAmount.optional().meta({ description: 'The profit that was reviewed' }),
  }),
  reply: closedMonthsFeed.row,
  refusals: [...Object.values(monthRefusals), bookRefusals.ledgerUnsound, bookRefusals.booksBehind],
});

export const downloadPack = endpoint({
  method: 'GET',
  path: 'report/closedmonths/pack/{id}',
  summary: "Download a closed month's audit pack",
  access: BOOKKEEPERS,
  params: byId,
  reply: 'file',
});
