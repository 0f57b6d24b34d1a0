// For staff alone, so `contract.ts`, which the client apps load, leaves it out.
import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import {
  amount,
  byId,
  currencyCode,
  date,
  expectedVersion,
  id,
  rate,
  text,
} from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { pricingRefusals } from '../../market/pricing/contract.js';
import { tenorWeeks } from '../../money/credit/contract.js';
import { ledgerRefusals } from '../../money/ledger/contract.js';
import { limitRefusals } from '../../money/limits/contract.js';
import { eligibilityRefusals } from '../derivative-terms/refusals.js';
import { conversion, CONVERSION_CHANGERS as changers, SETTLEMENT_TYPES } from './conversion.js';
import { conversionRefusals } from './refusals.js';

export const correctionRefusals = defineRefusals({
  rateTooPrecise: {
    status: 400,
    text: ['Use at most {{decimals}} decimals.', '最多 {{decimals}} 位小数。'],
    field: 'exchangeRate',
  },
  clientRateOffMarket: {
    status: 422,
    text: [
      'This is too far from the market, which was {{rate}} for this date when the deal was struck.',
      '此汇率偏离市场过多。成交时该日期的市场汇率为 {{rate}}。',
    ],
    field: 'exchangeRate',
  },
  rateAndReprice: {
    status: 400,
    text: [
      'Give a rate or have the deal priced again, but not both.',
      '请输入汇率或选择重新定价，不能同时使用。',
    ],
    field: 'exchangeRate',
  },
  currenciesAlike: {
    status: 400,
    text: ['Choose two different currencies.', '请选择两种不同的货币。'],
    field: 'buyCurrencyCode',
  },
  amountNeeded: {
    status: 400,
    text: ['Give the amount in {{currency}}.', '请输入 {{currency}} 金额。'],
    field: 'amount',
  },
  optionTermsFixed: {
    status: 422,
    text: [
      'This deal comes from an option, so it keeps its currencies and its strike, and cannot grow.',
      '此交易来自期权，其货币和行权价不能更改，金额不能增加。',
    ],
  },
});

/** Whatever is left out stays as it was booked. */
export const rightTerms = z.object({
  companyId: id.optional(),
  sellCurrencyCode: currencyCode.optional(),
  buyCurrencyCode: currencyCode.optional().meta({ example: 'USD' }),
  fixedSide: z.enum(['buy', 'sell']).optional().meta({
    description: 'Left out, the same currency is fixed, on whichever side it now is',
  }),
  amount: amount.optional(),
  exchangeRate: rate.optional(),
  reprice: z.boolean().optional().meta({
    description:
      "Take the rate from the market as it was, with the client's margin. Other currencies or the other side do so unless a rate is given",
  }),
  settlementDate: date
    .nullish()
    .meta({ description: 'Null is for a deal that settles as soon as it is funded' }),
  startDate: date.nullish(),
  settlementType: z.enum(SETTLEMENT_TYPES).optional(),
  tenorWeeks: tenorWeeks.optional(),
  clientAuthorised: z.boolean().optional(),
});
export type RightTerms = z.output<typeof rightTerms>;

const why = { reason: text(200), expectedVersion };

export const voidConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/void/{id}',
  summary: 'Ask a second person to undo a conversion that should never have been booked, settled or not',
  access: changers.treasury,
  params: byId,
  body: z.object(why),
  reply: conversion,
  refusals: [conversionRefusals.amendmentPending],
});

export const correctConversion = endpoint({
  ...voidConversion,
  path: 'trade/conversions/correct/{id}',
  summary:
    'Ask a second person to void a mis-booked conversion, settled or not, and book the right one. The amount is in its fixed currency',
  body: rightTerms.extend(why),
  refusals: [
    ...voidConversion.refusals,
    ...Object.values(correctionRefusals),
    conversionRefusals.nothingChanges,
    conversionRefusals.amountTooPrecise,
    conversionRefusals.tenorExceeded,
    ...Object.values(eligibilityRefusals),
    conversionRefusals.initialMarginShort,
    limitRefusals.clientAuthorisationNeeded,
    limitRefusals.hedgingLimitExceeded,
    ledgerRefusals.insufficientBalance,
    pricingRefusals.dateClosed,
  ],
});
