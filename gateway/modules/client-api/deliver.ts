import { sql } from 'kysely';
import { Webhook } from 'standardwebhooks';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Platform } from '#gateway/platform/module';

export interface WebhookSender {
  /** Throws, saying why, if nothing may be sent there. */
  check(url: string): Promise<void>;
  /** Gives the status of the answer. A redirect is not followed. */
  post(url: string, headers: Record<string, string>, body: string): Promise<number>;
}

const [MINUTE, HOUR] = [60_000, 3_600_000];
/** The schedule that Standard Webhooks suggests: ten attempts over three days. */
const RETRY_AFTER_MS = [
  5000,
  5 * MINUTE,
  30 * MINUTE,
  2 * HOUR,
  5 * HOUR,
  10 * HOUR,
  14 * HOUR,
  20 * HOUR,
  24 * HOUR,
];
const MAX_RETRY_LOG = 30;
/** If the gateway stops while it is sending, the message goes again after this long. */
const LEASE_MS = MINUTE;
const AT_ONCE = 20;

/** Each webhook's oldest messages come first, so that one with a long queue holds up no other. */
async function claim({ tx, now }: CommandContext) {
  const { rows } = await sql<{ id: string; body: string; url: string; sealedSecret: string }>`
    update webhook_deliveries as d set next_at = ${new Date(now.getTime() + LEASE_MS)} from webhooks as w
    where w.id = d.webhook_id and w.removed_at is null and d.next_at <= ${now} and d.id in (
      select id from webhook_deliveries where next_at <= ${now} order by row_number() over (partition by webhook_id order by seq) limit ${AT_ONCE}
    ) returning d.id, d.body, w.url, w.sealed_secret`.execute(tx);
  return rows;
}

async function record(context: CommandContext, id: string, answer: number | string): Promise<void> {
  const { tx, now } = context;
  const { companyId, attempts, tries, nextAt } = await tx
    .selectFrom('webhookDeliveries')
    .selectAll()
    .where('id', '=', id)
    .forUpdate()
    .executeTakeFirstOrThrow();
  const isDelivered = typeof answer === 'number' && answer >= 200 && answer < 300;
  const waitMs = isDelivered || nextAt === null ? undefined : RETRY_AFTER_MS[tries];
  await tx
    .updateTable('webhookDeliveries')
    .set({
      status: isDelivered ? 'delivered' : waitMs === undefined ? 'failed' : 'pending',
      attempts: JSON.stringify(
        [...attempts, { at: now.toISOString(), answer: String(answer) }].slice(-MAX_RETRY_LOG),
      ),
      tries: tries + 1,
      nextAt: waitMs === undefined ? null : new Date(now.getTime() + waitMs),
    })
    .where('id', '=', id)
    .execute();
  context.changed({ type: 'webhookDelivery.attempted', id, ownerId: companyId });
}

export async function deliverDue(
  { runner, vault, clock }: Platform,
  sender: WebhookSender,
  tenantId: string,
): Promise<void> {
  const due = await runner.runAsSystem(tenantId, 'send webhooks', claim);
  await Promise.all(
    due.map(async ({ id, body, url, sealedSecret }) => {
      const now = clock.now();
      const headers = {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Webhook(vault.open(sealedSecret)).sign(id, now, body),
      };
      const answer = await sender
        .post(url, headers, body)
        .catch((error: unknown) => (error instanceof Error ? error.message : 'no answer').slice(0, 200));
      await runner.runAsSystem(tenantId, 'send webhooks', (context) => record(context, id, answer));
    }),
  );
}
