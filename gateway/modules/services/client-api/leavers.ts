import type { CommandContext } from '#gateway/platform/commands/context';
import { reaction } from '#gateway/platform/jobs/job';
import { PASSWORD_RESET } from '../../parties/sign-in/index.js';
import { endKey, tellAdmins } from './keys.js';
import { endWebhook } from './webhooks.js';

/** For good, so that taking the person back revives nothing that they may have kept. */
async function closeWhatTheyOpened(context: CommandContext, userId: string): Promise<void> {
  const { tx } = context;
  const stillIn = tx
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.userId')
    .select('memberships.companyId')
    .where((where) => where.and({ userId, status: 'active', active: true }));
  const keys = await tx
    .selectFrom('apiKeys')
    .select(['id', 'companyId'])
    .where((where) => where.and({ userId, revokedAt: null }))
    .where('companyId', 'not in', stillIn)
    .execute();
  const webhooks = await tx
    .selectFrom('webhooks')
    .select(['id', 'companyId'])
    .where((where) => where.and({ userId, removedAt: null }))
    .where('companyId', 'not in', stillIn)
    .execute();
  for (const key of keys) await endKey(context, key.id, key.companyId);
  for (const webhook of webhooks) await endWebhook(context, webhook.id, webhook.companyId);
}

/** A password is reset when the account may be in other hands, which may have made keys. */
async function revokeKeysOf(context: CommandContext, userId: string): Promise<void> {
  const keys = await context.tx
    .selectFrom('apiKeys')
    .innerJoin('users', 'users.id', 'apiKeys.userId')
    .select(['apiKeys.id', 'apiKeys.companyId', 'apiKeys.name', 'users.name as by'])
    .where((where) => where.and({ userId, revokedAt: null }))
    .where('expiresAt', '>', context.now)
    .whereRef('apiKeys.createdAt', '<=', 'users.passwordChangedAt')
    .execute();
  for (const key of keys) {
    await endKey(context, key.id, key.companyId);
    await tellAdmins(
      context,
      [
        'The API key "{{name}}" was revoked, because the password of {{by}} was reset',
        '{{by}} 的密码已重置，API 密钥“{{name}}”已被撤销',
      ],
      key,
    );
  }
}

export const revokeKeysOnReset = reaction('revoke keys on a password reset', [PASSWORD_RESET], revokeKeysOf);

export const closeLeaversAccess = reaction(
  "close a leaver's keys and webhooks",
  ['user.membershipChanged', 'user.accessChanged'],
  closeWhatTheyOpened,
);
