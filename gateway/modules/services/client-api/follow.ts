// A webhook tells of a record only as its client's own feed shows it, and only when the status there has changed.
import { randomUUID } from 'node:crypto';
import { webhookTopic, type WebhookTopic } from '#shared/modules/services/client-api/contract';
import { schemaFor } from '#shared/contract/reply';
import { NO_COMPANY, SYSTEM, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { topicOf, type DomainEvent } from '#gateway/platform/events';
import { Selection } from '#gateway/platform/feeds/selection';
import type { Platform } from '#gateway/platform/module';
import { headPosition } from '#gateway/platform/outbox/outbox';
import { SOURCES } from './webhooks.js';

const COMMITS_PER_RUN = 2000;

function viewerFor(tenantId: string, companyId: string): User {
  const nobody = { id: NO_COMPANY, name: 'Webhook', roleId: NO_COMPANY, permissions: [], crossTenantIds: [] };
  return { ...nobody, kind: 'client', tenantId, companyId, language: 'en-AU', timeZone: 'UTC' };
}

async function queueIfNews(
  context: CommandContext,
  webhook: { id: string; companyId: string },
  topic: WebhookTopic,
  recordId: string,
): Promise<void> {
  const { tx, now } = context;
  const [source, viewer] = [SOURCES[topic], viewerFor(context.tenantId, webhook.companyId)];
  const [record] = await new Selection(source, viewer, source.feed.filter.parse({})).among(tx, [recordId]);
  if (!record) return;
  const { allowedActions, ...data } = schemaFor(source.feed.row, 'client').parse(
    source.present(record, viewer),
  ) as { allowedActions?: unknown; status: string; referenceNo: string };
  const type = `${topic}.${data.status}`;
  const last = await tx
    .selectFrom('webhookDeliveries')
    .select('type')
    .where((where) => where.and({ webhookId: webhook.id, recordId }))
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (last?.type === type) return;

  const delivery = {
    id: randomUUID(),
    companyId: webhook.companyId,
    webhookId: webhook.id,
    recordId,
    referenceNo: data.referenceNo,
    type,
  };
  const body = JSON.stringify({ type, timestamp: now.toISOString(), data });
  await tx
    .insertInto('webhookDeliveries')
    .values({ ...delivery, body, status: 'pending', attempts: '[]', tries: 0, nextAt: now, createdAt: now })
    .execute();
  context.changed({ type: 'webhookDelivery.queued', id: delivery.id, ownerId: webhook.companyId });
}

/** Each webhook keeps its own place in the outbox, which moves in the same commit as its messages, so none is lost or doubled. */
export async function followOutbox(
  { runner, database: { owner } }: Platform,
  tenantId: string,
): Promise<void> {
  const behind = await runner.read(tenantId, SYSTEM, async ({ tx }) => {
    const head = BigInt(await headPosition(tx));
    const webhooks = await tx
      .selectFrom('webhooks')
      .select('position')
      .where('removedAt', 'is', null)
      .where('position', '<', head)
      .orderBy('position')
      .execute();
    return webhooks[0] && { from: webhooks[0].position, head };
  });
  if (!behind) return;
  const commits = await owner
    .selectFrom('outbox')
    .select(['position', 'events'])
    .where('tenantId', '=', tenantId)
    .where((where) => where.between('position', behind.from + 1n, behind.head))
    .orderBy('position')
    .limit(COMMITS_PER_RUN)
    .execute();
  const reached = commits[COMMITS_PER_RUN - 1]?.position ?? behind.head;

  await runner.runAsSystem(tenantId, 'queue webhooks', async (context) => {
    const { tx } = context;
    const webhooks = await tx
      .selectFrom('webhooks')
      .selectAll()
      .where('removedAt', 'is', null)
      .where((where) => where.between('position', behind.from, reached))
      .orderBy('id')
      .forUpdate()
      .execute();
    for (const webhook of webhooks) {
      const events = commits.flatMap(({ position, events }): DomainEvent[] =>
        (position ?? 0n) > webhook.position ? events : [],
      );
      const own = new Map(
        events
          .filter((event) => event.ownerId === webhook.companyId && !event.staffOnly)
          .map((event) => [`${topicOf(event)} ${event.id}`, event]),
      );
      for (const event of own.values()) {
        const topic = webhookTopic.safeParse(topicOf(event)).data;
        if (topic && webhook.topics.includes(topic)) await queueIfNews(context, webhook, topic, event.id);
      }
      await tx.updateTable('webhooks').set({ position: reached }).where('id', '=', webhook.id).execute();
    }
  });
}
