import { randomUUID } from 'node:crypto';
import { say, type Language, type TextValues } from '#shared/text/language';
import { licenceIn } from '#shared/text/licence';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Job } from '#gateway/platform/jobs/job';
import type { Platform } from '#gateway/platform/module';
import type { Account } from '../identity/index.js';
import { resendingParked, type Mailer } from '../notifications/index.js';
import { listTenants, tenantOf, type Tenant } from '../tenants/index.js';
import type { AccountMessage } from './store.js';
import type { Wording } from './wording.js';

interface TextMessage {
  readonly id: string;
  readonly tenantId: string;
  /** In E.164 form. */
  readonly to: string;
  readonly body: string;
}

export interface Texter {
  send(message: TextMessage): Promise<void>;
}

export interface Messengers {
  readonly mailer?: Mailer;
  readonly texter?: Texter;
}

interface Addressee {
  readonly channel: AccountMessage['channel'];
  readonly to: string;
  readonly language: Language;
}

export const byMail = ({ email, language }: Pick<Account, 'email' | 'language'>): Addressee => ({
  channel: 'email',
  to: email,
  language,
});

/**
 * A message about an account, which no preference silences. It commits with the command, is sent afterwards, and
 * is then deleted, because it may hold a code. A link to `linkPath` follows its body.
 */
export async function sendMessage(
  context: CommandContext,
  { channel, to, language }: Addressee,
  wording: Wording,
  values: TextValues = {},
  linkPath: string | null = null,
): Promise<void> {
  const tenant = await tenantOf(context);
  const all = { tenant: tenant.name, support: tenant.supportEmail, ...values };
  const [id, subject, body] = [
    randomUUID(),
    say(wording.subject, language, all),
    say(wording.body, language, all),
  ];
  await context.tx
    .insertInto('accountMessages')
    .values({ id, channel, recipient: to, subject, body, linkPath, language, createdAt: context.now })
    .execute();
  context.changed({ type: `message.${channel}Queued`, id });
}

const SEND_ACCOUNT_MAIL = 'send account mail';

/** Texts are not resent: each holds a code, which has expired by then. */
export const resendParkedAccountMail = resendingParked(
  'resend parked account mail',
  SEND_ACCOUNT_MAIL,
  'account_messages',
);

/** The first tenant answers at any address, so on a single machine it needs no host name. */
export async function linkTo(
  { database, site }: Platform,
  { id, hosts: [host] }: Tenant,
  path: string,
): Promise<string> {
  const isDefault = (await listTenants(database.owner))[0]?.id === id;
  return site.urlOf(path, isDefault && host?.endsWith('localhost') ? undefined : host);
}

export function messageJobs(platform: Platform, { mailer, texter }: Messengers): Job[] {
  async function deliver(
    { id, channel, recipient: to, subject, body, linkPath, language }: AccountMessage,
    tenant: Tenant,
  ) {
    if (channel === 'sms') {
      if (!texter) throw new Error('No text message service is configured. Set SMS_URL and SMS_FROM.');
      return texter.send({ id, tenantId: tenant.id, to, body });
    }
    if (!mailer) throw new Error('No mail server is configured. Set SMTP_URL.');
    const parts = [
      body,
      ...(linkPath === null ? [] : [await linkTo(platform, tenant, linkPath)]),
      licenceIn(tenant, language),
    ];
    const from = { name: tenant.name, address: tenant.supportEmail };
    return mailer.send({ id, tenantId: tenant.id, from, to, subject, body: `${parts.join('\n\n')}\n` });
  }

  return (['email', 'sms'] as const).map((channel) => ({
    name: channel === 'sms' ? 'send text message' : SEND_ACCOUNT_MAIL,
    queue: channel === 'sms' ? 'sms' : 'mail',
    on: [`message.${channel}Queued`],
    async perform(runner, tenantId, { id }) {
      const { message, tenant } = await runner.read(tenantId, SYSTEM, async (context) => ({
        message: await context.tx
          .selectFrom('accountMessages')
          .selectAll()
          .where('id', '=', id)
          .executeTakeFirst(),
        tenant: await tenantOf(context),
      }));
      if (!message) return;
      await deliver(message, tenant);
      await runner.runAsSystem(tenantId, 'send message', ({ tx }) =>
        tx.deleteFrom('accountMessages').where('id', '=', id).execute(),
      );
    },
  }));
}
