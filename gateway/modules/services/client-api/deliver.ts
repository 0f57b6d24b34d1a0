import { sql } from 'kysely';
import { Webhook } from 'standardwebhooks';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Platform, Service } from '#gateway/platform/module';
import { hasTriesLeft, RETRY_WAITS, waitMsAfter } from '#gateway/platform/retry';

export interface WebhookSender {
  /** Throws, saying why, if nothing may be sent there. */
  check(url: string): Promise<void>;
  /** Gives the status of the answer. A redirect is not followed. */
  post(url: string, headers: Record<string, string>, body: string): Promise<number>;
}

const MAX_RETRY_LOG = 30;
/** If the gateway stops while it is sending, the message goes again after this long. */
const LEASE_MS = 60_000;
const AT_ONCE = 20;

interface Message {
  readonly id: string;
  readonly webhookId: string;
  readonly body: string;
  readonly url: string;
  readonly sealedSecret: string;
}

/** Each webhook's oldest messages come first, so that one with a long queue holds up no other. */
async function claim({ tx, now }: CommandContext, busy: readonly string[]): Promise<Message[]> {
  const { rows } = await sql<Message>`
    update webhook_deliveries as d set next_at = ${new Date(now.getTime() + LEASE_MS)} from webhooks as w
    where w.id = d.webhook_id and w.removed_at is null and d.next_at <= ${now} and d.id in (
      select id from webhook_deliveries where next_at <= ${now} and webhook_id <> all(${busy}::uuid[])
      order by row_number() over (partition by webhook_id order by seq) limit ${AT_ONCE}
    ) returning d.id, d.webhook_id, d.body, w.url, w.sealed_secret`.execute(tx);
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
  const goesAgain = !isDelivered && nextAt !== null && hasTriesLeft(RETRY_WAITS.webhook, tries);
  await tx
    .updateTable('webhookDeliveries')
    .set({
      status: isDelivered ? 'delivered' : goesAgain ? 'pending' : 'failed',
      attempts: JSON.stringify(
        [...attempts, { at: now.toISOString(), answer: String(answer) }].slice(-MAX_RETRY_LOG),
      ),
      tries: tries + 1,
      nextAt: goesAgain ? new Date(now.getTime() + waitMsAfter(RETRY_WAITS.webhook, tries)) : null,
    })
    .where('id', '=', id)
    .execute();
  context.changed({ type: 'webhookDelivery.attempted', id, ownerId: companyId });
}

/** Waits for no answer before it goes on, so a webhook that hangs delays only its own messages. */
export class Courier implements Service {
  /** Each message on its way, with its webhook. */
  private readonly sending = new Map<Promise<void>, string>();

  constructor(
    private readonly platform: Platform,
    private readonly sender: WebhookSender,
  ) {}

  start(): void {
    // Its schedule gives it work.
  }

  async idle(): Promise<void> {
    await Promise.all(this.sending.keys());
  }

  stop(): Promise<void> {
    return this.idle();
  }

  async sendDue(tenantId: string): Promise<void> {
    const { runner, log } = this.platform;
    const busy = [...new Set(this.sending.values())];
    for (const message of await runner.runAsSystem(tenantId, 'send webhooks', (context) =>
      claim(context, busy),
    )) {
      const sent: Promise<void> = this.send(tenantId, message)
        .catch((err: unknown) => log.error({ err }, 'A webhook attempt could not be recorded'))
        .finally(() => this.sending.delete(sent));
      this.sending.set(sent, message.webhookId);
    }
  }

  private async send(tenantId: string, { id, body, url, sealedSecret }: Message): Promise<void> {
    const { runner, vault, clock } = this.platform;
    const now = clock.now();
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(vault.open(sealedSecret)).sign(id, now, body),
    };
    const answer = await this.sender
      .post(url, headers, body)
      .catch((error: unknown) => (error instanceof Error ? error.message : 'no answer').slice(0, 200));
    await runner.runAsSystem(tenantId, 'send webhooks', (context) => record(context, id, answer));
  }
}
