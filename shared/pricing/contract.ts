import { z } from 'zod';
import { TENOR } from '../calendar/value-date.js';
import { endpoint } from '../contract/endpoint.js';
import { amount, checkDecimals, currencyCode, date, listOf, pair } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment } from '../contract/reply.js';
import { rule } from '../contract/validation.js';
import { hasTwoCurrencies } from '../money/pair.js';

export const pricingRefusals = defineRefusals({
  unsupportedPair: {
    status: 422,
    text: ['{{pair}} is not a supported currency pair.', '不支持货币对 {{pair}}。'],
  },
  rateUnavailable: {
    status: 409,
    text: [
      'Rate unavailable: there is no live price for {{pair}} just now.',
      '汇率不可用：{{pair}} 暂无实时报价。',
    ],
  },
  amountTooSmall: {
    status: 422,
    text: ['This amount is too small to convert.', '金额过小，无法兑换。'],
    field: 'amount',
  },
  amountTooLarge: {
    status: 422,
    text: ['Amount exceeds system capacity.', '金额超出系统上限。'],
    field: 'amount',
  },
  dateInPast: {
    status: 422,
    text: ['The settlement date cannot be before {{date}}.', '结算日不能早于 {{date}}。'],
    field: 'settlementDate',
  },
  dateClosed: {
    status: 422,
    text: ['{{date}} is a weekend or a settlement holiday.', '{{date}} 是周末或结算假日。'],
    field: 'settlementDate',
  },
  dateAfterSpot: {
    status: 422,
    text: ['The latest settlement date is spot, {{date}}.', '最晚结算日为即期日 {{date}}。'],
    field: 'settlementDate',
  },
  quoteExpired: { status: 409, text: ['This quote has expired. Get a new one.', '报价已过期，请重新获取。'] },
  quoteAlreadyBooked: { status: 409, text: ['This quote has already been booked.', '该报价已被使用。'] },
  marketMoved: {
    status: 409,
    text: ['The market has moved too far from this quote. Get a new one.', '市场波动过大，请重新获取报价。'],
  },
});

export const side = z.enum(['buy', 'sell']);

/** The fields that say what a client wants to exchange. Refine them with `checkDeal`. */
export const dealFields = {
  sellCurrencyCode: currencyCode,
  buyCurrencyCode: currencyCode.meta({ example: 'USD' }),
  fixedSide: side,
  amount,
};
export type DealRequest = z.output<z.ZodObject<typeof dealFields>>;

export function fixedCurrencyOf(deal: Omit<DealRequest, 'amount'>): string {
  return deal.fixedSide === 'sell' ? deal.sellCurrencyCode : deal.buyCurrencyCode;
}

const SAME_CURRENCY = rule('Buy and sell currencies must differ', '买入和卖出货币不能相同');

export function checkDeal(deal: DealRequest, context: z.RefinementCtx): void {
  if (deal.sellCurrencyCode === deal.buyCurrencyCode) {
    context.addIssue({ code: 'custom', path: ['buyCurrencyCode'], message: SAME_CURRENCY });
  }
  checkDecimals(context, 'amount', deal.amount, fixedCurrencyOf(deal));
}

/** How every reply shows the two sides of a deal. */
export const dealSides = {
  currencyPair: z.string(),
  sellCurrencyCode: z.string(),
  sellAmount: decimal,
  buyCurrencyCode: z.string(),
  buyAmount: decimal,
  fixedSide: side,
};

export const quote = z.object({
  id: z.string(),
  ...dealSides,
  exchangeRate: decimal,
  settlementDate: day,
  /** When money that is not yet in the wallet must arrive. */
  fundingDueDate: day,
  quotedAt: moment,
  expiresAt: moment,
  needsApproval: z.boolean(),
});
export type QuoteReply = z.output<typeof quote>;

export const createQuote = endpoint({
  method: 'POST',
  path: 'rate/quotes',
  summary: 'Get a firm quote, which books once',
  access: ['CONVERSION.CREATE:create', 'RISK.CONVERSION:update', 'HOME:create'],
  body: z.object({ ...dealFields, settlementDate: date.nullish() }).superRefine(checkDeal),
  reply: quote,
  refusals: [
    pricingRefusals.unsupportedPair,
    pricingRefusals.rateUnavailable,
    pricingRefusals.amountTooSmall,
    pricingRefusals.amountTooLarge,
    pricingRefusals.dateInPast,
    pricingRefusals.dateClosed,
    pricingRefusals.dateAfterSpot,
  ],
});

export const getValueDate = endpoint({
  method: 'GET',
  path: 'rate/valuedate',
  summary: 'The value date of a tenor on the settlement calendars',
  access: 'signedIn',
  query: z.object({
    pair: z
      .string()
      .refine(
        hasTwoCurrencies,
        rule('Give two different currencies, such as AUDUSD', '请输入两种不同的货币，如 AUDUSD'),
      )
      .meta({ example: 'AUDUSD' }),
    tradeDate: date.optional(),
    tenor: z
      .string()
      .regex(TENOR, rule('Give SPOT or a tenor such as 1W, 3M or 1Y', '请输入 SPOT 或期限，如 1W、3M、1Y'))
      .default('SPOT'),
  }),
  reply: z.object({
    valueDate: day,
    spotDate: day,
    /** Currencies whose holidays are not confirmed that far ahead. */
    unconfirmedCalendars: z.array(z.string()),
  }),
});

export const CANDLE_INTERVALS = ['1m', '1h', '1d'] as const;
export type CandleInterval = (typeof CANDLE_INTERVALS)[number];

export const CANDLE_MS: Readonly<Record<CandleInterval, number>> = {
  '1m': 60_000,
  '1h': 3_600_000,
  '1d': 86_400_000,
};

export const getCandles = endpoint({
  method: 'GET',
  path: 'rate/candles',
  summary: 'Mid-rate history for charts, oldest first',
  access: 'signedIn',
  query: z.object({ pair, interval: z.enum(CANDLE_INTERVALS) }),
  reply: z.array(
    z.object({ startMs: z.number(), open: z.number(), high: z.number(), low: z.number(), close: z.number() }),
  ),
});

export const listCurrencies = endpoint({
  method: 'GET',
  path: 'tenant/globalconfigs/supportedcurrencies',
  summary: 'The currencies that have a price',
  access: 'signedIn',
  reply: z.array(z.object({ currencyCode: z.string(), decimals: z.number() })),
});

/** Subscribing to the feed `rates` with this filter brings `rates` events instead of record frames. */
export const ratesFilter = z.object({ pairs: listOf(pair, 60) });

/** Rates are the busiest messages, so each price is a tuple. Clients get their own rates, and staff the cost. */
export type RateEntry = readonly [pair: string, bid: string, ask: string, atMs: number, stale: 0 | 1];
