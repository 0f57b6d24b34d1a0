import { z } from 'zod';
import { approvalRefusals, APPROVERS } from '../approvals/contract.js';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import {
  byId,
  checkRateDecimals,
  expectedVersion,
  id,
  listOf,
  optionalText,
  pair,
  rate,
  text,
} from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { decimal, moment, timelineOf } from '../contract/reply.js';
import { limitRefusals } from '../limits/contract.js';
import { pairOf } from '../money/pair.js';
import { checkDeal, dealFields, dealSides, pricingRefusals, side } from '../pricing/contract.js';

export const orderRefusals = defineRefusals({
  orderAlreadyMet: {
    status: 422,
    text: [
      'You can already deal at {{rate}}, which is at least as good. Convert now instead.',
      '当前汇率 {{rate}} 已达到或优于您的目标，请直接兑换。',
    ],
    field: 'rate',
  },
  cancelRequestOpen: {
    status: 409,
    text: ["Decline the client's request to cancel first.", '请先处理客户的取消申请。'],
  },
});

export const ORDER_STATUSES = [
  'pendingApproval',
  'open',
  'triggered',
  'filled',
  'cancelled',
  'rejected',
] as const;
export const ORDER_STEPS = [
  'requested',
  'approved',
  'rejected',
  'opened',
  'triggered',
  'putBack',
  'cancelRequested',
  'cancelDeclined',
  'cancelled',
  'filled',
] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];
export type OrderStep = (typeof ORDER_STEPS)[number];

const client = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(ORDER_STATUSES),
  ...dealSides,
  /** Whether the client buys or sells the pair's base currency. */
  direction: side,
  rate: decimal,
  expiryType: z.literal('goodTillCancel'),
  cancelRequested: z.boolean(),
  conversionId: z.string().nullable(),
  comment: z.string().nullable(),
  companyId: z.string(),
  companyName: z.string(),
  userName: z.string(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(ORDER_STEPS),
  allowedActions: z.array(z.enum(['approve', 'reject', 'cancel', 'fill', 'putBack', 'declineCancel'])),
});

const staff = client.extend({
  triggerRate: decimal,
  margin: decimal,
  triggerTick: z.object({ bid: decimal, ask: decimal, at: moment }).nullable(),
});
const order = { client, staff };

export const ordersFeed = feed({
  name: 'orders',
  access: ['ORDER.HISTORY:read', 'BUSINESS-CENTRE.ORDER:read', 'CLIENT-SERVICE.ORDER:read'],
  filter: filterOf({
    search,
    companyId: id.optional(),
    currencyPair: pair.optional(),
    status: listOf(z.enum(ORDER_STATUSES)).optional(),
  }),
  row: order,
});

export const listOrders = listEndpoint(ordersFeed, 'trade/orders', 'List limit orders');

export const getOrder = endpoint({
  method: 'GET',
  path: 'trade/orders/{id}',
  summary: 'One order',
  access: ordersFeed.access,
  params: byId,
  reply: order,
});

export const placeOrder = endpoint({
  method: 'POST',
  path: 'trade/orders',
  summary: 'Leave an order to convert when the market reaches a rate',
  access: ['ORDER.CREATE:create'],
  body: z
    .object({ ...dealFields, rate, comment: optionalText(256).optional() })
    .superRefine((body, context) => {
      checkDeal(body, context);
      checkRateDecimals(context, 'rate', body.rate, pairOf(body.sellCurrencyCode, body.buyCurrencyCode));
    }),
  reply: order,
  refusals: [
    orderRefusals.orderAlreadyMet,
    pricingRefusals.unsupportedPair,
    pricingRefusals.amountTooSmall,
    ...Object.values(limitRefusals),
  ],
});

export const cancelOrder = endpoint({
  method: 'PUT',
  path: 'trade/orders/cancel/{id}',
  summary: "Cancel an order. Once it has triggered, a client's cancellation is a request for the desk",
  access: ['ORDER.HISTORY:update', 'BUSINESS-CENTRE.ORDER:update', 'CLIENT-SERVICE.ORDER:update'],
  params: byId,
  body: z.object({ reason: optionalText(200).optional(), expectedVersion }),
  reply: order,
});

export const handleOrder = endpoint({
  method: 'PUT',
  path: 'trade/orders/handle/{id}',
  summary: "Fill a triggered order, put it back in the book, or decline the client's request to cancel",
  access: ['BUSINESS-CENTRE.ORDER:update'],
  params: byId,
  body: z.object({ action: z.enum(['fill', 'putBack', 'declineCancel']), expectedVersion }),
  reply: order,
  refusals: [orderRefusals.cancelRequestOpen, pricingRefusals.rateUnavailable],
});

export const approveOrder = endpoint({
  method: 'PUT',
  path: 'trade/orders/approval/{id}',
  summary: "Approve a member's order",
  access: APPROVERS.order,
  params: byId,
  body: z.object({ expectedVersion }),
  reply: order,
  refusals: [...Object.values(approvalRefusals), ...Object.values(limitRefusals)],
});

export const rejectOrder = endpoint({
  method: 'PUT',
  path: 'trade/orders/reject/{id}',
  summary: "Reject a member's order",
  access: APPROVERS.order,
  params: byId,
  body: z.object({ reason: text(200), expectedVersion }),
  reply: order,
  refusals: Object.values(approvalRefusals),
});
