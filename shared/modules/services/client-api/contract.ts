import { z } from 'zod';
import type { Permission } from '../../../access/permissions.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, id, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';

export const clientApiRefusals = defineRefusals({
  tooManyOfThese: {
    status: 422,
    text: [
      'A company can have {{limit}} of these. Remove one first.',
      '每家公司最多 {{limit}} 个，请先删除一个。',
    ],
  },
  webhookTargetRefused: {
    status: 422,
    text: ['This address cannot be used: {{cause}}.', '无法使用此地址：{{cause}}。'],
    field: 'url',
  },
});

/** What each scope allows. No scope approves anything, or changes a member, a limit or a key. */
export const SCOPES = {
  read: [
    'EWALLET:read',
    'DEPOSIT.HISTORY:read',
    'PAYMENT.HISTORY:read',
    'CONVERSION.HISTORY:read',
    'ORDER.HISTORY:read',
    'MANAGE.BENEFICIARY:read',
    'REPORT.STATEMENT:read',
  ],
  convert: [
    'CONVERSION.CREATE:read',
    'CONVERSION.CREATE:create',
    'CONVERSION.CREATE:update',
    'ORDER.CREATE:create',
    'ORDER.CREATE:update',
    'CONVERSION.HISTORY:update',
    'ORDER.HISTORY:update',
  ],
  pay: [
    'PAYMENT.CREATE:read',
    'PAYMENT.CREATE:create',
    'PAYMENT.CREATE:update',
    'PAYMENT.HISTORY:update',
    'DEPOSIT.CREATE:read',
    'DEPOSIT.CREATE:create',
  ],
  beneficiaries: ['MANAGE.BENEFICIARY:create', 'MANAGE.BENEFICIARY:update', 'MANAGE.BENEFICIARY:delete'],
} as const satisfies Record<string, readonly Permission[]>;
export type Scope = keyof typeof SCOPES;

const AT_LEAST_ONE = rule('Choose at least one', '请至少选择一项');
export const scope = z.enum(['read', 'convert', 'pay', 'beneficiaries']);

export const apiKeysFeed = feed({
  name: 'apiKeys',
  access: ['MANAGE.API:read'],
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    name: z.string(),
    /** Its first characters, to tell it by. */
    prefix: z.string(),
    scopes: z.array(scope),
    actsAs: z.string(),
    status: z.enum(['active', 'revoked']),
    creationTime: moment,
    expiryTime: moment,
    lastUsedTime: moment.nullable(),
  }),
});

export const listApiKeys = listEndpoint(apiKeysFeed, 'company/apikeys', "The company's API keys");

export const createApiKey = endpoint({
  method: 'POST',
  path: 'company/apikeys',
  summary:
    'Make a key that acts as you, within its scopes and your own permissions and limits. It is shown only now',
  access: ['MANAGE.API:create'],
  body: z.object({
    name: text(60),
    scopes: z.array(scope).min(1, AT_LEAST_ONE).max(4),
    days: z.int().min(1).max(730).default(365),
  }),
  reply: z.object({ id: z.string(), secret: z.string() }),
  refusals: [clientApiRefusals.tooManyOfThese],
});

export const revokeApiKey = endpoint({
  method: 'DELETE',
  path: 'company/apikeys/{id}',
  summary: 'Stop a key at once, and close its sockets',
  access: ['MANAGE.API:delete'],
  params: byId,
  reply: apiKeysFeed.row,
});

export const webhookTopic = z.enum(['conversion', 'order', 'payment', 'deposit']);
export type WebhookTopic = z.output<typeof webhookTopic>;

export const webhooksFeed = feed({
  name: 'webhooks',
  access: apiKeysFeed.access,
  filter: filterOf({}),
  row: z.object({ id: z.string(), url: z.string(), topics: z.array(webhookTopic), creationTime: moment }),
});

export const listWebhooks = listEndpoint(webhooksFeed, 'company/webhooks', "The company's webhooks");

export const createWebhook = endpoint({
  method: 'POST',
  path: 'company/webhooks',
  summary:
    'Have each change of status posted to a public HTTPS address. The signing secret is shown only now',
  access: createApiKey.access,
  body: z.object({
    url: z
      .url({ protocol: /^https?$/, error: rule('Enter an https:// address', '请输入 https:// 地址') })
      .max(500)
      .regex(/^[!-~]+$/)
      .meta({ example: 'https://hooks.example/crossrate' }),
    topics: z.array(webhookTopic).min(1, AT_LEAST_ONE).max(4),
  }),
  reply: createApiKey.reply,
  refusals: [clientApiRefusals.tooManyOfThese, clientApiRefusals.webhookTargetRefused],
});

export const removeWebhook = endpoint({
  method: 'DELETE',
  path: 'company/webhooks/{id}',
  summary: 'Stop a webhook, and its retries',
  access: revokeApiKey.access,
  params: byId,
  reply: z.null(),
});

export const deliveriesFeed = feed({
  name: 'webhookDeliveries',
  access: apiKeysFeed.access,
  filter: filterOf({ webhookId: id.optional() }),
  row: z.object({
    id: z.string(),
    url: z.string(),
    type: z.string(),
    referenceNo: z.string(),
    status: z.enum(['pending', 'delivered', 'failed']),
    attempts: z.array(z.object({ at: moment, answer: z.string() })),
    nextAttemptTime: moment.nullable(),
    creationTime: moment,
    allowedActions: z.array(z.enum(['replay'])),
  }),
});

export const listDeliveries = listEndpoint(deliveriesFeed, 'company/webhookdeliveries', 'The delivery log');

export const replayDelivery = endpoint({
  method: 'POST',
  path: 'company/webhookdeliveries/{id}/replay',
  summary: 'Send a message again, with the same id and body',
  access: ['MANAGE.API:update'],
  params: byId,
  reply: deliveriesFeed.row,
});
