import {
  mailPreferences,
  type LinkKind,
  type MailPreferences,
  type MailTopic,
} from '#shared/modules/parties/notifications/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { versionsOf } from '#gateway/platform/records/versions';

/** News of any other kind, such as a margin call or changed bank details, is mailed whatever the user prefers. */
const TOPICS: Partial<Record<LinkKind, MailTopic>> = {
  deposit: 'deposits',
  suspense: 'deposits',
  refund: 'deposits',
  conversion: 'conversions',
  order: 'orders',
  rateAlert: 'orders',
  payment: 'payments',
  batch: 'payments',
  ticket: 'support',
};

export function wantsMail(
  preferences: Partial<MailPreferences> | null,
  kind: LinkKind,
  isImportant: boolean,
): boolean {
  const topic = TOPICS[kind];
  const choice = (topic && preferences?.[topic]) ?? 'important';
  return choice === 'all' || (choice === 'important' && isImportant);
}

const versions = versionsOf('mailPreferences');

export async function preferencesOf(context: ReadContext<User>) {
  const { tx, actor } = context;
  const row = await tx
    .selectFrom('mailPreferences')
    .select('choices')
    .where('userId', '=', actor.id)
    .executeTakeFirst();
  return { ...mailPreferences.parse(row?.choices ?? {}), version: await versions.read(context, actor.id) };
}

export async function changePreferences(
  context: CommandContext<User>,
  { expectedVersion, ...changes }: Partial<MailPreferences> & { expectedVersion?: number },
) {
  const userId = context.actor.id;
  await versions.advance(context, userId, expectedVersion);
  const { version, ...before } = await preferencesOf(context);
  const after = { ...before, ...changes };
  const choices = JSON.stringify(after);
  await context.tx
    .insertInto('mailPreferences')
    .values({ userId, choices })
    .onConflict((conflict) => conflict.column('userId').doUpdateSet({ choices }))
    .execute();
  context.changed({ type: 'mailPreferences.changed', id: userId, before, after });
  return { ...after, version };
}
