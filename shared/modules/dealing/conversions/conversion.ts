import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, id, listOf } from '../../../contract/fields.js';
import { datedRanges } from '../../../contract/ranges.js';
import { day, decimal, moment, timelineOf } from '../../../contract/reply.js';
import { dealSides } from '../../market/pricing/contract.js';
import { RISK_LEVELS } from './settings.js';

export const CONVERSION_STATUSES = [
  'pendingApproval',
  'processing',
  'completed',
  'overdue',
  'cancelled',
  'rejected',
  'amended',
  'split',
  'voided',
] as const;
/** A client knows of a correction only once it is done. */
export const CORRECTION_STEPS = [
  'correctionRequested',
  'correctionApproved',
  'correctionRejected',
  'correctionWithdrawn',
] as const;
export const CONVERSION_STEPS = [
  'requested',
  'approved',
  'rejected',
  'withdrawn',
  'booked',
  'carriedOver',
  'restated',
  'funded',
  'overdue',
  'settled',
  'prioritised',
  'unbound',
  'methodChanged',
  'amendmentRequested',
  'amendmentApproved',
  'amendmentRejected',
  'amendmentWithdrawn',
  'split',
  'dateChanged',
  'corrected',
  'cancelled',
  'closedOut',
  'voided',
  ...CORRECTION_STEPS,
] as const;
export const SETTLEMENT_TYPES = [
  'eWallet',
  'wireTransfer',
  'rtgsTransfer',
  'payId',
  'directDebit',
  'manualDeposit',
  'creditFacility',
] as const;
export const CONVERSION_TYPES = ['spot', 'forward', 'windowForward'] as const;
export const AMENDMENT_KINDS = ['split', 'dateChange', 'cancel', 'correction'] as const;
/** The decisions that an amendment can wait for, in the order in which they are taken. `newPrice` is the client's again, when staff have approved at a worse price than it agreed to. */
export const GATES = ['companyAdmin', 'credit', 'hrr', 'secondPerson', 'newPrice'] as const;

export type ConversionStatus = (typeof CONVERSION_STATUSES)[number];
export type ConversionStep = (typeof CONVERSION_STEPS)[number];
export type SettlementType = (typeof SETTLEMENT_TYPES)[number];
export type ConversionType = (typeof CONVERSION_TYPES)[number];
export type AmendmentKind = (typeof AMENDMENT_KINDS)[number];
export type Gate = (typeof GATES)[number];

const terms = {
  ...dealSides,
  exchangeRate: decimal,
  type: z.enum(CONVERSION_TYPES),
  /** The first day of a window forward's window, which ends on the settlement date. */
  startDate: day.nullable(),
  settlementDate: day,
};

const clientPreview = z.object({
  id: z.string(),
  conversionId: z.string(),
  kind: z.enum(AMENDMENT_KINDS),
  quotedAt: moment,
  expiresAt: moment,
  /** The conversions that replace it. In a split, the part asked for is first. */
  parts: z.array(z.object(terms)),
  /** The currency of the amounts below. A positive item is paid by the client, and a negative one to it. */
  currencyCode: z.string(),
  marketMove: decimal,
  forwardPoints: decimal,
  margin: decimal,
  fee: decimal,
  /** A gain on cancelling that the provider does not pass on. */
  retainedGain: decimal,
  /** The sum of the five items. */
  total: decimal,
  /** Initial margin that is taken as well, when a spot deal becomes a forward. */
  extraInitialMargin: decimal,
  waitsFor: z.array(z.enum(GATES)),
});

export const hrrAssessment = z.object({
  riskLevel: z.enum(RISK_LEVELS),
  /** The loss on all of the company's rolled deals, this one included. */
  rolledLoss: decimal,
  currencyCode: z.string(),
  daysRolled: z.number(),
  approverRoles: z.array(z.string()),
});
export type HrrAssessment = z.output<typeof hrrAssessment>;

const amounts = z.array(z.object({ currencyCode: z.string(), amount: decimal }));

/** Each list of amounts is a change, with the currencies that stay as they are left out. */
const correctionEffect = z.object({
  /** Of the right deal, like the next two. A plain void has none. */
  companyName: z.string().nullable(),
  settlementType: z.enum(SETTLEMENT_TYPES).nullable(),
  /** Its cost when the wrong deal was struck, and what that is known from. */
  market: z
    .object({ rate: decimal, at: moment, evidence: z.enum(['kept', 'second', 'candle', 'ownCost', 'later']) })
    .nullable(),
  clients: z.array(
    z.object({
      companyName: z.string(),
      available: amounts,
      reserved: amounts,
      margin: amounts,
      owed: amounts,
      borrowed: amounts,
    }),
  ),
  /** Payments that the right deal cannot fund, which will wait for the wallet. */
  unbound: amounts,
  revenue: amounts,
  /** Before any cover follows. */
  position: amounts,
  cover: z.enum(['none', 'provider', 'desk', 'rules']),
  /** The house's loss, which goes to the error account, and its worth in `currencyCode`. */
  errors: amounts,
  errorCost: decimal,
});
export type CorrectionEffect = z.output<typeof correctionEffect>;

const staffPreview = clientPreview.extend({
  providerId: z.string().nullable(),
  hrr: hrrAssessment.nullable(),
  /** How much of the cost the client could not pay, and would owe. */
  shortfall: decimal,
  /** For a correction: what it gives the client beyond the deal as it stands, at the spot mid. */
  houseCost: decimal.nullable(),
  effect: correctionEffect.optional(),
});
export const preview = { client: clientPreview, staff: staffPreview };
export type Preview = z.output<typeof staffPreview>;

const request = { requestedBy: z.string().nullable(), reason: z.string().nullable() };
const relative = z.object({ id: z.string(), referenceNo: z.string() });

const client = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(CONVERSION_STATUSES),
  ...terms,
  tradeDate: day,
  /** It does not wait for its settlement date. */
  settlesWhenFunded: z.boolean(),
  settlementType: z.enum(SETTLEMENT_TYPES),
  funded: z.boolean(),
  /** 1 is funded first. */
  priority: z.number().nullable(),
  /** Held now, in `marginCurrencyCode`. */
  initialMargin: decimal,
  marginCurrencyCode: z.string(),
  /** What cancelling or changing it cost, in `marginCurrencyCode`. */
  amendmentCost: decimal.nullable(),
  /** How much of what it buys is promised to payments. */
  boundAmount: decimal,
  /** The change that is waiting for a decision, at the price that the client last agreed to. */
  amendment: clientPreview.extend(request).nullable(),
  /** The id of the first conversion of its family. */
  familyId: z.string(),
  originalSettlementDate: day,
  parentConversion: relative.nullable(),
  childConversions: z.array(relative),
  orderId: z.string().nullable(),
  /** The tenor asked of the credit facility. */
  tenorWeeks: z.number().nullable(),
  /** The drawdown that pays for it. */
  loanId: z.string().nullable(),
  isOptionRelated: z.boolean(),
  comment: z.string().nullable(),
  companyId: z.string(),
  companyName: z.string(),
  /** Clients get null for a deal that staff booked. */
  userName: z.string().nullable(),
  creationTime: moment,
  /** The day on which it did settle, as the ledger and the statement have it. */
  settledOn: day.nullable(),
  version: z.number(),
  timeline: timelineOf(CONVERSION_STEPS),
  allowedActions: z.array(
    z.enum([
      'approve',
      'reject',
      'withdraw',
      'confirmation',
      'split',
      'changeDate',
      'cancel',
      'correct',
      'void',
      'decideAmendment',
      'withdrawAmendment',
      'unbind',
      'prioritise',
    ]),
  ),
});

const staff = client.extend({
  costRate: decimal,
  spread: decimal,
  /** The margin for settling by credit facility, in the currency sold. */
  spreadGlobal: decimal.nullable(),
  optionId: z.string().nullable(),
  profitCurrency: z.string(),
  commentInternal: z.string().nullable(),
  /** Its rate beats the market through a mistake, so its `spread` goes to the error account. */
  lossIsError: z.boolean(),
  /** The wrong deal that it puts right, and the deal that puts it right. Either may be another client's. */
  corrects: relative.nullable(),
  correctedBy: relative.nullable(),
  amendment: staffPreview.extend(request).nullable(),
});
export const conversion = { client, staff };

export const conversionsFeed = feed({
  name: 'conversions',
  access: [
    'CONVERSION.HISTORY:read',
    'HOME:read',
    'BUSINESS-CENTRE.CONVERSION:read',
    'CLIENT-SERVICE.CONVERSION:read',
    'INDIVIDUAL-MANAGEMENT.CONVERSION:read',
    'CREDIT-RISK-CONTROL.HRR-APPROVAL:read',
  ],
  filter: filterOf({
    search,
    companyId: id.optional(),
    status: listOf(z.enum(CONVERSION_STATUSES)).optional(),
    type: listOf(z.enum(CONVERSION_TYPES)).optional(),
    category: z.enum(['enterprise', 'individual']).optional(),
    familyId: id.optional(),
    ...datedRanges,
    /** Those with an amendment that now waits for one of these decisions. */
    waitsFor: listOf(z.enum(GATES)).optional(),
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

export const getConfirmation = endpoint({
  method: 'GET',
  path: 'trade/conversions/{id}/confirmation',
  summary: 'The trade confirmation, as a PDF',
  access: conversionsFeed.access,
  params: byId,
  reply: 'file',
});

const STAFF_CHANGERS = ['CLIENT-SERVICE.CONVERSION:update', 'BUSINESS-CENTRE.CONVERSION:update'] as const;
export const CONVERSION_CHANGERS = {
  anyone: ['CONVERSION.HISTORY:update', 'HOME:update', ...STAFF_CHANGERS],
  staff: STAFF_CHANGERS,
  treasury: ['BUSINESS-CENTRE.CONVERSION:update'],
} as const;
