import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import {
  apiKeysFeed,
  clientApiRefusals,
  SCOPES,
  type createApiKey,
  type Scope,
} from '#shared/modules/services/client-api/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { Text } from '#shared/text/language';
import { ownCompanyId, type SignedInUser, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import { feedSource } from '#gateway/platform/feeds/source';
import type { Platform } from '#gateway/platform/module';
import { actorsIn, asActor, digestOf, newToken, usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    apiKeys: TableOf<{
      id: string;
      companyId: string;
      userId: string;
      name: string;
      prefix: string;
      digest: string;
      scopes: Scope[];
      createdAt: Date;
      expiresAt: Date;
      lastUsedAt: Date | null;
      revokedAt: Date | null;
    }>;
  }
}

export const KEY_PREFIX = 'crk_';
const MAX_KEYS = 20;
const NOTE_USE_EVERY_MS = 60_000;

/** The company's Admins hear of each new way in or out. */
export async function tellAdmins(
  context: CommandContext,
  text: Text,
  { id, companyId, name, by }: Record<'id' | 'companyId' | 'name' | 'by', string>,
): Promise<void> {
  const admins = await usersWith(context, 'MANAGE.API:delete', companyId);
  await notify(context, admins, {
    text,
    values: { by, name },
    link: { kind: 'developers', id },
    byMail: true,
  });
}

export async function createKey(
  context: CommandContext<User>,
  { name, scopes, days }: BodyOf<typeof createApiKey>,
) {
  const { tx, actor, now } = context;
  const companyId = ownCompanyId(actor);
  await context.lockCompany(companyId);
  const live = await tx
    .selectFrom('apiKeys')
    .select('id')
    .where('companyId', '=', companyId)
    .where('revokedAt', 'is', null)
    .where('expiresAt', '>', now)
    .execute();
  if (live.length >= MAX_KEYS) throw clientApiRefusals.tooManyOfThese({ limit: MAX_KEYS });

  const secret = KEY_PREFIX + newToken();
  const key = {
    id: randomUUID(),
    companyId,
    userId: actor.id,
    name,
    prefix: secret.slice(0, 10),
    scopes: [...new Set(scopes)],
    createdAt: now,
    expiresAt: new Date(now.getTime() + days * DAY_MS),
  };
  await tx
    .insertInto('apiKeys')
    .values({ ...key, digest: digestOf(secret) })
    .execute();
  context.changed({ type: 'apiKey.created', id: key.id, ownerId: companyId, after: key });
  await tellAdmins(context, ['{{by}} made the API key "{{name}}"', '{{by}} 创建了 API 密钥“{{name}}”'], {
    ...key,
    by: actor.name,
  });
  return { id: key.id, secret };
}

export async function endKey(
  context: CommandContext,
  id: string,
  companyId: string,
): Promise<{ id: string }> {
  await context.tx
    .updateTable('apiKeys')
    .set({ revokedAt: sql`coalesce(revoked_at, ${context.now})` })
    .where((where) => where.and({ id, companyId }))
    .returning('id')
    .executeTakeFirstOrThrow(() => refusals.notFound());
  context.changed({ type: 'apiKey.revoked', id, ownerId: companyId });
  context.changed({ type: ACCESS_REVOKED, id });
  return { id };
}

/** A key is its maker, with no more than they hold today. So their limits bind it, and they cannot approve what it asks for. */
export async function authenticateKey(
  { database: { owner }, clock }: Platform,
  token: string,
): Promise<SignedInUser | undefined> {
  const now = clock.now();
  const key = await owner
    .selectFrom('apiKeys')
    .selectAll()
    .where('digest', '=', digestOf(token))
    .where('revokedAt', 'is', null)
    .where('expiresAt', '>', now)
    .executeTakeFirst();
  const row =
    key &&
    (await actorsIn(owner, sql.val(key.companyId)).where('users.id', '=', key.userId).executeTakeFirst());
  if (!key || row?.companyId !== key.companyId) return undefined;
  if (now.getTime() - (key.lastUsedAt?.getTime() ?? 0) >= NOTE_USE_EVERY_MS)
    await owner.updateTable('apiKeys').set({ lastUsedAt: now }).where('id', '=', key.id).execute();

  const user = asActor(row);
  const allowed = key.scopes.flatMap((scope): readonly string[] => SCOPES[scope]);
  return {
    ...user,
    name: `${user.name} (API key ${key.name})`,
    permissions: user.permissions.filter((permission) => allowed.includes(permission)),
    isApiKey: true,
    sessionId: key.id,
    homeUserId: null,
    tokenExpiresAt: key.expiresAt,
  };
}

export const keyRows = feedSource({
  feed: apiKeysFeed,
  scope: 'company',
  topics: ['apiKey'],
  query: (tx) =>
    tx
      .selectFrom('apiKeys')
      .innerJoin('users', 'users.id', 'userId')
      .selectAll('apiKeys')
      .select('users.name as actsAs'),
  present: ({ id, name, prefix, scopes, actsAs, revokedAt, createdAt, expiresAt, lastUsedAt }) => ({
    id,
    name,
    prefix,
    scopes,
    actsAs,
    status: revokedAt ? ('revoked' as const) : ('active' as const),
    creationTime: createdAt.toISOString(),
    expiryTime: expiresAt.toISOString(),
    lastUsedTime: lastUsedAt?.toISOString() ?? null,
  }),
});
