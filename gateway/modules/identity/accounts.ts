import { randomUUID } from 'node:crypto';
import { identityRefusals } from '#shared/identity/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import { tenantOf } from '../tenants/index.js';
import { STANDARD_ROLES, type StandardRole } from './standard-roles.js';
import type { Account } from './store.js';

export async function createStandardRoles(context: CommandContext): Promise<void> {
  const roles = STANDARD_ROLES.map((role) => ({ ...role, id: randomUUID() }));
  await context.tx.insertInto('roles').values(roles).execute();
  for (const role of roles) context.changed({ type: 'role.created', id: role.id, after: role });
}

type NewAccount = Pick<Account, 'username' | 'name' | 'email' | 'passwordHash' | 'companyId'> & {
  role: StandardRole;
};

export async function createUser(
  context: CommandContext,
  { role: roleName, passwordHash, ...details }: NewAccount,
): Promise<string> {
  const { tx, now } = context;
  const role = await tx
    .selectFrom('roles')
    .select(['id', 'category'])
    .where('name', '=', roleName)
    .executeTakeFirstOrThrow();
  if ((role.category === 'internal') !== (details.companyId === null))
    throw new Error(`${roleName} does not fit this kind of user`);

  const { timeZone } = await tenantOf(context);
  const account = {
    ...details,
    id: randomUUID(),
    roleId: role.id,
    language: 'en-AU' as const,
    timeZone,
    active: true,
    crossTenantIds: [],
    createdAt: now,
  };
  const inserted = await tx
    .insertInto('users')
    .values({ ...account, passwordHash })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!inserted) throw identityRefusals.usernameTaken();
  context.changed({
    type: 'user.created',
    id: account.id,
    ownerId: details.companyId ?? undefined,
    after: account,
  });
  return account.id;
}

export async function changePreferences(
  context: CommandContext,
  id: string,
  changes: Partial<Pick<Account, 'language' | 'timeZone'>>,
): Promise<void> {
  if (changes.language === undefined && changes.timeZone === undefined) return;
  await context.tx.updateTable('users').set(changes).where('id', '=', id).execute();
  context.changed({ type: 'user.changed', id, after: changes });
}

/** Changes what a user may do. Their next request sees it, and their open sockets close. */
export async function changeAccess(
  context: CommandContext,
  id: string,
  changes: Partial<Pick<Account, 'active' | 'roleId' | 'crossTenantIds'>>,
): Promise<void> {
  const { tx, actor } = context;
  if (id === actor.id && changes.active === false) throw identityRefusals.cannotDeactivateSelf();
  const before = await tx
    .selectFrom('users')
    .select(['active', 'roleId', 'crossTenantIds'])
    .where('id', '=', id)
    .forUpdate()
    .executeTakeFirstOrThrow();
  await tx.updateTable('users').set(changes).where('id', '=', id).execute();
  context.changed({ type: ACCESS_REVOKED, id, before, after: { ...before, ...changes } });
}
