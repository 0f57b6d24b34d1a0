import { z } from 'zod';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { listOf } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { decimal, moment } from '../../../contract/reply.js';

export const approvalRefusals = defineRefusals({
  cannotApproveOwn: {
    status: 403,
    text: ['Another Admin must decide your own request.', '您自己的申请须由另一位管理员审批。'],
  },
  requestChanged: {
    status: 409,
    text: [
      'This request was changed while it waited, and is now for {{amount}} ({{subject}}). Review it, and approve it with its version.',
      '该申请在等待期间已被修改，现为 {{amount}}（{{subject}}）。请核对后带上版本号再批准。',
    ],
  },
  companyAdminDecides: {
    status: 403,
    text: ['The company has another Admin, who must decide this.', '该申请须由公司的另一位管理员审批。'],
  },
});

export const APPROVAL_KINDS = ['conversion', 'order', 'payment', 'batch', 'beneficiary'] as const;
export const APPROVAL_STATUSES = ['pending', 'approved', 'rejected', 'withdrawn'] as const;
/** What approving does: makes the record, or changes one that stands. */
export const APPROVAL_ACTIONS = ['create', 'amend', 'split', 'dateChange', 'cancel'] as const;
export type ApprovalAction = (typeof APPROVAL_ACTIONS)[number];
export type ApprovalKind = (typeof APPROVAL_KINDS)[number];
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

/** Who may decide each kind: a company's Admin or an individual, or (the second permission) staff when there is no other. */
export const APPROVERS = {
  conversion: ['RISK.CONVERSION:update', 'CLIENT-SERVICE.CONVERSION:update'],
  order: ['RISK.ORDER:update', 'CLIENT-SERVICE.ORDER:update'],
  payment: ['RISK.PAYMENT:update', 'CLIENT-SERVICE.PAYMENT:update'],
  batch: ['RISK.PAYMENT:update', 'CLIENT-SERVICE.PAYMENT:update'],
  beneficiary: ['RISK.PAYMENT:update', 'CLIENT-MANAGEMENT.BENEFICIARY:update', 'BENEFICIARY:update'],
} as const;

export const approvalsFeed = feed({
  name: 'approvals',
  access: ['RISK.CONVERSION:read', 'RISK.ORDER:read', 'RISK.PAYMENT:read', 'CLIENT-SERVICE.LIMIT:read'],
  filter: filterOf({
    kind: z.enum(APPROVAL_KINDS).optional(),
    status: listOf(z.enum(APPROVAL_STATUSES)).optional(),
  }),
  row: z.object({
    id: z.string(),
    kind: z.enum(APPROVAL_KINDS),
    action: z.enum(APPROVAL_ACTIONS),
    subjectId: z.string(),
    referenceNo: z.string(),
    companyId: z.string(),
    companyName: z.string(),
    /** The beneficiary of a payment, or the pair of a deal. */
    subject: z.string(),
    currencyCode: z.string(),
    /** Zero for a beneficiary. */
    amount: decimal,
    /** Of an amendment or a drawdown: as it was asked for or, once approved, as it was approved. */
    cost: z.object({ amount: decimal, currencyCode: z.string() }).nullable(),
    /** The limit that was passed, in AUD. */
    limitAmount: decimal,
    /** With `bankDetails`, no limit was passed: it waits because it changes where someone is paid. */
    limitKind: z.enum(['single', 'daily', 'bankDetails']),
    status: z.enum(APPROVAL_STATUSES),
    requestedBy: z.string(),
    decidedBy: z.string().nullable(),
    creationTime: moment,
  }),
});

export const listApprovals = listEndpoint(
  approvalsFeed,
  'company/approvals',
  "Requests that passed a member's limit, or that change bank details",
);
