import { z } from 'zod';
import { approvalRefusals, APPROVERS } from '../approvals/contract.js';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import { byId, expectedVersion, id, listOf, optionalText, text } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment, timelineOf } from '../contract/reply.js';
import { ledgerRefusals } from '../ledger/contract.js';
import { limitRefusals } from '../limits/contract.js';
import { dealSides, pricingRefusals } from '../pricing/contract.js';

export const conversionRefusals = defineRefusals({
  quoteDiffers: {
    status: 422,
    text: [
      'The quote is not for the requested currencies, amount and date.',
      '报价与申请的货币、金额或日期不一致。',
    ],
    field: 'quoteId',
  },
});

export const CONVERSION_STATUSES = [
  'pendingApproval',
  'processing',
  'completed',
  'overdue',
  'cancelled',
  'rejected',
] as const;
export const CONVERSION_STEPS = [
  'requested',
  'approved',
  'rejected',
  'withdrawn',
  'booked',
  'funded',
  'overdue',
  'settled',
] as const;
export const SETTLEMENT_TYPES = ['eWallet', 'wireTransfer', 'rtgsTransfer', 'manualDeposit'] as const;
export type ConversionStatus = (typeof CONVERSION_STATUSES)[number];
export type ConversionStep = (typeof CONVERSION_STEPS)[number];
export type SettlementType = (typeof SETTLEMENT_TYPES)[number];

const client = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(CONVERSION_STATUSES),
  ...dealSides,
  exchangeRate: decimal,
  tradeDate: day,
  settlementDate: day,
  /** It does not wait for its settlement date. */
  settlesWhenFunded: z.boolean(),
  settlementType: z.enum(SETTLEMENT_TYPES),
  funded: z.boolean(),
  orderId: z.string().nullable(),
  comment: z.string().nullable(),
  companyId: z.string(),
  companyName: z.string(),
  userName: z.string(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(CONVERSION_STEPS),
  allowedActions: z.array(z.enum(['approve', 'reject', 'withdraw', 'confirmation'])),
});

const staff = client.extend({ costRate: decimal, spread: decimal, profitCurrency: z.string() });
const conversion = { client, staff };

export const conversionsFeed = feed({
  name: 'conversions',
  access: [
    'CONVERSION.HISTORY:read',
    'HOME:read',
    'BUSINESS-CENTRE.CONVERSION:read',
    'CLIENT-SERVICE.CONVERSION:read',
  ],
  filter: filterOf({
    search,
    companyId: id.optional(),
    status: listOf(z.enum(CONVERSION_STATUSES)).optional(),
  }),
  row: conversion,
});

export const listConversions = listEndpoint(conversionsFeed, 'trade/conversions', 'List conversions');

export const getConversion = endpoint({
  method: 'GET',
  path: 'trade/conversions/{id}',
  summary: 'One conversion',
  access: conversionsFeed.access,
  params: byId,
  reply: conversion,
});

const bookingRefusals = [
  pricingRefusals.quoteExpired,
  pricingRefusals.quoteAlreadyBooked,
  pricingRefusals.rateUnavailable,
  pricingRefusals.marketMoved,
  limitRefusals.companyLimitExceeded,
  limitRefusals.hedgingLimitExceeded,
  ledgerRefusals.insufficientBalance,
];

export const bookConversion = endpoint({
  method: 'POST',
  path: 'trade/conversions',
  summary: "Book a quote. Above the user's limit it waits for approval, and no rate is held",
  access: ['CONVERSION.CREATE:create', 'HOME:create'],
  body: z.object({
    quoteId: id,
    settlementType: z.enum(SETTLEMENT_TYPES),
    comment: optionalText(256).optional(),
  }),
  reply: conversion,
  refusals: bookingRefusals,
});

export const approveConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/approval/{id}',
  summary: "Approve a member's conversion, booking the given quote or else the live rate",
  access: APPROVERS.conversion,
  params: byId,
  body: z.object({ quoteId: id.optional(), expectedVersion }),
  reply: conversion,
  refusals: [...bookingRefusals, conversionRefusals.quoteDiffers, ...Object.values(approvalRefusals)],
});

export const rejectConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/reject/{id}',
  summary: "Reject a member's conversion",
  access: APPROVERS.conversion,
  params: byId,
  body: z.object({ reason: text(200), expectedVersion }),
  reply: conversion,
  refusals: Object.values(approvalRefusals),
});

export const withdrawConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/withdraw/{id}',
  summary: 'Withdraw a conversion that still waits for approval',
  access: ['CONVERSION.HISTORY:update'],
  params: byId,
  body: z.object({ expectedVersion }),
  reply: conversion,
});

export const getConfirmation = endpoint({
  method: 'GET',
  path: 'trade/conversions/{id}/confirmation',
  summary: 'The trade confirmation, as a PDF',
  access: conversionsFeed.access,
  params: byId,
  reply: 'file',
});
