import { sql } from 'kysely';
import type { Permission } from '#shared/access/permissions';
import type { Profile } from '#shared/identity/contract';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import type { Account } from './store.js';

export type Recipient = Pick<Account, 'id' | 'email' | 'language'>;

export function activeUsers(db: Sql) {
  return db
    .selectFrom('users')
    .innerJoin('roles', 'roles.id', 'users.roleId')
    .where('users.active', '=', true);
}

export const ACTOR_COLUMNS = [
  'users.id',
  'users.name',
  'users.tenantId',
  'users.companyId',
  'users.roleId',
  'users.language',
  'users.timeZone',
  'users.crossTenantIds',
  'roles.permissions',
] as const;

export function asActor<Row extends Omit<User, 'kind'>>(row: Row): Row & User {
  return { ...row, kind: row.companyId === null ? 'staff' : 'client' };
}

export async function findUser({ tx }: ReadContext, username: string): Promise<User | undefined> {
  const row = await activeUsers(tx)
    .select(ACTOR_COLUMNS)
    .where(sql`lower(username)`, '=', username.toLowerCase())
    .executeTakeFirst();
  return row && asActor(row);
}

/** The active holders of a permission in one company or, with null, among the staff. */
export function usersWith(
  { tx }: ReadContext,
  permission: Permission,
  companyId: string | null,
): Promise<Recipient[]> {
  return activeUsers(tx)
    .select(['users.id', 'email', 'language'])
    .where('companyId', companyId === null ? 'is' : '=', companyId)
    .where(sql<boolean>`${permission} = any(permissions)`)
    .execute();
}

export function usersById({ tx }: ReadContext, ids: readonly (string | null)[]): Promise<Recipient[]> {
  return activeUsers(tx)
    .select(['users.id', 'email', 'language'])
    .where(sql<boolean>`users.id = any(${ids})`)
    .execute();
}

export function usersInRoles({ tx }: ReadContext, roleIds: readonly string[]): Promise<Recipient[]> {
  return activeUsers(tx)
    .select(['users.id', 'email', 'language'])
    .where(sql<boolean>`roles.id = any(${roleIds})`)
    .execute();
}

export function staffRolesWith(
  { tx }: ReadContext,
  permission: Permission,
): Promise<{ id: string; name: string }[]> {
  return tx
    .selectFrom('roles')
    .select(['id', 'name'])
    .where('category', '=', 'internal')
    .where(sql<boolean>`${permission} = any(permissions)`)
    .orderBy('name')
    .execute();
}

export async function profileOf({ tx, actor }: ReadContext<User>): Promise<Profile> {
  const { roleName, category, companyId, companyName, ...user } = await activeUsers(tx)
    .leftJoin('companies', 'companies.id', 'users.companyId')
    .select([
      ...ACTOR_COLUMNS,
      'username',
      'email',
      'roles.name as roleName',
      'roles.category',
      'companies.name as companyName',
    ])
    .where('users.id', '=', actor.id)
    .executeTakeFirstOrThrow();
  return {
    ...user,
    role: { name: roleName, category, isCustomer: category !== 'internal' },
    company: companyId === null || companyName === null ? null : { id: companyId, name: companyName },
  };
}
