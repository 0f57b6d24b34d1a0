import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, expectedVersion, id, listOf, optionalText, text } from '../../../contract/fields.js';
import { decimal, moment, timelineOf } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';
import { attachment, DOCUMENT_TYPES } from '../../../files/contract.js';
import { LANGUAGES } from '../../../text/language.js';
import { eligibilityRefusals } from '../derivative-terms/refusals.js';
import { expiryDates, OPTION_PRICERS, QUOTATION_READERS } from './pricing.js';
import { optionRefusals, structureRefusals } from './refusals.js';
import { checkStructure, levelFields, structure } from './structure.js';
import { SOLVABLE } from './valuation.js';

export const QUOTATION_STATUSES = [
  'requested',
  'taken',
  'quoted',
  'repriced',
  'expired',
  'executed',
  'cancelled',
  'rejected',
] as const;
export const QUOTATION_STEPS = [
  'requested',
  'taken',
  'quoted',
  'repriceRequested',
  'attached',
  'detached',
  'expired',
  'executed',
  'cancelled',
  'rejected',
] as const;
export type QuotationStatus = (typeof QUOTATION_STATUSES)[number];
export type QuotationStep = (typeof QUOTATION_STEPS)[number];

export const QUOTERS = ['BUSINESS-CENTRE.OPTION-QUOTATION:update'] as const;
export const OPTION_SELLERS = ['CLIENT-SERVICE.OPTION-QUOTATION:update', ...QUOTERS] as const;

const quote = z.object({
  currencyCode: z.string(),
  /** For all of its expiries. It includes the margin. */
  premium: decimal,
  margin: decimal,
  spot: decimal,
  forward: decimal,
  quotedAt: moment,
  expiresAt: moment,
});
export type OptionQuote = z.output<typeof quote>;

const quotation = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(QUOTATION_STATUSES),
  /** Null for a prospect. */
  companyId: z.string().nullable(),
  clientName: z.string(),
  productName: z.string(),
  currencyPair: z.string(),
  terms: structure,
  protectionNotional: decimal,
  obligationNotional: decimal,
  notionalCurrencyCode: z.string(),
  expiries: z.array(expiryDates),
  quote: quote.nullable(),
  comment: z.string().nullable(),
  requestedBy: z.string().nullable(),
  takenBy: z.string().nullable(),
  attachments: z.array(attachment),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(QUOTATION_STEPS),
  allowedActions: z.array(
    z.enum(['take', 'quote', 'reject', 'reprice', 'cancel', 'attach', 'execute', 'termsheet']),
  ),
});

export const quotationsFeed = feed({
  name: 'optionQuotations',
  access: QUOTATION_READERS,
  filter: filterOf({ search, status: listOf(z.enum(QUOTATION_STATUSES)).optional() }),
  row: quotation,
});

export const listQuotations = listEndpoint(
  quotationsFeed,
  'trade/options/quotation',
  'Requests for option prices',
);

export const listQuotationsOfAllTenants = endpoint({
  method: 'GET',
  path: 'trade/options/quotation/alltenants',
  summary: 'The newest requests of your own tenant and of each that you are granted, which audits the read',
  access: OPTION_PRICERS,
  query: quotationsFeed.filter.omit({ sort: true }),
  reply: z.array(quotation.extend({ tenantName: z.string() })),
});

export const getQuotation = endpoint({
  method: 'GET',
  path: 'trade/options/quotation/{id}',
  summary: 'One request, with its quote',
  access: QUOTATION_READERS,
  params: byId,
  reply: quotation,
});

export const requestQuotation = endpoint({
  method: 'POST',
  path: 'trade/options/quotation',
  summary: 'Ask treasury to price a structure, for a client or a prospect',
  access: ['CLIENT-SERVICE.OPTION-QUOTATION:create', 'BUSINESS-CENTRE.OPTION-QUOTATION:create'],
  body: structure
    .extend({
      companyId: id.optional(),
      prospectName: optionalText(140).optional(),
      comment: optionalText(256).optional(),
    })
    .superRefine(checkStructure)
    .refine((body) => body.companyId ?? body.prospectName, {
      error: rule('Choose a client, or name a prospect', '请选择客户或填写潜在客户'),
      path: ['prospectName'],
    }),
  reply: quotation,
  refusals: Object.values(structureRefusals),
});

const step = (verb: string, summary: string) =>
  ({
    method: 'PUT',
    path: `trade/options/quotation/{id}/${verb}`,
    summary,
    params: byId,
    reply: quotation,
  }) as const;
const seen = z.object({ expectedVersion });
const withReason = seen.extend({ reason: optionalText(200).optional() });

export const takeQuotation = endpoint({
  ...step('take', 'Take a request, to price it'),
  access: QUOTERS,
  body: seen,
});
export const rejectQuotation = endpoint({
  ...step('reject', 'Decline to price it'),
  access: QUOTERS,
  body: seen.extend({ reason: text(200) }),
});
export const repriceQuotation = endpoint({
  ...step('reprice', 'Ask treasury for a new price'),
  access: OPTION_SELLERS,
  body: withReason,
});
export const cancelQuotation = endpoint({
  ...step('cancel', 'Withdraw the request'),
  access: OPTION_SELLERS,
  body: withReason,
});

export const quoteQuotation = endpoint({
  ...step(
    'quote',
    'Quote at the live market. The premium is worked out, and a level that is left out stays as it was',
  ),
  method: 'POST',
  access: QUOTERS,
  body: seen.extend({
    ...levelFields,
    solveFor: z
      .enum(SOLVABLE)
      .nullish()
      .meta({ description: 'The rate to find, so that the structure is zero-cost after the margin' }),
    marginPercent: z
      .string()
      .regex(/^(1?\d(\.\d{1,6})?|20)$/, rule('Enter a percentage from 0 to 20', '请输入 0 至 20 的百分比'))
      .optional(),
    validMinutes: z.int().min(1).max(240).default(30),
  }),
  refusals: [...Object.values(structureRefusals), optionRefusals.quotationNotYours],
});

export const executeQuotation = endpoint({
  ...step('execute', "Book the quote, once the client's confirmation is attached"),
  method: 'POST',
  access: OPTION_SELLERS,
  body: seen,
  refusals: [
    optionRefusals.confirmationNeeded,
    ...Object.values(eligibilityRefusals),
    optionRefusals.quotationExpired,
    optionRefusals.prospectCannotExecute,
    optionRefusals.quotedByYou,
  ],
});

export const excuteQuotation = endpoint({
  ...executeQuotation,
  path: 'trade/options/quotation/{id}/excute',
  summary: 'The same as execute, for programs that spell it so',
});

export const checkQuotation = endpoint({
  ...getQuotation,
  path: 'trade/options/quotation/{id}/available',
  summary: 'Whether you could execute it now and, if not, why',
  reply: z.object({ available: z.boolean(), code: z.string().nullable(), detail: z.string().nullable() }),
});

export const attachConfirmation = endpoint({
  ...step('attachment', "Attach the client's confirmation of this quote"),
  method: 'POST',
  access: OPTION_SELLERS,
  uploads: DOCUMENT_TYPES,
});

export const getConfirmationFile = endpoint({
  ...getQuotation,
  path: 'trade/options/quotation/{id}/attachment',
  summary: 'An attached file: the one named, or else the latest',
  query: z.object({ fileId: id.optional() }),
  reply: 'file',
});

export const detachConfirmation = endpoint({
  ...step('attachment', 'Remove the attachments, before execution'),
  method: 'DELETE',
  access: OPTION_SELLERS,
});

export const getTermsheet = endpoint({
  ...getQuotation,
  path: 'trade/options/quotation/{id}/termsheet',
  summary: 'The termsheet as a PDF: indicative once quoted, and final once executed',
  query: z.object({ language: z.enum(LANGUAGES).default('en-AU') }),
  reply: 'file',
});
