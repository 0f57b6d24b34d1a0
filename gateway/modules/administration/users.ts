import { CLIENT_USER_KEEPERS, STAFF_KEEPERS, userRefusals } from '#shared/administration/users';
import { refusals } from '#shared/contract/refusal';
import { identityRefusals } from '#shared/identity/contract';
import type { TenantSettings } from '#shared/tenants/settings';
import { may, type SignedInUser, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { chosenFactors, clearFactors, mailTemporaryPassword } from '../accounts/index.js';
import { lockClient } from '../clients/index.js';
import {
  changeAccess,
  familyOf,
  getAccount,
  grantableRole,
  insertAccount,
  lockAccount,
  lockRoles,
  requireHolding,
  standardRole,
  updateAccount,
  type Account,
} from '../identity/index.js';
import { enrolMember } from '../members/index.js';
import { changeSettings } from '../tenants/index.js';

interface NewUser extends Pick<Account, 'name' | 'username' | 'email'> {
  readonly roleId: string;
}

// The temporary password goes to the address, so signing in with it is the proof.
const UNTIL_FIRST_SIGN_IN = { passwordHash: null, emailVerified: true };

export async function createEmployee(context: CommandContext, details: NewUser): Promise<Account> {
  await lockRoles(context);
  await grantableRole(context, details.roleId, 'internal');
  const account = await insertAccount(context, { ...details, ...UNTIL_FIRST_SIGN_IN, category: 'internal' });
  await mailTemporaryPassword(context, account);
  return account;
}

export async function createClientUser(
  context: CommandContext,
  { companyId, roleId, ...details }: NewUser & { companyId: string },
): Promise<Account> {
  const company = await lockClient(context, companyId);
  const account = await insertAccount(context, {
    ...details,
    ...UNTIL_FIRST_SIGN_IN,
    category: familyOf(company),
  });
  await enrolMember(context, company, account, roleId);
  await mailTemporaryPassword(context, account);
  return account;
}

/** Someone whom the actor may manage: not themselves, and no employee who holds more than they do. */
export async function lockManaged(context: CommandContext<User>, id: string): Promise<Account> {
  await lockRoles(context);
  const account = await lockAccount(context, id);
  if (!may(context.actor, account.category === 'internal' ? STAFF_KEEPERS : CLIENT_USER_KEEPERS))
    throw refusals.noPermission();
  if (id === context.actor.id) throw identityRefusals.cannotChangeOwnAccess();
  if (account.roleId)
    await requireHolding(
      context,
      await context.tx
        .selectFrom('roles')
        .selectAll()
        .where('id', '=', account.roleId)
        .executeTakeFirstOrThrow(),
    );
  return account;
}

async function requireAnAdministrator(context: CommandContext): Promise<void> {
  const { id: roleId } = await standardRole(context, 'Administrator');
  const left = await context.tx
    .selectFrom('users')
    .select('id')
    .where((where) => where.and({ roleId, active: true, homeUserId: null }))
    .executeTakeFirst();
  if (!left) throw identityRefusals.lastAdministrator();
}

export async function changeUser(
  context: CommandContext<User>,
  id: string,
  { name, isActive, roleId }: { name?: string; isActive?: boolean; roleId?: string },
): Promise<Account> {
  const account = await lockManaged(context, id);
  if (roleId && account.category !== 'internal') throw identityRefusals.wrongRole();
  // Someone who comes back may need a new role, as their old one could be removed meanwhile.
  const nextRoleId = roleId ?? (isActive ? account.roleId : null);
  if (nextRoleId) await grantableRole(context, nextRoleId, 'internal');

  await updateAccount(context, id, 'changed', { name });
  if (isActive === undefined && roleId === undefined) return account;
  await changeAccess(context, id, { active: isActive, roleId });

  if (account.category === 'internal') await requireAnAdministrator(context);
  return account;
}

export async function resetUser(
  context: CommandContext<User>,
  audience: 'staff' | 'client',
  { userId, clearSecondFactors }: { userId: string; clearSecondFactors?: boolean },
): Promise<null> {
  if (((await getAccount(context, userId)).category === 'internal') !== (audience === 'staff'))
    throw refusals.notFound();
  const account = await lockManaged(context, userId);
  await mailTemporaryPassword(context, account);
  if (clearSecondFactors) await clearFactors(context, account);
  return null;
}

/** Having passed a second step proves that at least the administrator's own codes arrive. */
export async function setSignInPolicy(
  context: CommandContext<SignedInUser>,
  policy: Pick<TenantSettings, 'mfaRequiredFor'>,
) {
  if (policy.mfaRequiredFor !== 'nobody' && (await chosenFactors(context, context.actor.id)).length === 0)
    throw userRefusals.ownFactorFirst();
  await changeSettings(context, policy);
  return policy;
}
