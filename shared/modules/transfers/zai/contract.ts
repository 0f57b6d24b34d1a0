import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment } from '../../../contract/reply.js';

export const zaiRefusals = defineRefusals({
  badSignature: {
    status: 400,
    text: [
      'The Webhooks-signature header is missing, wrong or more than five minutes old.',
      'Webhooks-signature 请求头缺失、有误或已超过五分钟。',
    ],
  },
});

export const ZAI_ACCOUNT_STATUSES = [
  'pending_activation',
  'active',
  'activation_failed',
  'disabled',
  'closed',
] as const;
export type ZaiAccountStatus = (typeof ZAI_ACCOUNT_STATUSES)[number];

export const zaiAccountsFeed = feed({
  name: 'zaiAccounts',
  access: ['CLIENT-MANAGEMENT.NAMED-ACCOUNT:read'],
  filter: filterOf({}),
  row: z.object({
    /** The virtual account's. */
    id: z.string(),
    referenceNo: z.string(),
    holderName: z.string(),
    /** Null until Zai has made the account. */
    zaiStatus: z.enum(ZAI_ACCOUNT_STATUSES).nullable(),
    payId: z.string().nullable(),
    pendingPayId: z.string().nullable(),
    problem: z.string().nullable(),
    creationTime: moment,
  }),
});
export const listZaiAccounts = listEndpoint(
  zaiAccountsFeed,
  'zai/virtualaccounts',
  'The virtual accounts that Zai issues, as Zai last reported them',
);

export const checkZaiAccount = endpoint({
  method: 'POST',
  path: 'zai/virtualaccounts/{id}/check',
  summary: 'Ask Zai about an account now, and try again whatever has failed',
  access: ['CLIENT-MANAGEMENT.NAMED-ACCOUNT:update'],
  params: byId,
  reply: zaiAccountsFeed.row,
});

export const receiveZaiNotification = endpoint({
  method: 'POST',
  path: 'zai/notifications',
  summary:
    "For Zai's webhooks on virtual accounts, PayIDs and transactions, signed in the Webhooks-signature header",
  access: 'public',
  body: z.looseObject({}),
  reply: z.null(),
  refusals: [zaiRefusals.badSignature],
});
