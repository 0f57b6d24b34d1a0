import { z } from 'zod';
import { TENOR } from '../../../calendar/value-date.js';
import { endpoint } from '../../../contract/endpoint.js';
import {
  amount,
  checkDecimals,
  checkRateDecimals,
  currencyCode,
  date,
  id,
  listOf,
  pair,
  rate,
} from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, decimal, foretoldRefusal, moment } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';
import { hasTwoCurrencies, pairOf } from '../../../money/pair.js';
import { marginPercent, marginRefusals } from './margins.js';
import { dealingRefusals } from './market-settings.js';

export * from './margins.js';
export * from './market-settings.js';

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
  dateTooFar: {
    status: 422,
    text: ['The latest settlement date is {{date}}.', '最晚结算日为 {{date}}。'],
    field: 'settlementDate',
  },
  windowOutOfOrder: {
    status: 422,
    text: [
      'A window must start before its settlement date, which must be after spot ({{date}}).',
      '窗口起始日须早于结算日，且结算日须晚于即期日（{{date}}）。',
    ],
    field: 'startDate',
  },
  windowStartClosed: {
    status: 422,
    text: [
      'A window cannot start on {{date}}, which is past or closed.',
      '窗口不能从 {{date}} 开始：该日已过或不结算。',
    ],
    field: 'startDate',
  },
  noCurve: {
    status: 422,
    text: [
      'Forwards in {{pair}} cannot be priced, as an interest rate curve is missing.',
      '缺少利率曲线，无法为 {{pair}} 远期报价。',
    ],
  },
  rateOffMarket: {
    status: 422,
    text: [
      'The cost rate must be within {{percent}}% of the market, which is {{rate}}.',
      '成本汇率与市场汇率 {{rate}} 的偏差不得超过 {{percent}}%。',
    ],
    field: 'costRate',
  },
  rateBeatsMarket: {
    status: 422,
    text: [
      "The client's rate would be better than the market's {{rate}}, which needs a second person.",
      '客户汇率将优于市场汇率 {{rate}}，须由另一人批准。',
    ],
    field: 'costRate',
  },
  companyNeeded: {
    status: 400,
    text: ['Choose the client to quote for.', '请选择报价的客户。'],
    field: 'companyId',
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

export const DEAL_TYPES = ['spot', 'forward', 'windowForward'] as const;
export type DealType = (typeof DEAL_TYPES)[number];

export const quote = z.object({
  id: z.string(),
  type: z.enum(DEAL_TYPES),
  ...dealSides,
  exchangeRate: decimal,
  /** What the date adds to the spot rate, in pips. */
  forwardPoints: decimal,
  /** The first day of a window forward. */
  startDate: day.nullable(),
  settlementDate: day,
  /** When money that is not yet in the wallet must arrive. */
  fundingDueDate: day,
  /** Currencies whose holidays are not confirmed that far ahead. */
  unconfirmedCalendars: z.array(z.string()),
  quotedAt: moment,
  expiresAt: moment,
  needsApproval: z.boolean(),
  /** Why it can be booked only as a spot deal that the wallet pays for at once. */
  moneyFirst: foretoldRefusal,
});
const staffQuote = quote.extend({
  costRate: decimal,
  marginPercent: decimal,
  spread: decimal,
  profitCurrency: z.string(),
});
export type QuoteReply = z.output<typeof quote>;
export type StaffQuoteReply = z.output<typeof staffQuote>;

const NEGATIVE_MARGIN = rule(
  "A negative margin needs a second person's approval, in the client's margins",
  '负点差须在客户点差设置中由另一人批准',
);

export const createQuote = endpoint({
  method: 'POST',
  path: 'rate/quotes',
  summary:
    'Get a firm quote, which books once. A date after spot makes it a forward, and a start date a window forward',
  access: [
    'CONVERSION.CREATE:create',
    'RISK.CONVERSION:update',
    'HOME:create',
    'CLIENT-SERVICE.CONVERSION:create',
    'CLIENT-SERVICE.CONVERSION:update',
    'BUSINESS-CENTRE.CONVERSION:create',
  ],
  body: z
    .object({
      ...dealFields,
      settlementDate: date.nullish(),
      startDate: date.nullish(),
      companyId: id.optional().meta({ description: 'Staff only: the client to quote for' }),
      marginPercent: marginPercent
        .regex(/^[^-]/, NEGATIVE_MARGIN)
        .optional()
        .meta({ description: "Staff only: instead of the client's margin" }),
      costRate: rate
        .optional()
        .meta({ description: "The desk only: a provider's price, instead of the market's" }),
    })
    .superRefine((body, context) => {
      checkDeal(body, context);
      if (body.costRate)
        checkRateDecimals(
          context,
          'costRate',
          body.costRate,
          pairOf(body.sellCurrencyCode, body.buyCurrencyCode),
        );
    }),
  reply: { client: quote, staff: staffQuote },
  refusals: [
    pricingRefusals.unsupportedPair,
    pricingRefusals.rateUnavailable,
    marginRefusals.marginNotSet,
    pricingRefusals.amountTooSmall,
    pricingRefusals.amountTooLarge,
    pricingRefusals.dateInPast,
    pricingRefusals.dateClosed,
    pricingRefusals.dateTooFar,
    pricingRefusals.windowOutOfOrder,
    pricingRefusals.windowStartClosed,
    pricingRefusals.noCurve,
    pricingRefusals.rateOffMarket,
    pricingRefusals.rateBeatsMarket,
    pricingRefusals.companyNeeded,
    dealingRefusals.dealingHalted,
    dealingRefusals.pairHalted,
    dealingRefusals.companyHalted,
    dealingRefusals.nonTradingDay,
    dealingRefusals.outsideTradingHours,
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
