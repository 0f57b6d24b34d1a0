import { randomBytes, randomUUID } from 'node:crypto';
import {
  clientApiRefusals,
  deliveriesFeed,
  replayDelivery,
  webhooksFeed,
  type createWebhook,
  type WebhookTopic,
} from '#shared/modules/services/client-api/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { may, ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { findRecord } from '#gateway/platform/feeds/selection';
import { feedSource, type FeedSource } from '#gateway/platform/feeds/source';
import { headPosition } from '#gateway/platform/outbox/outbox';
import { whichOf } from '#gateway/platform/records/lifecycle';
import type { Vault } from '#gateway/platform/vault';
import { conversionRows } from '../../dealing/conversions/index.js';
import { depositRows } from '../../transfers/deposits/index.js';
import { orderRows } from '../../dealing/orders/index.js';
import { paymentRows } from '../../transfers/payments/index.js';
import { tellAdmins } from './keys.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    webhooks: TableOf<{
      id: string;
      companyId: string;
      userId: string;
      url: string;
      topics: WebhookTopic[];
      sealedSecret: string;
      position: bigint;
      createdAt: Date;
      removedAt: Date | null;
    }>;
    webhookDeliveries: TableOf<
      {
        id: string;
        companyId: string;
        webhookId: string;
        recordId: string;
        referenceNo: string;
        type: string;
        body: string;
        status: 'pending' | 'delivered' | 'failed';
        attempts: { at: string; answer: string }[];
        /** Since it was made or last replayed. */
        tries: number;
        nextAt: Date | null;
        createdAt: Date;
      },
      'attempts'
    >;
  }
}

export const SOURCES: Record<WebhookTopic, FeedSource> = {
  conversion: conversionRows,
  order: orderRows,
  payment: paymentRows,
  deposit: depositRows,
};

const MAX_WEBHOOKS = 5;

export async function addWebhook(
  context: CommandContext<User>,
  vault: Vault,
  { url, topics }: BodyOf<typeof createWebhook>,
) {
  const { tx, actor, now } = context;
  const companyId = ownCompanyId(actor);
  if (!topics.every((topic) => may(actor, SOURCES[topic].feed.access))) throw refusals.noPermission();
  await context.lockCompany(companyId);
  const live = await tx
    .selectFrom('webhooks')
    .select('id')
    .where('companyId', '=', companyId)
    .where('removedAt', 'is', null)
    .execute();
  if (live.length >= MAX_WEBHOOKS) throw clientApiRefusals.tooManyOfThese({ limit: MAX_WEBHOOKS });

  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const webhook = {
    id: randomUUID(),
    companyId,
    userId: actor.id,
    topics: [...new Set(topics)],
    createdAt: now,
  };
  await tx
    .insertInto('webhooks')
    .values({ ...webhook, url, sealedSecret: vault.seal(secret), position: BigInt(await headPosition(tx)) })
    .execute();
  // The rest of an address can hold a token.
  const { host } = new URL(url);
  context.changed({ type: 'webhook.added', id: webhook.id, ownerId: companyId, after: { ...webhook, host } });
  await tellAdmins(context, ['{{by}} added a webhook to {{name}}', '{{by}} 添加了发往 {{name}} 的 Webhook'], {
    id: webhook.id,
    companyId,
    name: host,
    by: context.actor.name,
  });
  return { id: webhook.id, secret };
}

export async function removeWebhook(context: CommandContext<User>, id: string): Promise<null> {
  await endWebhook(context, id, (await findRecord(context, webhookRows, id)).companyId);
  return null;
}

export async function endWebhook(context: CommandContext, id: string, companyId: string): Promise<void> {
  const { tx, now } = context;
  await tx.updateTable('webhooks').set({ removedAt: now }).where('id', '=', id).execute();
  await tx
    .updateTable('webhookDeliveries')
    .set({ status: 'failed', nextAt: null })
    .where((where) => where.and({ webhookId: id, status: 'pending' }))
    .execute();
  context.changed({ type: 'webhook.removed', id, ownerId: companyId });
}

export async function replay(context: CommandContext<User>, id: string): Promise<{ id: string }> {
  const { companyId, removedAt, referenceNo } = await findRecord(context, deliveryRows, id);
  if (removedAt) throw refusals.wrongStatus({ reference: referenceNo });
  await context.tx
    .updateTable('webhookDeliveries')
    .set({ status: 'pending', tries: 0, nextAt: context.now })
    .where('id', '=', id)
    .execute();
  context.changed({ type: 'webhookDelivery.replayed', id, ownerId: companyId });
  return { id };
}

export const webhookRows = feedSource({
  feed: webhooksFeed,
  scope: 'company',
  topics: ['webhook'],
  query: (tx) =>
    tx
      .selectFrom('webhooks')
      .select(['id', 'seq', 'companyId', 'url', 'topics', 'createdAt'])
      .where('removedAt', 'is', null),
  present: ({ id, url, topics, createdAt }) => ({ id, url, topics, creationTime: createdAt.toISOString() }),
});

export const deliveryRows = feedSource({
  feed: deliveriesFeed,
  scope: 'company',
  topics: ['webhookDelivery', 'webhook'],
  totals: true,
  query: (tx, { webhookId }) =>
    tx
      .selectFrom('webhookDeliveries as d')
      .innerJoin('webhooks as w', 'w.id', 'd.webhookId')
      .selectAll('d')
      .select(['w.url', 'w.removedAt'])
      .$if(webhookId !== undefined, (query) => query.where('w.id', '=', webhookId ?? '')),
  present: ({ id, url, type, referenceNo, status, attempts, nextAt, createdAt, removedAt }, viewer) => ({
    id,
    url,
    type,
    referenceNo,
    status,
    attempts,
    nextAttemptTime: nextAt?.toISOString() ?? null,
    creationTime: createdAt.toISOString(),
    allowedActions: whichOf({ replay: removedAt === null && may(viewer, replayDelivery.access) }),
  }),
});
