import { sql } from 'kysely';
import type { Permission } from '#shared/access/permissions';
import { refusals } from '#shared/contract/refusal';
import type { Profile } from '#shared/modules/parties/identity/contract';
import type { SignedInUser } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { companiesOf } from './actors.js';
import { getAccount, profileVersions, type Account } from './store.js';

export type Recipient = Pick<Account, 'id' | 'email' | 'language'>;

function recipients(tx: Sql) {
  return tx.selectFrom('users').select(['users.id', 'email', 'language']).where('users.active', '=', true);
}

/** The active holders of a permission in one company or, with null, among the staff. */
export function usersWith(
  { tx }: ReadContext,
  permission: Permission,
  companyId: string | null,
): Promise<Recipient[]> {
  const holds = sql<boolean>`${permission} = any(permissions)`;
  if (companyId === null)
    return recipients(tx).innerJoin('roles', 'roles.id', 'users.roleId').where(holds).execute();
  return recipients(tx)
    .innerJoin('memberships', 'memberships.userId', 'users.id')
    .innerJoin('roles', 'roles.id', 'memberships.roleId')
    .where('companyId', '=', companyId)
    .where('status', '=', 'active')
    .where(holds)
    .execute();
}

/** For news of a company's business, name the company, so that someone who has left it hears no more. */
export function usersById(
  { tx }: ReadContext,
  ids: readonly (string | null)[],
  companyId?: string,
): Promise<Recipient[]> {
  const named = recipients(tx).where(sql<boolean>`users.id = any(${ids})`);
  if (companyId === undefined) return named.execute();
  return named
    .where(
      sql<boolean>`(category = 'internal' or exists (
      select from memberships where user_id = users.id and company_id = ${companyId} and status = 'active'))`,
    )
    .execute();
}

export function usersInRoles({ tx }: ReadContext, roleIds: readonly string[]): Promise<Recipient[]> {
  return recipients(tx)
    .where(sql<boolean>`role_id = any(${roleIds})`)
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
    .where('removed', '=', false)
    .where(sql<boolean>`${permission} = any(permissions)`)
    .orderBy('name')
    .execute();
}

export async function profileOf(context: ReadContext<SignedInUser>): Promise<Profile> {
  const { tx, actor } = context;
  const account = await getAccount(context, actor.id);
  const { category } = await tx
    .selectFrom('sessions')
    .select('category')
    .where('id', '=', actor.sessionId)
    .executeTakeFirstOrThrow(() => refusals.notFound());
  const role = await tx.selectFrom('roles').select('name').where('id', '=', actor.roleId).executeTakeFirst();
  const isCustomer = actor.kind === 'client';
  const companies = (isCustomer ? await companiesOf(context, actor.id) : []).map((company) => ({
    ...company,
    status: company.status === 'frozen' ? ('inactive' as const) : company.status,
  }));
  const namesOf = async (status: 'pending' | 'inactive') =>
    isCustomer ? (await companiesOf(context, actor.id, status)).map(({ name }) => name) : [];
  return {
    ...account,
    tenantId: actor.tenantId,
    version: await profileVersions.read(context, actor.id),
    passwordChangedAt: account.passwordChangedAt.toISOString(),
    role: { name: role?.name ?? 'Applicant', category, isCustomer },
    company: companies.find(({ id }) => id === actor.companyId) ?? null,
    companies,
    awaitedCompanies: await namesOf('pending'),
    suspendedFrom: await namesOf('inactive'),
    isVisitor: account.homeUserId !== null,
    mustEnrol: actor.mustEnrol ?? false,
    permissions: [...actor.permissions],
  };
}
