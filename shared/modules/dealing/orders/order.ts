import { z } from 'zod';
import { feed, filterOf, search } from '../../../contract/feed.js';
import { id, listOf, pair } from '../../../contract/fields.js';
import { ranges } from '../../../contract/ranges.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, decimal, moment, timelineOf } from '../../../contract/reply.js';
import { dealSides, side } from '../../market/pricing/contract.js';

export const orderRefusals = defineRefusals({
  orderAlreadyMet: {
    status: 422,
    text: [
      'You can already deal at {{rate}}, which is at least as good. Convert now instead.',
      '当前汇率 {{rate}} 已达到或优于您的目标，请直接兑换。',
    ],
    field: 'rate',
  },
  expiryInPast: {
    status: 422,
    text: ['That time has already passed in {{zone}}.', '该时间在 {{zone}} 已经过去。'],
    field: 'expiryDate',
  },
  nothingToAmend: {
    status: 422,
    text: ['Change the amount, the rate or the expiry.', '请修改金额、汇率或有效期。'],
  },
  amendmentAboveLimit: {
    status: 422,
    text: [
      'The new amount is above your limit of {{limit}}. Ask an Admin to amend it, or place another order.',
      '新金额超过您 {{limit}} 的限额。请由管理员修改，或另行下单。',
    ],
    field: 'amount',
  },
  cancelRequestOpen: {
    status: 409,
    text: ['A request to cancel must be decided first.', '请先处理取消申请。'],
  },
  amendRequestOpen: {
    status: 409,
    text: ['A request to amend must be decided first.', '请先处理修改申请。'],
  },
  triggerOffMarket: {
    status: 422,
    text: [
      "A trigger beyond the order's own rate of {{rate}} would fill it at a loss.",
      '触发价越过订单汇率 {{rate}} 将导致亏损成交。',
    ],
    field: 'triggerRate',
  },
});

export const ORDER_STATUSES = [
  'pendingApproval',
  'open',
  'triggered',
  'filled',
  'cancelled',
  'rejected',
  'expired',
] as const;
export const WORKING_STATUSES = ['open', 'triggered'] as const;
export const EXPIRY_TYPES = ['goodTillCancel', 'goodTillDate'] as const;

const CLIENT_STEPS = [
  'requested',
  'approved',
  'rejected',
  'opened',
  'amended',
  'prioritised',
  'placed',
  'unplaced',
  'triggered',
  'putBack',
  'amendRequested',
  'amendDeclined',
  'cancelRequested',
  'cancelDeclined',
  'cancelled',
  'expired',
  'filled',
] as const;
export const STAFF_ONLY_STEPS = ['triggerChanged', 'noted'] as const;
export const ORDER_STEPS = [...CLIENT_STEPS, ...STAFF_ONLY_STEPS] as const;
export const DESK_ACTIONS = [
  'fill',
  'putBack',
  'place',
  'unplace',
  'acceptAmend',
  'declineAmend',
  'declineCancel',
] as const;

export type OrderStatus = (typeof ORDER_STATUSES)[number];
export type OrderStep = (typeof ORDER_STEPS)[number];
export type DeskAction = (typeof DESK_ACTIONS)[number];

const expiry = {
  expiryType: z.enum(EXPIRY_TYPES),
  expiryDate: day.nullable(),
  /** Null for the end of the day. */
  expiryTime: z.string().nullable(),
  expiryTimeZone: z.string().nullable(),
  expiresAt: moment.nullable(),
};

const client = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(ORDER_STATUSES),
  ...dealSides,
  /** Whether the client buys or sells the pair's base currency. */
  direction: side,
  rate: decimal,
  ...expiry,
  priority: z.number().nullable(),
  /** It has triggered or is placed with a provider, so a client's amendment or cancellation is a request. */
  withDesk: z.boolean(),
  cancelRequested: z.boolean(),
  requestedAmendment: z.object({ amount: decimal, rate: decimal, ...expiry }).nullable(),
  conversionId: z.string().nullable(),
  comment: z.string().nullable(),
  companyId: z.string(),
  companyName: z.string(),
  /** A client is not told which of the staff left an order for it. */
  userName: z.string().nullable(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(CLIENT_STEPS),
  allowedActions: z.array(
    z.enum(['approve', 'reject', 'amend', 'cancel', 'overrideTrigger', 'note', ...DESK_ACTIONS]),
  ),
});

const staff = client.extend({
  tenantId: z.string(),
  triggerRate: decimal,
  triggerOverridden: z.boolean(),
  margin: decimal,
  triggerTick: z.object({ bid: decimal, ask: decimal, at: moment }).nullable(),
  provider: z.string().nullable(),
  internalNote: z.string().nullable(),
  invisibleToClient: z.boolean(),
  timeline: timelineOf(ORDER_STEPS),
});

export const ordersFeed = feed({
  name: 'orders',
  access: ['ORDER.HISTORY:read', 'BUSINESS-CENTRE.ORDER:read', 'CLIENT-SERVICE.ORDER:read'],
  filter: filterOf({
    search,
    companyId: id.optional(),
    currencyPair: pair.optional(),
    ...ranges,
    status: listOf(z.enum(ORDER_STATUSES)).optional(),
    /** Those that have triggered, or that carry a client's request. */
    needsDealer: z.union([z.boolean(), z.stringbool()]).optional(),
  }),
  row: { client, staff },
});
