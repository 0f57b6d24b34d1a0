import { z } from 'zod';
import { amlProfileInput } from '../due-diligence/profile.js';
import { COMPANY_STATUSES } from '../../parties/clients/contract.js';
import { feed, filterOf, search } from '../../../contract/feed.js';
import { id } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment, timelineOf, version } from '../../../contract/reply.js';
import { attachment } from '../../../files/contract.js';
import { limitAmount, marginPercent, tenorDays } from '../../../contract/limit-fields.js';
import { SCHEMA_TYPES, storedContents } from './form.js';

export const onboardingRefusals = defineRefusals({
  applicationOpen: {
    status: 409,
    text: ['You already have an application in progress.', '您已有一份进行中的申请。'],
  },
  tooManyApplications: {
    status: 409,
    text: ['Please contact us to apply again.', '如需再次申请，请联系我们。'],
  },
  alreadyAClient: { status: 409, text: ['You already have a personal account.', '您已拥有个人账户。'] },
  reapplyBarred: {
    status: 422,
    text: [
      'An application in this name was declined, so another cannot be made until {{date}}.',
      '此名称的申请曾被拒绝，{{date}} 之前不能再次申请。',
    ],
  },
  companyExists: {
    status: 409,
    text: ['An account for this company already exists: {{reference}}.', '该公司已有账户：{{reference}}。'],
  },
  assignedToAnother: {
    status: 403,
    text: ['This application is assigned to {{name}}.', '该申请已分配给 {{name}}。'],
  },
  onlyAssigneeCancels: {
    status: 403,
    text: ['Only the person to whom an application is assigned can cancel it.', '只有负责人可以取消申请。'],
  },
  cannotBeAssigned: {
    status: 422,
    text: [
      "This person's role does not cover the application's present stage.",
      '该员工的角色无权处理当前阶段的申请。',
    ],
    field: 'userId',
  },
  preparerCannotApprove: {
    status: 403,
    text: [
      'Someone who prepared or referred an application cannot approve it.',
      '准备或转交申请的人员不能审批该申请。',
    ],
  },
  complianceSettingsNeeded: {
    status: 422,
    text: ['Rate the risk first, under Compliance settings.', '请先在合规设置中评定风险。'],
  },
  extraApprovalNeeded: {
    status: 422,
    text: ["A high-risk client needs a senior manager's approval.", '高风险客户须经高级经理审批。'],
  },
  screeningUnresolved: {
    status: 422,
    text: ['Screening has not cleared this applicant.', '该申请人尚未通过筛查。'],
  },
  commentNeeded: { status: 400, text: ['Your notes are required.', '请填写备注。'], field: 'comment' },
  linkInvalid: {
    status: 404,
    text: [
      'This link is no longer valid, or was sent to another address.',
      '该链接已失效，或发送至其他邮箱。',
    ],
  },
  fileBeyondLimit: {
    status: 413,
    text: ['{{name}} is larger than {{limit}}.', '{{name}} 超过 {{limit}}。'],
    field: 'files',
  },
});

/** Who has it. An applicant sees only the status. */
export const STAGES = [
  'draft',
  'salesReview',
  'salesRework',
  'complianceReview',
  'extraApproval',
  'revision',
  'approved',
  'rejected',
  'cancelled',
] as const;
export type Stage = (typeof STAGES)[number];

export const STATUS_OF = {
  draft: 'DRAFT',
  salesReview: 'PROCESSING',
  salesRework: 'PROCESSING',
  complianceReview: 'PROCESSING',
  extraApproval: 'PROCESSING',
  revision: 'REWORK',
  approved: 'COMPLETED',
  rejected: 'REJECTED',
  cancelled: 'CANCELLED',
} as const satisfies Record<Stage, string>;

export const APPLICANT_STEPS = [
  'created',
  'claimed',
  'submitted',
  'revisionRequested',
  'approved',
  'rejected',
  'cancelled',
] as const;
export const INTERNAL_STEPS = [
  'forwarded',
  'returnedToSales',
  'extraRequested',
  'extraApproved',
  'assigned',
  'unassigned',
  'edited',
  'limitsSet',
  'complianceSet',
  'decided',
  'screeningHeld',
] as const;
export type ApplicationStep = (typeof APPLICANT_STEPS)[number] | (typeof INTERNAL_STEPS)[number];

export const STAFF_ACTIONS = [
  'submit',
  'approve',
  'reject',
  'rework',
  'revise',
  'extraApproval',
  'cancel',
] as const;
export type StaffAction = (typeof STAFF_ACTIONS)[number];

export const QUEUES = [
  'needYourWork',
  'forReview',
  'watchlist',
  'needYourWatch',
  'awaitingFurtherInfo',
  'revisionRequired',
  'needExtraApprove',
  'withSales',
  'inProgress',
  'archive',
] as const;
export type Queue = (typeof QUEUES)[number];

/** The limits, in AUD, with which the company will start. One left out is the tenant's default. */
export const startingLimits = z.object({
  singleConversion: limitAmount.nullish(),
  singlePayment: limitAmount.nullish(),
  hedging: limitAmount.nullish(),
  maxUnrealisedLoss: limitAmount.nullish(),
  tenorDays: tenorDays.nullish(),
  initialMarginPercent: marginPercent.nullish(),
});
export type StartingLimits = z.output<typeof startingLimits>;

const client = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(STATUS_OF),
  schemaType: z.enum(SCHEMA_TYPES),
  countryCode: z.string(),
  name: z.string(),
  contents: storedContents,
  files: z.array(attachment.extend({ place: z.string() })),
  /** Whether the company that it became can transact. */
  isActive: z.boolean(),
  companyId: z.string().nullable(),
  creationTime: moment,
  /** Counts the steps that the viewer may see, and each change of the answers. */
  version,
  timeline: timelineOf(APPLICANT_STEPS),
  allowedActions: z.array(z.enum(['edit', 'submit', 'cancel'])),
});

const staff = client.extend({
  stage: z.enum(STAGES),
  applicantName: z.string().nullable(),
  assigneeId: z.string().nullable(),
  assigneeName: z.string().nullable(),
  /** It is `notShown` outside compliance. */
  screening: z.enum(['notRun', 'clear', 'held', 'wait', 'notShown']),
  alertId: z.string().nullable(),
  limits: startingLimits.nullable(),
  compliance: amlProfileInput.nullable(),
  /** What the applicant's own answers suggest for the compliance settings. */
  declared: amlProfileInput.omit({ riskRating: true }),
  companyStatus: z.enum(COMPANY_STATUSES).nullable(),
  notes: z.array(
    z.object({
      id: z.string(),
      text: z.string(),
      byId: z.string(),
      by: z.string(),
      at: moment,
      attachments: z.array(attachment),
      version,
    }),
  ),
  updatedAt: moment,
  timeline: timelineOf([...APPLICANT_STEPS, ...INTERNAL_STEPS]),
  allowedActions: z.array(
    z.enum([...STAFF_ACTIONS, 'edit', 'assign', 'setLimits', 'setCompliance', 'note', 'activate']),
  ),
});

export const applicationReply = { client, staff };

export const PREPARERS = ['CLIENT-MANAGEMENT.ONBOARDING:update'] as const;
export const REVIEWERS = ['COMPLIANCE.ONBOARDING:update'] as const;
export const PERSONAL_REVIEWERS = [...REVIEWERS, 'INDIVIDUAL-MANAGEMENT.ONBOARDING:update'] as const;
export const SENIORS = ['SENIOR-MANAGEMENT.COMPANY-APPROVAL:update'] as const;

const filter = filterOf({
  search,
  queue: z.enum(QUEUES).optional(),
  staffId: id.optional().meta({ description: 'The "you" of the queues needYourWork and needYourWatch' }),
  schemaType: z.enum(SCHEMA_TYPES).optional(),
});

export const applicationsFeed = feed({
  name: 'applications',
  access: [
    'CLIENT-MANAGEMENT.ONBOARDING:read',
    'COMPLIANCE.ONBOARDING:read',
    'SENIOR-MANAGEMENT.COMPANY-APPROVAL:read',
  ],
  filter,
  row: applicationReply,
});

export const personalApplicationsFeed = feed({
  name: 'personalApplications',
  access: ['INDIVIDUAL-MANAGEMENT.ONBOARDING:read'],
  filter,
  row: applicationReply,
});

export const myApplicationsFeed = feed({
  name: 'myApplications',
  access: 'signedIn',
  filter,
  row: applicationReply,
});
