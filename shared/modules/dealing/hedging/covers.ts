import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { amount, byId, checkDecimals, date, id, listOf, pair, rate, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, decimal, moment } from '../../../contract/reply.js';
import { baseOf } from '../../../money/pair.js';
import { side } from '../../market/pricing/contract.js';

export const coverRefusals = defineRefusals({
  unknownProvider: {
    status: 422,
    text: ['Choose one of the liquidity providers.', '请选择一家流动性提供商。'],
    field: 'providerId',
  },
  noProviderConnected: {
    status: 422,
    text: [
      'No provider takes orders electronically. Deal with one, then record its rate here.',
      '尚未连接电子流动性提供商，请成交后在此录入汇率。',
    ],
  },
  coverExceedsPosition: {
    status: 409,
    text: [
      'Only {{amount}} is left to {{side}}, counting the covers that are still in flight.',
      '计入在途对冲后，仅剩 {{amount}} 可对冲。',
    ],
    field: 'amount',
  },
  coverOffMarket: {
    status: 422,
    text: [
      'This rate is more than {{percent}}% from the market, which is {{rate}}.',
      '该汇率偏离市场价 {{rate}} 超过 {{percent}}%。',
    ],
    field: 'dealt.rate',
  },
  coverIsAnswered: {
    status: 409,
    text: ['Only an unanswered cover can be closed.', '仅可关闭未获答复的对冲。'],
  },
  providerExists: {
    status: 409,
    text: ['There is already a provider with this name.', '已有同名的流动性提供商。'],
    field: 'name',
  },
});

export const COVER_STATUSES = ['sending', 'unanswered', 'filled', 'partFilled', 'rejected'] as const;
export type CoverStatus = (typeof COVER_STATUSES)[number];

/** Sent by a dealer, sent by the back-to-back rules, or dealt outside the system and recorded afterwards. */
export const COVER_ORIGINS = ['dealer', 'automatic', 'recorded'] as const;
export type CoverOrigin = (typeof COVER_ORIGINS)[number];

export const providersFeed = feed({
  name: 'providers',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:read', 'BUSINESS-CENTRE.CONVERSION:read'],
  filter: filterOf({}),
  row: z.object({ id: z.string(), name: z.string() }),
});

export const listProviders = listEndpoint(
  providersFeed,
  'trade/providers',
  'The liquidity providers that the desk deals with',
);

export const addProvider = endpoint({
  method: 'POST',
  path: 'trade/providers',
  summary: 'Add a liquidity provider',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:create'],
  body: z.object({ name: text(80) }),
  reply: providersFeed.row,
  refusals: [coverRefusals.providerExists],
});

export const coversFeed = feed({
  name: 'covers',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:read'],
  filter: filterOf({ search, status: listOf(z.enum(COVER_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    referenceNo: z.string(),
    status: z.enum(COVER_STATUSES),
    origin: z.enum(COVER_ORIGINS),
    providerName: z.string(),
    currencyPair: z.string(),
    /** What the house does with the base currency, in which both amounts are given. */
    side,
    amount: decimal,
    filledAmount: decimal,
    rate: decimal.nullable(),
    valueDate: day,
    settled: z.boolean(),
    reason: z.string().nullable(),
    conversionId: z.string().nullable(),
    conversionReferenceNo: z.string().nullable(),
    userName: z.string().nullable(),
    creationTime: moment,
  }),
});

export const listCovers = listEndpoint(
  coversFeed,
  'trade/covers',
  "The house's deals with liquidity providers",
);

export const closeCover = endpoint({
  method: 'PUT',
  path: 'trade/covers/close/{id}',
  summary: 'Stop waiting for an unanswered cover, after checking with the provider',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:update'],
  params: byId,
  body: z.object({ reason: text(200) }),
  reply: coversFeed.row,
  refusals: [coverRefusals.coverIsAnswered],
});

export const coverPosition = endpoint({
  method: 'POST',
  path: 'trade/covers',
  summary: 'Cover a position at the market or, with `dealt`, record a cover that was dealt elsewhere',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:create'],
  body: z
    .object({
      currencyPair: pair,
      side,
      amount,
      /** Covers only that date's position. Without it, the pair's whole position is covered for spot. */
      valueDate: date.optional(),
      dealt: z.object({ providerId: id, rate }).optional(),
    })
    .superRefine((body, context) => checkDecimals(context, 'amount', body.amount, baseOf(body.currencyPair))),
  reply: coversFeed.row,
  refusals: [
    coverRefusals.coverExceedsPosition,
    coverRefusals.noProviderConnected,
    coverRefusals.coverOffMarket,
    coverRefusals.unknownProvider,
  ],
});
