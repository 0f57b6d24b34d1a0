import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, date, expectedVersion, id, listOf, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, decimal, moment, timelineOf, version } from '../../../contract/reply.js';
import { attachment, DOCUMENT_TYPES } from '../../../files/contract.js';
import { complianceRules } from '../monitoring/settings.js';
import { amlProfileInput, PAYMENT_CYCLES, RISK_RATINGS } from './profile.js';

export const amlRefusals = defineRefusals({
  reviewPending: {
    status: 409,
    text: ['This client already has a review waiting for approval.', '此客户已有待批准的审查。'],
  },
  ownReview: {
    status: 409,
    text: ['You worked on this review, so someone else must decide it.', '您参与了此审查，须由他人决定。'],
  },
  enhancedReviewNeeded: {
    status: 422,
    text: ['A high-risk client needs enhanced due diligence.', '高风险客户须进行强化尽职调查。'],
    field: 'level',
  },
});

/** How far ahead a review counts as coming due. */
export const REVIEW_NOTICE_DAYS = 30;

/** Its id is the company's. A company that has no settings yet has nulls. */
const settings = z.object({
  id: z.string(),
  companyName: z.string(),
  companyReferenceNo: z.string(),
  riskRating: z.enum(RISK_RATINGS).nullable(),
  industry: z.string().nullable(),
  paymentCycle: z.enum(PAYMENT_CYCLES).nullable(),
  nextReviewDate: day.nullable(),
  lei: z.string().nullable(),
  expectedMonthlyVolume: decimal.nullable(),
  expectedCountries: z.array(z.string()),
  pendingReviewId: z.string().nullable(),
  version,
});

const READ = ['COMPLIANCE.SETTING:read', 'COMPLIANCE.DD-APPROVAL:read'] as const;

export const amlSettingsFeed = feed({
  name: 'amlSettings',
  access: READ,
  /** `reviewBy` gives the companies whose review falls by that date, and those that were never rated. */
  filter: filterOf({ search, status: listOf(z.enum(RISK_RATINGS)).optional(), reviewBy: date.optional() }),
  row: settings,
});

export const listAmlSettings = listEndpoint(
  amlSettingsFeed,
  'company/compliances',
  "Each company's AML settings",
);

export const getAmlSettings = endpoint({
  method: 'GET',
  path: 'company/compliances/company/{id}',
  summary: "One company's AML settings",
  access: READ,
  params: byId,
  reply: settings,
});

export const createAmlSettings = endpoint({
  method: 'POST',
  path: 'company/compliances',
  summary: 'Give a company its first AML settings',
  access: ['COMPLIANCE.SETTING:create'],
  body: amlProfileInput.extend({ companyId: id }),
  reply: settings,
});

export const updateAmlSettings = endpoint({
  method: 'PUT',
  path: 'company/compliances/{id}',
  summary: "Replace a company's AML settings. The id is the company's",
  access: ['COMPLIANCE.SETTING:update'],
  params: byId,
  body: amlProfileInput.extend({ expectedVersion }),
  reply: settings,
});

export const REVIEW_STATUSES = ['pending', 'approved', 'rejected'] as const;
export const REVIEW_STEPS = ['submitted', 'attached', 'approved', 'rejected'] as const;
export const REVIEW_LEVELS = ['standard', 'enhanced'] as const;
export type ReviewStatus = (typeof REVIEW_STATUSES)[number];
export type ReviewStep = (typeof REVIEW_STEPS)[number];

export const reviewInput = z.object({
  level: z.enum(REVIEW_LEVELS),
  riskRating: z.enum(RISK_RATINGS),
  sourceOfFunds: text(500),
  findings: text(4000),
});

const review = reviewInput.extend({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(REVIEW_STATUSES),
  companyId: z.string(),
  companyName: z.string(),
  attachments: z.array(attachment),
  creationTime: moment,
  version,
  timeline: timelineOf(REVIEW_STEPS),
  allowedActions: z.array(z.enum(['attach', 'approve', 'reject'])),
});

export const reviewsFeed = feed({
  name: 'diligenceReviews',
  access: ['COMPLIANCE.DD-APPROVAL:read'],
  filter: filterOf({ search, status: listOf(z.enum(REVIEW_STATUSES)).optional(), companyId: id.optional() }),
  row: review,
});

export const listReviews = listEndpoint(reviewsFeed, 'compliance/reviews', 'Due-diligence reviews');

export const submitReview = endpoint({
  method: 'POST',
  path: 'compliance/reviews',
  summary: 'Submit a due-diligence review of a client, with the rating that it proposes',
  access: ['COMPLIANCE.DD-APPROVAL:create'],
  body: reviewInput.extend({ companyId: id }),
  reply: review,
  refusals: [amlRefusals.reviewPending, amlRefusals.enhancedReviewNeeded],
});

export const attachToReview = endpoint({
  method: 'POST',
  path: 'compliance/reviews/upload/{id}',
  summary: 'Attach evidence to a review',
  access: submitReview.access,
  params: byId,
  uploads: DOCUMENT_TYPES,
  reply: review,
});

export const downloadReviewFile = endpoint({
  method: 'GET',
  path: 'compliance/reviews/{id}/files/{fileId}',
  summary: "Download a review's evidence",
  access: reviewsFeed.access,
  params: z.object({ id, fileId: id }),
  reply: 'file',
});

export const decideReview = endpoint({
  method: 'PUT',
  path: 'compliance/reviews/handle/{id}',
  summary: "Approve or reject someone else's review. Approval sets the rating and the next review date",
  access: ['COMPLIANCE.DD-APPROVAL:update'],
  params: byId,
  body: z.object({ action: z.enum(['approve', 'reject']), comment: text(1000), expectedVersion }),
  reply: review,
  refusals: [amlRefusals.ownReview],
});

export const getComplianceSettings = endpoint({
  method: 'GET',
  path: 'compliance/settings',
  summary: "The tenant's compliance periods and thresholds",
  access: ['COMPLIANCE.SETTING:read'],
  reply: complianceRules.extend({ version }),
});

export const updateComplianceSettings = endpoint({
  method: 'PUT',
  path: 'compliance/settings',
  summary: 'Replace them. One that is left out goes back to its default',
  access: ['COMPLIANCE.SETTING:update'],
  body: complianceRules.extend({ expectedVersion }),
  reply: complianceRules.extend({ version }),
});
