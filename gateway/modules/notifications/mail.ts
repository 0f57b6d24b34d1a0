import { randomUUID } from 'node:crypto';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Job } from '#gateway/platform/jobs/job';
import { tenantOf } from '../tenants/index.js';

/** Always plain text, so that nothing a user typed can become markup. */
export interface Mail {
  /** The same on every attempt, so that a repeat can be recognised. */
  readonly id: string;
  readonly tenantId: string;
  readonly from: { readonly name: string; readonly address: string };
  readonly to: string;
  readonly subject: string;
  readonly body: string;
}

export interface Mailer {
  send(mail: Mail): Promise<void>;
}

/** The mail commits with the command and is sent afterwards, so an outage fails no command and loses no message. */
export async function queueMail(
  context: CommandContext,
  recipient: string,
  subject: string,
  body: string,
): Promise<void> {
  const id = randomUUID();
  await context.tx
    .insertInto('mails')
    .values({ id, recipient, subject, body, createdAt: context.now, sentAt: null })
    .execute();
  context.changed({ type: 'mail.queued', id });
}

export function sendMailJob(mailer: Mailer | undefined): Job {
  return {
    name: 'send mail',
    queue: 'mail',
    on: ['mail.queued'],
    async perform(runner, tenantId, { id }) {
      const { mail, tenant } = await runner.read(tenantId, SYSTEM, async (context) => ({
        mail: await context.tx.selectFrom('mails').selectAll().where('id', '=', id).executeTakeFirstOrThrow(),
        tenant: await tenantOf(context),
      }));
      if (mail.sentAt) return;
      if (!mailer) throw new Error('No mail server is configured. Set SMTP_URL.');

      const from = { name: tenant.name, address: tenant.supportEmail };
      await mailer.send({ id, tenantId, from, to: mail.recipient, subject: mail.subject, body: mail.body });
      await runner.runAsSystem(tenantId, 'send mail', ({ tx, now }) =>
        tx.updateTable('mails').set({ sentAt: now }).where('id', '=', id).execute(),
      );
    },
  };
}
