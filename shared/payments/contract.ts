import { z } from 'zod';
import { approvalRefusals, APPROVERS } from '../approvals/contract.js';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import {
  amount,
  byId,
  checkDecimals,
  currencyCode,
  date,
  expectedVersion,
  id,
  listOf,
  optionalText,
  text,
} from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment, timelineOf } from '../contract/reply.js';
import { rule } from '../contract/validation.js';
import { ledgerRefusals } from '../ledger/contract.js';
import { limitRefusals } from '../limits/contract.js';

export const paymentRefusals = defineRefusals({
  beneficiaryCurrencyDiffers: {
    status: 422,
    text: ['This beneficiary is paid in {{currency}}.', '该收款人的收款货币为 {{currency}}。'],
    field: 'currencyCode',
  },
  paymentDateOutOfRange: {
    status: 422,
    text: ['The payment date must be from today to a year ahead.', '付款日期须在今天至一年之内。'],
    field: 'paymentDate',
  },
  conversionCannotFund: {
    status: 422,
    text: [
      'This conversion is not an unsettled purchase of {{currency}}.',
      '该兑换不是未结算的 {{currency}} 买入交易。',
    ],
    field: 'conversionId',
  },
  exceedsConversion: {
    status: 422,
    text: [
      'With its fee, the payment exceeds the {{remaining}} left of this conversion.',
      '付款金额加手续费超过该兑换剩余的 {{remaining}}。',
    ],
    field: 'amount',
  },
  creatorCannotAuthorise: {
    status: 403,
    text: [
      'A payment cannot be authorised by the person who created or approved it.',
      '付款不能由其创建人或审批人授权。',
    ],
  },
  alreadyAuthorised: {
    status: 409,
    text: [
      'You have authorised this payment. A second person must authorise it too.',
      '您已授权过此付款，须由另一人再次授权。',
    ],
  },
  cancelRequestPending: {
    status: 409,
    text: ["Decide the client's request to cancel first.", '请先处理客户的取消申请。'],
  },
});

const BEFORE_PROCESSING = ['pendingApproval', 'awaitingFunds', 'scheduled'] as const;
const AFTER_PROCESSING = [
  'sending',
  'sentToBank',
  'completed',
  'failed',
  'returned',
  'rejected',
  'cancelled',
] as const;

/** What clients see as one status, `systemProcessing`, so that a held payment looks like a slow one. */
export const SYSTEM_PROCESSING = ['screening', 'held', 'awaitingAuthorisation'] as const;

export const ENDED_PAYMENT_STATUSES = ['completed', 'failed', 'returned', 'rejected', 'cancelled'] as const;
export const PAYMENT_STATUSES = [...BEFORE_PROCESSING, ...SYSTEM_PROCESSING, ...AFTER_PROCESSING] as const;
export const CLIENT_PAYMENT_STATUSES = [
  ...BEFORE_PROCESSING,
  'systemProcessing',
  ...AFTER_PROCESSING,
] as const;
export type PaymentStatus = (typeof PAYMENT_STATUSES)[number];
export type ClientPaymentStatus = (typeof CLIENT_PAYMENT_STATUSES)[number];

export const CLIENT_PAYMENT_STEPS = [
  'created',
  'approved',
  'rejected',
  'unbound',
  'funded',
  'scheduled',
  'due',
  'cancelRequested',
  'cancelDeclined',
  'cancelled',
  'released',
  'sentToBank',
  'completed',
  'failed',
  'returned',
] as const;
export const STAFF_PAYMENT_STEPS = [
  'screened',
  'held',
  'passed',
  'authorised',
  'stopped',
  'frozen',
  'bankRefused',
] as const;
export type ClientPaymentStep = (typeof CLIENT_PAYMENT_STEPS)[number];
export type PaymentStep = ClientPaymentStep | (typeof STAFF_PAYMENT_STEPS)[number];

export const PAYMENT_REASONS = [
  'goods',
  'services',
  'salary',
  'family',
  'education',
  'property',
  'other',
] as const;
export type PaymentReason = (typeof PAYMENT_REASONS)[number];

export const CHARGE_TYPES = ['SHA', 'OUR'] as const;
export type ChargeType = (typeof CHARGE_TYPES)[number];

export const MAX_SCHEDULE_DAYS = 366;
export const MAX_AUTHORISED_AT_ONCE = 200;

/** Why, when and on what terms a payment is made, whether it comes from the form or from a batch. */
export const paymentPurpose = z.object({
  reason: z.enum(PAYMENT_REASONS),
  reference: optionalText(140).optional(),
  invoiceNumber: optionalText(30)
    .regex(/^[a-zA-Z0-9]*$/, rule('Use letters and digits only', '只能包含字母和数字'))
    .optional(),
  paymentDate: date.nullish(),
  chargeType: z.enum(CHARGE_TYPES).optional(),
});
export type PaymentPurpose = z.output<typeof paymentPurpose>;

const client = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(CLIENT_PAYMENT_STATUSES),
  currencyCode: z.string(),
  amount: decimal,
  fee: decimal,
  returnedAmount: decimal.nullable(),
  reason: z.enum(PAYMENT_REASONS),
  reference: z.string().nullable(),
  invoiceNumber: z.string().nullable(),
  paymentDate: day.nullable(),
  chargeType: z.enum(CHARGE_TYPES),
  batchId: z.string().nullable(),
  beneficiaryId: z.string(),
  beneficiaryName: z.string(),
  beneficiaryCountryCode: z.string(),
  beneficiaryBankName: z.string(),
  beneficiaryAccountNumber: z.string(),
  conversionId: z.string().nullable(),
  conversionReferenceNo: z.string().nullable(),
  cancelRequested: z.boolean(),
  companyId: z.string(),
  companyName: z.string(),
  userName: z.string(),
  creationTime: moment,
  updatedAt: moment,
  version: z.number(),
  timeline: timelineOf(CLIENT_PAYMENT_STEPS),
  allowedActions: z.array(z.enum(['approve', 'reject', 'cancel'])),
});

const staff = client.extend({
  status: z.enum(PAYMENT_STATUSES),
  authorisations: z.number(),
  authorisersNeeded: z.number(),
  bankReference: z.string().nullable(),
  timeline: timelineOf([...CLIENT_PAYMENT_STEPS, ...STAFF_PAYMENT_STEPS]),
  allowedActions: z.array(z.enum(['approve', 'reject', 'cancel', 'declineCancel', 'authorise', 'stop'])),
});
const payment = { client, staff };

export const paymentsFeed = feed({
  name: 'payments',
  access: [
    'PAYMENT.HISTORY:read',
    'BUSINESS-CENTRE.PAYMENT:read',
    'BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:read',
    'CLIENT-SERVICE.PAYMENT:read',
  ],
  filter: filterOf({
    search,
    companyId: id.optional(),
    batchId: id.optional(),
    conversionId: id.optional(),
    status: listOf(z.enum([...PAYMENT_STATUSES, 'systemProcessing'])).optional(),
  }),
  row: payment,
});

export const listPayments = listEndpoint(paymentsFeed, 'payment/payments', 'List payments');

export const getPayment = endpoint({
  method: 'GET',
  path: 'payment/payments/{id}',
  summary: 'One payment, with its timeline',
  access: paymentsFeed.access,
  params: byId,
  reply: payment,
});

function checkAmount(input: { amount: string; currencyCode: string }, context: z.RefinementCtx): void {
  checkDecimals(context, 'amount', input.amount, input.currencyCode);
}

export const previewPayment = endpoint({
  method: 'GET',
  path: 'payment/payments/preview',
  summary: 'The fee and total of a payment, and whether it would need approval',
  access: ['PAYMENT.CREATE:create'],
  query: z.object({ currencyCode, amount }).superRefine(checkAmount),
  reply: z.object({ amount: decimal, fee: decimal, total: decimal, needsApproval: z.boolean() }),
  refusals: [limitRefusals.companyLimitExceeded],
});

export const createPayment = endpoint({
  method: 'POST',
  path: 'payment/payments',
  summary: 'Pay a beneficiary from the wallet, or from the proceeds of an unsettled conversion',
  access: ['PAYMENT.CREATE:create'],
  body: z
    .object({
      beneficiaryId: id,
      currencyCode,
      amount,
      conversionId: id.optional(),
      ...paymentPurpose.shape,
    })
    .superRefine(checkAmount),
  reply: payment,
  refusals: [
    paymentRefusals.beneficiaryCurrencyDiffers,
    paymentRefusals.paymentDateOutOfRange,
    paymentRefusals.conversionCannotFund,
    paymentRefusals.exceedsConversion,
    ledgerRefusals.insufficientBalance,
    limitRefusals.companyLimitExceeded,
  ],
});

export const approvePayment = endpoint({
  method: 'PUT',
  path: 'payment/payments/approval/{id}',
  summary: "Approve a member's payment",
  access: APPROVERS.payment,
  params: byId,
  body: z.object({ expectedVersion }),
  reply: payment,
  refusals: [...Object.values(approvalRefusals), ledgerRefusals.insufficientBalance],
});

export const rejectPayment = endpoint({
  method: 'PUT',
  path: 'payment/payments/reject/{id}',
  summary: "Reject a member's payment",
  access: APPROVERS.payment,
  params: byId,
  body: z.object({ reason: text(200), expectedVersion }),
  reply: payment,
  refusals: Object.values(approvalRefusals),
});

export const cancelPayment = endpoint({
  method: 'PUT',
  path: 'payment/payments/cancel/{id}',
  summary: "Cancel a payment. In System Processing, a client's cancellation is a request for staff",
  access: ['PAYMENT.HISTORY:update', 'BUSINESS-CENTRE.PAYMENT:update'],
  params: byId,
  body: z.object({ reason: optionalText(200).optional(), expectedVersion }),
  reply: payment,
});

export const declinePaymentCancel = endpoint({
  method: 'PUT',
  path: 'payment/payments/declinecancel/{id}',
  summary: "Decline a client's request to cancel",
  access: ['BUSINESS-CENTRE.PAYMENT:update'],
  params: byId,
  body: z.object({ expectedVersion }),
  reply: payment,
});

export const authorisePayment = endpoint({
  method: 'PUT',
  path: 'payment/payments/authorise/{id}',
  summary: 'Authorise a screened payment. The last authoriser sends it to the bank',
  access: ['BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:update'],
  params: byId,
  body: z.object({ expectedVersion }),
  reply: payment,
  refusals: [
    paymentRefusals.creatorCannotAuthorise,
    paymentRefusals.alreadyAuthorised,
    paymentRefusals.cancelRequestPending,
  ],
});

export const authorisePayments = endpoint({
  method: 'PUT',
  path: 'payment/payments/authorise/batch',
  summary: 'Authorise several payments, or none if any is refused',
  access: authorisePayment.access,
  body: z.object({ payments: z.array(z.object({ id, expectedVersion })).min(1).max(MAX_AUTHORISED_AT_ONCE) }),
  reply: z.object({ authorised: z.number() }),
  refusals: authorisePayment.refusals,
});

export const stopPayment = endpoint({
  method: 'PUT',
  path: 'payment/payments/stop/{id}',
  summary: 'Refuse to authorise a payment, and give its money back',
  access: ['BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:update'],
  params: byId,
  body: z.object({ reason: text(200), expectedVersion }),
  reply: payment,
});
