import { z } from 'zod';
import { approvalRefusals, APPROVERS } from '../../money/approvals/contract.js';
import { endpoint } from '../../../contract/endpoint.js';
import {
  amount,
  byId,
  checkDecimals,
  currencyCode,
  date,
  expectedVersion,
  id,
  optionalText,
  rate,
  signedAmount,
  text,
} from '../../../contract/fields.js';
import { day, decimal } from '../../../contract/reply.js';
import { creditRefusals, drawdownRefusals, tenorWeeks } from '../../money/credit/contract.js';
import { debtRefusals, ledgerRefusals } from '../../money/ledger/contract.js';
import { limitRefusals } from '../../money/limits/contract.js';
import { pricingRefusals } from '../../market/pricing/contract.js';
import { eligibilityRefusals } from '../derivative-terms/refusals.js';
import {
  conversion,
  CONVERSION_CHANGERS as changers,
  conversionsFeed,
  SETTLEMENT_TYPES,
} from './conversion.js';
import { conversionRefusals } from './refusals.js';

const bookingRefusals = [
  pricingRefusals.quoteExpired,
  pricingRefusals.quoteAlreadyBooked,
  pricingRefusals.rateUnavailable,
  pricingRefusals.marketMoved,
  limitRefusals.companyLimitExceeded,
  limitRefusals.hedgingLimitExceeded,
  limitRefusals.unfundedCapReached,
  debtRefusals.moneyOwed,
  ledgerRefusals.insufficientBalance,
  conversionRefusals.tenorExceeded,
  ...Object.values(eligibilityRefusals),
  conversionRefusals.initialMarginShort,
  ...Object.values(drawdownRefusals),
];

const creditWeeks = tenorWeeks
  .optional()
  .meta({ description: "For the credit facility. Left out, it is the facility's longest" });

const booking = z.object({
  quoteId: id,
  settlementType: z.enum(SETTLEMENT_TYPES),
  tenorWeeks: creditWeeks,
  comment: optionalText(256).optional(),
  /** For staff. The client never sees it. */
  commentInternal: optionalText(256).optional(),
  /** A dealer's confirmation that the client authorised a deal above its single-conversion limit. */
  clientAuthorised: z.boolean().optional(),
});

/** The liquidity provider with which a deal is covered, and the rate that it gave. */
export const sourceFields = { providerId: id, costRate: rate };

export const bookConversion = endpoint({
  method: 'POST',
  path: 'trade/conversions',
  summary:
    "Book a quote, for the company that it was made for. Above the user's limit it waits for approval, and no rate is held",
  access: [
    'CONVERSION.CREATE:create',
    'HOME:create',
    'CLIENT-SERVICE.CONVERSION:create',
    'BUSINESS-CENTRE.CONVERSION:create',
  ],
  body: booking,
  reply: conversion,
  refusals: [...bookingRefusals, limitRefusals.clientAuthorisationNeeded],
});

export const bookWithSource = endpoint({
  method: 'POST',
  path: 'trade/conversions/withsource',
  summary: "Book a client's quote and the trade that covers it",
  access: ['BUSINESS-CENTRE.CONVERSION:create'],
  body: booking.extend(sourceFields),
  reply: conversion,
  refusals: [...bookConversion.refusals, conversionRefusals.costRateOffMarket],
});

/** For the calls that approve a waiting amendment. */
export const approvedPreview = {
  previewId: id.optional().meta({
    description:
      'From `GET trade/conversions/amendment/{id}`. Left out, the figures must be no worse than the request shows',
  }),
};
export const figureRefusals = [
  conversionRefusals.costMoved,
  conversionRefusals.initialMarginMoved,
  conversionRefusals.previewExpired,
  conversionRefusals.previewDiffers,
];

export const approveConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/approval/{id}',
  summary:
    "Approve a member's conversion, booking the given quote or else a live rate that is no worse than the request's, or a member's amendment",
  access: APPROVERS.conversion,
  params: byId,
  body: z.object({
    quoteId: id.optional(),
    maxCost: signedAmount.optional().meta({
      description:
        "The most that the credit facility may add to what is sold, by its due date. Left out, its terms must be no worse than the request's",
    }),
    ...approvedPreview,
    expectedVersion,
  }),
  reply: conversion,
  refusals: [
    ...bookingRefusals,
    conversionRefusals.quoteDiffers,
    conversionRefusals.priceMoved,
    conversionRefusals.creditCostMoved,
    ...figureRefusals,
    ...Object.values(approvalRefusals),
  ],
});

export const rejectConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/reject/{id}',
  summary: "Reject a member's conversion or amendment",
  access: APPROVERS.conversion,
  params: byId,
  body: z.object({ reason: text(200), expectedVersion }),
  reply: conversion,
  refusals: Object.values(approvalRefusals),
});

export const withdrawConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/withdraw/{id}',
  summary: 'Withdraw a conversion or an amendment that still waits for a decision',
  access: changers.anyone,
  params: byId,
  body: z.object({ expectedVersion }),
  reply: conversion,
});

const ids = z.array(id).min(1).max(100);
const changed = z.array(z.object({ id: z.string(), referenceNo: z.string() }));

export const prioritiseConversions = endpoint({
  method: 'POST',
  path: 'trade/conversions/priority',
  summary: "Put unfunded conversions at the head of their company's queue for money, in the order given",
  access: changers.anyone,
  body: z.object({ ids }),
  reply: changed,
});

export const changeSettlementType = endpoint({
  method: 'PUT',
  path: 'trade/conversions/batch',
  summary: 'Change how several unfunded conversions will be paid. All change, or none',
  access: changers.anyone,
  body: z.object({ ids, settlementType: z.enum(SETTLEMENT_TYPES), tenorWeeks: creditWeeks }),
  reply: changed,
  refusals: [...Object.values(drawdownRefusals), creditRefusals.creditAlreadyUsed],
});

export const COMPLETION_OUTCOMES = ['completed', 'unfunded', 'notDue', 'notOpen'] as const;

export const completeConversions = endpoint({
  method: 'PUT',
  path: 'trade/conversions/complete/batch',
  summary:
    'Settle those conversions that are due and that the wallet can fund, and say why the others were left',
  access: changers.staff,
  body: z.object({ ids }),
  reply: z.array(changed.element.extend({ outcome: z.enum(COMPLETION_OUTCOMES) })),
});

export const unbindConversion = endpoint({
  method: 'PUT',
  path: 'trade/conversions/unbind/{id}',
  summary: 'Free a conversion from its payments, which then wait for money in the wallet',
  access: changers.anyone,
  params: byId,
  body: z.object({ expectedVersion }),
  reply: conversion,
});

/** Staff name the company. A client always gets its own. */
const companyId = id.optional();

export const listUsableConversions = endpoint({
  method: 'GET',
  path: 'trade/conversions/canbeused',
  summary: 'The conversions that can still fund a payment, with how much each has left',
  access: conversionsFeed.access,
  query: z.object({ companyId, currencyCode: currencyCode.optional() }),
  reply: z.array(
    changed.element.extend({ currencyCode: z.string(), remainingAmount: decimal, settlementDate: day }),
  ),
});

const proposal = z
  .object({
    companyId,
    currencyCode,
    amount,
    settlementDate: date.optional(),
    settlementType: z.enum(SETTLEMENT_TYPES).optional(),
  })
  .superRefine((query, context) => checkDecimals(context, 'amount', query.amount, query.currencyCode));

/** `code` and `detail` are those of the refusal that booking would meet. */
const verdict = { allowed: z.boolean(), code: z.string().nullable(), detail: z.string().nullable() };

export const checkLimit = endpoint({
  method: 'GET',
  path: 'trade/conversions/checklimit',
  summary: "Whether an unsettled deal would fit the company's limits and tenor",
  access: bookConversion.access,
  query: proposal,
  reply: z.object({ ...verdict, latestSettlementDate: day, initialMarginPercent: decimal }),
});

export const checkConversionLimit = endpoint({
  method: 'GET',
  path: 'trade/conversions/checkconversionlimit',
  summary:
    "Whether a deal would fit the company's single-conversion limit, and whether it would need approval",
  access: bookConversion.access,
  query: proposal,
  reply: z.object({ ...verdict, needsApproval: z.boolean() }),
});
