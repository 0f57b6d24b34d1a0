import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { LinkKind, MailPreferences } from '#shared/modules/parties/notifications/contract';
import { say, type Text, type TextValues } from '#shared/text/language';
import { licenceIn } from '#shared/text/licence';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Recipient } from '../identity/index.js';
import { tenantOf } from '../tenants/index.js';
import { queueMail } from './mail.js';
import { wantsMail } from './preferences.js';

export interface Notice {
  /** A plain string is for staff, whose app is in English only. */
  readonly text: Text | string;
  readonly values: TextValues;
  readonly link: { readonly kind: LinkKind; readonly id: string };
  readonly urgent?: boolean;
  /** It is important enough to mail to those who have not chosen otherwise. */
  readonly byMail?: boolean;
}

const MAIL_BODY: Text = [
  '{{text}}\n\nSign in to {{tenant}} for the details.\n\n{{licence}}\n',
  '{{text}}\n\n请登录 {{tenant}} 查看详情。\n\n{{licence}}\n',
];

/** Tells each recipient in the app and, by their preference, by mail. Nobody is told of their own action. */
export async function notify(
  context: CommandContext,
  recipients: readonly Recipient[],
  notice: Notice,
): Promise<void> {
  const users = recipients.filter((user) => user.id !== context.actor.id);
  if (users.length === 0) return;

  const { values, link, urgent = false } = notice;
  const template: Text = typeof notice.text === 'string' ? [notice.text, notice.text] : notice.text;
  const text = { 'en-AU': say(template, 'en-AU', values), 'zh-CN': say(template, 'zh-CN', values) };
  const shared = {
    text: JSON.stringify(text),
    urgent,
    linkKind: link.kind,
    linkId: link.id,
    read: false,
    createdAt: context.now,
  };
  const rows = users.map((user) => ({ ...shared, id: randomUUID(), userId: user.id }));
  const told = await context.tx
    .insertInto('notifications')
    .values(rows)
    .returning([
      'userId',
      sql<Partial<MailPreferences> | null>`(select choices from mail_preferences where user_id = notifications.user_id)`.as(
        'choices',
      ),
    ])
    .execute();
  for (const { id, userId } of rows) context.changed({ type: 'notification.created', id, ownerId: userId });

  const byMail = new Set(
    told
      .filter(({ choices }) => wantsMail(choices, link.kind, notice.byMail ?? false))
      .map(({ userId }) => userId),
  );
  for (const { email, language } of users.filter(({ id }) => byMail.has(id))) {
    const tenant = await tenantOf(context);
    const body = say(MAIL_BODY, language, {
      text: text[language],
      tenant: tenant.name,
      licence: licenceIn(tenant, language),
    });
    await queueMail(context, email, text[language], body);
  }
}
