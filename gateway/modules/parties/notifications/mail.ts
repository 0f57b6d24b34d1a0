import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { readAttachment, storeFile } from '#gateway/platform/files/store';
import type { Job, Schedule } from '#gateway/platform/jobs/job';
import { unpark } from '#gateway/platform/jobs/parked';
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
  readonly file?: FileContent;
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
  file?: FileContent,
): Promise<void> {
  const id = randomUUID();
  const attachment = file ? JSON.stringify(await storeFile(context, file)) : null;
  await context.tx
    .insertInto('mails')
    .values({ id, recipient, subject, body, attachment, createdAt: context.now, sentAt: null })
    .execute();
  context.changed({ type: 'mail.queued', id });
}

const SEND_MAIL = 'send mail';
const RESEND_FOR_MS = 3 * DAY_MS;

/** An outage can outlast a job's own retries. Mail is tried again for three days, and then waits for a person. */
export const resendingParked = (name: string, job: string, table: string): Schedule => ({
  name,
  everyMs: 600_000,
  run: (runner, tenantId) =>
    runner.runAsSystem(tenantId, name, async (context) => {
      const since = new Date(context.now.getTime() - RESEND_FOR_MS);
      const isRecent = sql<boolean>`job = ${job} and exists (
        select from ${sql.table(table)} mail where mail.id = (event ->> 'id')::uuid and mail.created_at > ${since})`;
      for (const { event } of await unpark(context, isRecent)) context.changed(event);
    }),
});

export const resendParkedMail = resendingParked('resend parked mail', SEND_MAIL, 'mails');

export function sendMailJob(mailer: Mailer | undefined): Job {
  return {
    name: SEND_MAIL,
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
      const { recipient: to, subject, body, attachment } = mail;
      const file = attachment
        ? await runner.read(tenantId, SYSTEM, (context) =>
            readAttachment(context, [attachment], attachment.id),
          )
        : undefined;
      await mailer.send({ id, tenantId, from, to, subject, body, file });
      await runner.runAsSystem(tenantId, 'send mail', ({ tx, now }) =>
        tx.updateTable('mails').set({ sentAt: now }).where('id', '=', id).execute(),
      );
    },
  };
}
