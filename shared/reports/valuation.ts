import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { currencyCode, date, rate } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment } from '../contract/reply.js';
import { byTenor } from '../modules/market/pricing/tenor-table.js';
import { BOOKKEEPERS, bookRefusals, DAY_CLOSERS } from './books.js';

/** Where a closing rate came from. */
export const EVIDENCE = {
  live: 'The market now',
  close: 'The last price of the day',
  candle: 'An earlier stored price',
  reference: 'A daily reference rate',
  given: 'Given by hand',
  later: 'A later price',
} as const;
export type Evidence = keyof typeof EVIDENCE;

export const isEstimate = (evidence: Evidence) => evidence !== 'live' && evidence !== 'close';

const tenorTables = z.record(z.string(), z.object(byTenor(decimal)));

export const closingMarket = z.object({
  day,
  /** The first moment of the next day. */
  endsAt: moment,
  /** The day's end, or now for a day that has not ended. */
  asAt: moment,
  /** The tenant's base currency. */
  currencyCode: z.string(),
  /** By currency, against the base. */
  rates: z.record(
    z.string(),
    z.object({
      currencyPair: z.string(),
      mid: decimal,
      evidence: z.enum(Object.keys(EVIDENCE) as Evidence[]),
      at: moment,
    }),
  ),
  curves: tenorTables,
  volatilities: tenorTables,
  /** The curves and volatilities that were not on record then, for which the first on record stand in. */
  laterTables: z.array(z.string()),
  /** By currency, those near enough to move a spot date. */
  holidays: z.record(z.string(), z.array(day)),
});
export type ClosingMarket = z.output<typeof closingMarket>;
export type ClosingRate = ClosingMarket['rates'][string];

export const valuationRefusals = defineRefusals({
  dayHasRate: {
    status: 422,
    text: [
      '{{currency}} has a closing rate for {{day}}, which never changes.',
      '{{currency}} 在 {{day}} 已有收盘汇率，不可更改。',
    ],
    field: 'currencyCode',
  },
  rateTooSmall: {
    status: 422,
    text: ['That is too small for a rate of {{pair}}.', '该数值过小，不能作为 {{pair}} 的汇率。'],
    field: 'mid',
  },
});

export const getClosingMarket = endpoint({
  method: 'GET',
  path: 'report/closingmarkets',
  summary: "The rates, curves and volatilities at a day's end. For today, the market now",
  access: BOOKKEEPERS,
  query: z.object({ day: date }),
  reply: closingMarket,
});

export const giveClosingRate = endpoint({
  method: 'POST',
  path: 'report/closingmarkets/rates',
  summary: 'Give the mid of a currency that a past day has no rate for. Later days with none take it too',
  access: DAY_CLOSERS,
  body: z.object({ day: date, currencyCode, mid: rate }),
  reply: closingMarket,
  refusals: [
    valuationRefusals.dayHasRate,
    valuationRefusals.rateTooSmall,
    bookRefusals.dayClosed,
    bookRefusals.dayNotOver,
  ],
});

export const DEAL_KINDS = ['conversion', 'option', 'cover'] as const;
export type DealKind = (typeof DEAL_KINDS)[number];

export const getValuations = endpoint({
  method: 'GET',
  path: 'report/valuations',
  summary: "Every conversion, option and cover that was open at a day's end, with its worth to the house",
  access: BOOKKEEPERS,
  query: z.object({ day: date }),
  reply: z.object({
    day,
    currencyCode: z.string(),
    total: decimal,
    deals: z.array(
      z.object({
        id: z.string(),
        kind: z.enum(DEAL_KINDS),
        referenceNo: z.string(),
        counterparty: z.string(),
        product: z.string(),
        currencyPair: z.string(),
        valueDate: day,
        /** What the house gets, or if negative gives. For an option, if its protection is used. */
        baseAmount: decimal,
        counterAmount: decimal,
        /** An option's strike. */
        exchangeRate: decimal,
        /** The mid for its value date. */
        closingRate: decimal.nullable(),
        /** Discounted, in the base currency. Null without a rate. */
        value: decimal.nullable(),
      }),
    ),
  }),
});
