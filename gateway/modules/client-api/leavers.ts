import type { CommandContext } from '#gateway/platform/commands/context';
import { reaction } from '#gateway/platform/jobs/job';
import { endKey } from './keys.js';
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

export const closeLeaversAccess = reaction(
  "close a leaver's keys and webhooks",
  ['user.membershipChanged', 'user.accessChanged'],
  closeWhatTheyOpened,
);
