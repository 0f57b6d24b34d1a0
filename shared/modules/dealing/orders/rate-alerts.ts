import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, checkRateDecimals, expectedVersion, listOf, pair, rate } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { decimal, moment } from '../../../contract/reply.js';
import { pricingRefusals } from '../../market/pricing/contract.js';

export const rateAlertRefusals = defineRefusals({
  tooManyRateAlerts: {
    status: 422,
    text: [
      'You can have {{limit}} alerts at once. Remove one first.',
      '最多可同时设置 {{limit}} 个提醒，请先删除一个。',
    ],
  },
});

export const RATE_ALERT_STATUSES = ['watching', 'reached', 'cancelled'] as const;
export type RateAlertStatus = (typeof RATE_ALERT_STATUSES)[number];

export const rateAlertsFeed = feed({
  name: 'rateAlerts',
  access: ['ORDER.HISTORY:read', 'HOME:read'],
  filter: filterOf({ currencyPair: pair.optional(), status: listOf(z.enum(RATE_ALERT_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    referenceNo: z.string(),
    status: z.enum(RATE_ALERT_STATUSES),
    currencyPair: z.string(),
    direction: z.enum(['above', 'below']),
    /** A market rate, before any margin. */
    rate: decimal,
    reachedAt: moment.nullable(),
    userName: z.string(),
    creationTime: moment,
    version: z.number(),
  }),
});

export const listRateAlerts = listEndpoint(rateAlertsFeed, 'trade/ratealerts', "Your company's rate alerts");

export const createRateAlert = endpoint({
  method: 'POST',
  path: 'trade/ratealerts',
  summary: 'Be told when the market reaches a rate. Nothing is dealt',
  access: ['ORDER.CREATE:create', 'HOME:create'],
  body: z
    .object({ currencyPair: pair, rate })
    .superRefine((body, context) => checkRateDecimals(context, 'rate', body.rate, body.currencyPair)),
  reply: rateAlertsFeed.row,
  refusals: [rateAlertRefusals.tooManyRateAlerts, pricingRefusals.unsupportedPair],
});

export const cancelRateAlert = endpoint({
  method: 'PUT',
  path: 'trade/ratealerts/cancel/{id}',
  summary: 'Remove a rate alert',
  access: ['ORDER.HISTORY:update', 'HOME:update'],
  params: byId,
  body: z.object({ expectedVersion }),
  reply: rateAlertsFeed.row,
});
