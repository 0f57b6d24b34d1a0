import { sql, type Expression } from 'kysely';
import { featureOf } from '#shared/access/families';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';
import { NO_COMPANY, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { familyOf } from './memberships.js';

import { accountNamed, type Account } from './store.js';

/** Active users, each with their role: an employee's own, or a client's in the given company. */
export function actorsIn(db: Sql, companyId: Expression<string | null>) {
  return db
    .selectFrom('users')
    .innerJoin('tenants', 'tenants.id', 'users.tenantId')
    .leftJoin('memberships', (join) =>
      join
        .onRef('memberships.userId', '=', 'users.id')
        .on('memberships.companyId', '=', companyId)
        .on('memberships.status', '=', 'active'),
    )
    .leftJoin('companies', 'companies.id', 'memberships.companyId')
    .leftJoin('roles', (join) => join.on('roles.id', '=', sql`coalesce(users.role_id, memberships.role_id)`))
    .select([
      'users.id',
      'users.name',
      'users.tenantId',
      'users.category',
      'users.language',
      'users.timeZone',
    ])
    .select(['users.crossTenantIds', 'users.homeUserId', 'memberships.companyId', 'companies.status'])
    .select(['roles.id as roleId', 'roles.permissions'])
    .select(sql<string[] | null>`tenants.settings -> 'disabledFeatures'`.as('disabledFeatures'))
    .where('users.active', '=', true);
}

type ActorRow = Awaited<ReturnType<ReturnType<typeof actorsIn>['executeTakeFirstOrThrow']>>;

/** A client holds nothing until their company has been activated. */
function permissionsOf({ category, status, permissions, disabledFeatures }: ActorRow): readonly string[] {
  if (!permissions || status === 'pendingApproval' || status === 'pendingActivation') return [];
  if (category === 'internal' || !disabledFeatures?.length) return permissions;
  return permissions.filter((permission) => !disabledFeatures.includes(featureOf(permission)));
}

export function asActor(row: ActorRow): User {
  const { id, name, tenantId, language, timeZone, crossTenantIds } = row;
  const isStaff = row.category === 'internal';
  return {
    kind: isStaff ? 'staff' : 'client',
    id,
    name,
    tenantId,
    companyId: isStaff ? null : (row.companyId ?? NO_COMPANY),
    roleId: row.roleId ?? NO_COMPANY,
    permissions: permissionsOf(row),
    language,
    timeZone,
    crossTenantIds,
  };
}

/** The companies in which a user can work, oldest membership first. */
export function companiesOf(
  { tx }: Pick<ReadContext, 'tx'>,
  userId: string,
  status: 'active' | 'pending' | 'inactive' = 'active',
) {
  return tx
    .selectFrom('memberships')
    .innerJoin('companies', 'companies.id', 'memberships.companyId')
    .select(['companies.id', 'companies.name', 'companies.category', 'companies.status'])
    .where('userId', '=', userId)
    .where('memberships.status', '=', status)
    .orderBy('memberships.seq')
    .execute();
}

export interface Workplace {
  readonly category: RoleCategory;
  readonly selectedCompanyId: string | null;
}

/** Where a sign-in starts: the company last used, else the first of the product, else with `product` unset, any. */
export async function workplaceOf(
  context: ReadContext,
  account: Account,
  product?: RoleCategory,
): Promise<Workplace> {
  const category = product ?? account.category;
  const all = category === 'internal' ? [] : await companiesOf(context, account.id);
  const fitting = all.filter((company) => familyOf(company) === category);
  const company =
    fitting.find(({ id }) => id === account.lastCompanyId) ?? fitting[0] ?? (product ? undefined : all[0]);
  return { category: company ? familyOf(company) : category, selectedCompanyId: company?.id ?? null };
}

export async function actorOf(context: ReadContext, account: Account): Promise<User | undefined> {
  const { selectedCompanyId } = await workplaceOf(context, account);
  const row = await actorsIn(context.tx, sql.val(selectedCompanyId))
    .where('users.id', '=', account.id)
    .executeTakeFirst();
  return row && asActor(row);
}

export async function findUser(context: ReadContext, username: string): Promise<User | undefined> {
  const account = await accountNamed(context, username);
  return account && actorOf(context, account);
}
