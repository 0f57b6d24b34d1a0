import { z } from 'zod';
import { endpoint, type Endpoint } from '../../../contract/endpoint.js';
import { amount, byId, date, expectedVersion, id, optionalText, text } from '../../../contract/fields.js';
import { version } from '../../../contract/reply.js';
import { pricingRefusals } from '../../market/pricing/contract.js';
import { eligibilityRefusals } from '../derivative-terms/refusals.js';
import { approvedPreview, figureRefusals, sourceFields } from './booking.js';
import { conversion, CONVERSION_CHANGERS as changers, preview } from './conversion.js';
import { conversionRefusals as refusals } from './refusals.js';
import { amendmentTerms, unfundedCap } from './settings.js';

const changeRefusals = [refusals.amendmentPending, refusals.conversionBound, pricingRefusals.rateUnavailable];

/** With an amount, in the conversion's fixed currency, only that part is split off and moved. */
const change = z.object({ amount: amount.optional(), settlementDate: date.optional() });

export const previewChange = endpoint({
  method: 'GET',
  path: 'trade/conversions/rate/{id}',
  summary: 'A binding price for a date change, a split or a drawdown',
  access: changers.anyone,
  params: byId,
  query: change,
  reply: preview,
  refusals: [
    ...changeRefusals,
    refusals.nothingChanges,
    refusals.splitNotSmaller,
    refusals.splitTooSmall,
    refusals.amountTooPrecise,
    refusals.rolloverTooLong,
    ...Object.values(eligibilityRefusals),
    pricingRefusals.dateClosed,
    pricingRefusals.dateInPast,
  ],
});

export const previewChangeWithSource = endpoint({
  ...previewChange,
  path: 'trade/conversions/ratewithsource/{id}',
  summary: "The same, priced from a provider's rate for the new date",
  access: changers.treasury,
  query: change.extend(sourceFields),
  refusals: [...previewChange.refusals, refusals.costRateOffMarket, refusals.nothingToCover],
});

export const previewCancel = endpoint({
  method: 'GET',
  path: 'trade/conversions/cancel/{id}',
  summary: 'A binding price for cancelling',
  access: changers.anyone,
  params: byId,
  reply: preview,
  refusals: changeRefusals,
});

export const previewCancelWithSource = endpoint({
  ...previewCancel,
  path: 'trade/conversions/cancelwithsource/{id}',
  summary: "A binding price for cancelling, from a provider's rate for the opposite trade",
  access: changers.treasury,
  query: z.object(sourceFields),
  refusals: [...changeRefusals, refusals.costRateOffMarket],
});

/** The reply is the conversion that was changed. It names its replacements, or the decision that it waits for. */
const acceptance = {
  access: changers.anyone,
  body: z.object({ previewId: id, reason: optionalText(200).optional() }),
  reply: conversion,
  refusals: [
    ...changeRefusals,
    refusals.previewExpired,
    refusals.previewUsed,
    refusals.previewDiffers,
    refusals.initialMarginShort,
    pricingRefusals.marketMoved,
  ],
} as const;

export const changeDate = endpoint({
  ...acceptance,
  method: 'PUT',
  path: 'trade/conversions/{id}',
  params: byId,
  summary: 'Accept the preview of a date change',
});
export const splitConversion = endpoint({
  ...acceptance,
  method: 'POST',
  path: 'trade/conversions/split',
  summary: 'Accept the preview of a split or a drawdown',
});
export const cancelConversion = endpoint({
  ...acceptance,
  method: 'PUT',
  path: 'trade/conversions/cancel/{id}',
  params: byId,
  summary: 'Accept the preview of a cancellation',
});

function withSource<const Plain extends Endpoint>(plain: Plain, path: string) {
  const { access, summary, ...rest } = plain;
  return { ...rest, path, access: changers.treasury, summary: `${summary}, and book its cover` };
}

export const changeDateWithSource = withSource(changeDate, 'trade/conversions/withsource/{id}');
export const splitWithSource = withSource(splitConversion, 'trade/conversions/splitwithsource');
export const cancelWithSource = withSource(cancelConversion, 'trade/conversions/cancelwithsource/{id}');

export const getAmendmentTerms = endpoint({
  method: 'GET',
  path: 'application/globalsettings/conversions',
  summary: "The tenant's terms for funding and amending conversions",
  access: ['SYSTEM-SETTING.GLOBAL:read'],
  reply: amendmentTerms.extend({ ...unfundedCap.shape, version }),
});

export const setAmendmentTerms = endpoint({
  ...getAmendmentTerms,
  method: 'PUT',
  summary: "Replace the tenant's terms for funding and amending conversions. A cap that is left out stays",
  access: ['SYSTEM-SETTING.GLOBAL:update'],
  body: amendmentTerms.extend({ ...unfundedCap.partial().shape, expectedVersion }),
});

export const previewWaitingAmendment = endpoint({
  method: 'GET',
  path: 'trade/conversions/amendment/{id}',
  summary: 'A binding price, as things stand now, for the amendment that waits for a decision',
  access: [
    ...changers.anyone,
    'RISK.CONVERSION:update',
    'CREDIT-RISK-CONTROL.HRR-APPROVAL:update',
    'CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:update',
  ],
  params: byId,
  reply: preview,
  refusals: [pricingRefusals.rateUnavailable, pricingRefusals.dateInPast],
});

export const acceptNewPrice = endpoint({
  method: 'PUT',
  path: 'trade/conversions/amendment/{id}',
  summary: 'Agree to the current price of an amendment that staff have approved',
  access: changers.anyone,
  params: byId,
  body: z.object({ ...approvedPreview, expectedVersion }),
  reply: conversion,
  refusals: figureRefusals,
});

/** The pair of calls by which staff decide what an amendment waits for. */
function decisions(name: string, subject: string, access: Endpoint['access']) {
  const shared = {
    method: 'PUT',
    access,
    params: byId,
    reply: conversion,
    refusals: [refusals.secondPersonNeeded, refusals.roleCannotApprove],
  } as const;
  return [
    endpoint({
      ...shared,
      path: `trade/conversions/${name}approve/{id}`,
      summary: `Approve ${subject}`,
      body: z.object({ ...approvedPreview, expectedVersion }),
      refusals: [...shared.refusals, ...figureRefusals, refusals.riskMoved, refusals.houseCostMoved],
    }),
    endpoint({
      ...shared,
      path: `trade/conversions/${name}reject/{id}`,
      summary: `Reject ${subject}`,
      body: z.object({ reason: text(200), expectedVersion }),
    }),
  ] as const;
}

export const [approveRollover, rejectRollover] = decisions('hrr', 'a rollover at the historical rate', [
  'CREDIT-RISK-CONTROL.HRR-APPROVAL:update',
]);
export const [approveCredit, rejectCredit] = decisions('credit', 'an amendment that needs a credit check', [
  'CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:update',
]);
export const [approveCorrection, rejectCorrection] = decisions(
  'correction',
  'a correction or a void',
  changers.treasury,
);

/** The approve and reject calls for each decision that staff take. */
export const STAFF_DECISIONS = {
  credit: [approveCredit, rejectCredit],
  hrr: [approveRollover, rejectRollover],
  secondPerson: [approveCorrection, rejectCorrection],
} as const;
