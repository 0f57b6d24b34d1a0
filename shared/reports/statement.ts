import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { currencyCode, expectedVersion, id } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment, version } from '../contract/reply.js';
import { PRODUCTS } from '../modules/dealing/options/structure.js';
import { LANGUAGES } from '../text/language.js';
import { checkPeriod, periodFields } from './period.js';

export const MAX_STATEMENT_LINES = { pdf: 5_000, csv: 100_000 };

export const statementRefusals = defineRefusals({
  statementTooLong: {
    status: 422,
    text: [
      'This format holds {{limit}} transactions. Choose a shorter period or one currency.',
      '此格式最多容纳 {{limit}} 笔交易，请缩短期间或只选一种货币。',
    ],
  },
});

const asked = z.object({ ...periodFields, companyId: id.optional(), currencyCode: currencyCode.optional() });

const valued = {
  /** The mid for its value date, on the closing market. */
  closingRate: decimal.nullable(),
  /** No price was recorded at the day's end, so the market is an estimate. */
  isEstimate: z.boolean(),
  /** The client's gain, or if negative loss, discounted. Null without a price. */
  marketValue: decimal.nullable(),
};

const openConversion = z.object({
  id: z.string(),
  referenceNo: z.string(),
  settlementDate: day,
  currencyPair: z.string(),
  exchangeRate: decimal,
  sellAmount: decimal,
  sellCurrencyCode: z.string(),
  buyAmount: decimal,
  buyCurrencyCode: z.string(),
  ...valued,
});

export const getClientStatement = endpoint({
  method: 'GET',
  path: 'report/statements',
  summary:
    "A client's opening and closing balances for a period, and what it had open at its end. Staff name the client",
  access: ['REPORT.STATEMENT:read', 'HOME:read', 'CLIENT-SERVICE.STATEMENT:read'],
  query: asked.superRefine(checkPeriod),
  reply: z.object({
    companyName: z.string(),
    referenceNo: z.string(),
    issuedAt: moment,
    balances: z.array(
      z.object({
        currencyCode: z.string(),
        opening: decimal,
        moneyIn: decimal,
        moneyOut: decimal,
        closing: decimal,
        transactions: z.number(),
      }),
    ),
    /** The day at whose end the deals and loans stood. For one that has not ended, they are as at now. */
    asAt: day,
    hasEnded: z.boolean(),
    valueCurrencyCode: z.string(),
    options: z.array(
      z.object({
        id: z.string(),
        referenceNo: z.string(),
        product: z.enum(PRODUCTS),
        expiryDate: day,
        amount: decimal,
        currencyCode: z.string(),
        strike: decimal,
        ...valued,
      }),
    ),
    loans: z.array(
      z.object({
        id: z.string(),
        referenceNo: z.string(),
        dueDate: day,
        currencyCode: z.string(),
        totalOwed: decimal,
      }),
    ),
    forwards: z.array(openConversion),
    /** Spot deals that had not settled, such as one from an option's exercise. */
    spots: z.array(openConversion),
    /** Totals, which are null if any deal has no price. */
    forwardsValue: decimal.nullable(),
    spotsValue: decimal.nullable(),
    optionsValue: decimal.nullable(),
  }),
});
export type ClientStatement = z.output<typeof getClientStatement.reply>;

/** A statement's two lists of conversions, each with the keys of its total and of its rows' words. */
export const CONVERSION_LISTS = [
  { list: 'forwards', total: 'forwardsValue', one: 'forward' },
  { list: 'spots', total: 'spotsValue', one: 'spot' },
] as const;

export const downloadClientStatement = endpoint({
  method: 'GET',
  path: 'report/statements/file',
  summary: 'The statement with every transaction, as PDF or CSV',
  access: getClientStatement.access,
  query: asked
    .extend({
      format: z.enum(['pdf', 'csv']),
      language: z.enum(LANGUAGES).optional(),
      summary: z
        .stringbool()
        .optional()
        .meta({ description: 'Ends a CSV with a blank line, its period and its totals', example: 'true' }),
    })
    .superRefine(checkPeriod),
  reply: 'file',
  refusals: [statementRefusals.statementTooLong],
});

export const DELIVERIES = ['none', 'link', 'attached'] as const;
export type Delivery = (typeof DELIVERIES)[number];

export const statementMailing = z.object({ delivery: z.enum(DELIVERIES) });

export const getStatementMailing = endpoint({
  method: 'GET',
  path: 'report/statements/mailing',
  summary: "Whether you are mailed each month's statement",
  access: ['REPORT.STATEMENT:read', 'HOME:read'],
  reply: statementMailing.extend({ version }),
});

export const setStatementMailing = endpoint({
  ...getStatementMailing,
  method: 'PUT',
  summary: "Have each month's statement mailed to you, starting with this month's, as a link or as a PDF",
  body: statementMailing.extend({ expectedVersion }),
});
