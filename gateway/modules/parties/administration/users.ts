import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import { CLIENT_USER_KEEPERS, STAFF_KEEPERS } from '#shared/modules/parties/administration/users';
import { refusals } from '#shared/contract/refusal';
import { identityRefusals } from '#shared/modules/parties/identity/contract';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { clearFactors, mailTemporaryPassword, unlink } from '../sign-in/index.js';
import {
  accountNamed,
  accountWithEmail,
  changeAccess,
  getAccount,
  grantableRole,
  insertAccount,
  lockAccount,
  lockRoles,
  requireHolding,
  standardRole,
  type Account,
  type Role,
} from '../identity/index.js';
import { difference, inFull, type Effect, type Plan } from './plan.js';

export interface NewUser extends Pick<Account, 'name' | 'username' | 'email'> {
  readonly roleId: string;
}

// The temporary password goes to the address, so signing in with it is the proof.
export const UNTIL_FIRST_SIGN_IN = { passwordHash: null, emailVerified: true };

export async function requireFree(
  context: CommandContext,
  { username, email }: Pick<Account, 'username' | 'email'>,
) {
  if (await accountNamed(context, username)) throw identityRefusals.usernameTaken();
  if (await accountWithEmail(context, email)) throw identityRefusals.emailInUse();
}

export async function planEmployee(
  context: CommandContext,
  { name, username, email, roleId }: NewUser,
): Promise<Plan> {
  const role = await grantableRole(context, roleId, 'internal');
  await requireFree(context, { username, email });
  const details = { name, username, email, roleId };
  return {
    newcomer: { ...details, category: 'internal', roleName: role.name, homeTenantId: null },
    effect: {
      summary: `Add ${inFull(details)} as ${role.name}`,
      subjectIds: [],
      ...difference([], role.permissions),
    },
    async apply(id) {
      const account = await insertAccount(context, {
        ...details,
        ...UNTIL_FIRST_SIGN_IN,
        id,
        category: 'internal',
      });
      await mailTemporaryPassword(context, account);
    },
  };
}

/** Someone whom the actor may manage: not themselves, and no employee who holds more than they do. */
export async function lockManaged(context: CommandContext<User>, id: string): Promise<Account> {
  await lockRoles(context);
  const account = await lockAccount(context, id);
  if (!may(context.actor, account.category === 'internal' ? STAFF_KEEPERS : CLIENT_USER_KEEPERS))
    throw refusals.noPermission();
  if (id === context.actor.id) throw identityRefusals.cannotChangeOwnAccess();
  if (account.roleId) await requireHolding(context, await roleEvenIfRemoved(context, account.roleId));
  return account;
}

function roleEvenIfRemoved({ tx }: CommandContext, id: string): Promise<Role> {
  return tx.selectFrom('roles').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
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

export interface AccessChange {
  readonly userIds: string[];
  readonly isActive?: boolean;
  readonly roleId?: string;
}

async function raiseOf(context: CommandContext, account: Account, { isActive, roleId }: AccessChange) {
  if (roleId && account.category !== 'internal') throw identityRefusals.wrongRole();
  if (account.category !== 'internal' && isActive && !account.active)
    return { summary: `Let the client's user ${inFull(account)} sign in again`, gains: [], losses: [] };
  // Someone who comes back may need a new role, as their old one could be removed meanwhile.
  const nextRoleId = roleId ?? (isActive ? account.roleId : null);
  if (!nextRoleId || !account.roleId) return undefined;
  const next = await grantableRole(context, nextRoleId, 'internal');
  if (!(isActive ?? account.active)) return undefined;
  if (!account.active)
    return { summary: `Bring ${inFull(account)} back as ${next.name}`, ...difference([], next.permissions) };

  const held = await roleEvenIfRemoved(context, account.roleId);
  const change = difference(held.permissions, next.permissions);
  if (change.gains.length === 0) return undefined;
  return { summary: `Move ${inFull(account)} from ${held.name} to ${next.name}`, ...change };
}

export async function planAccess(context: CommandContext<User>, change: AccessChange): Promise<Plan> {
  const { userIds, isActive, roleId } = change;
  const accounts: Account[] = [];
  const raises: Omit<Effect, 'subjectIds'>[] = [];
  for (const id of new Set(userIds)) {
    const account = await lockManaged(context, id);
    accounts.push(account);
    const raise = await raiseOf(context, account, change);
    if (raise) raises.push(raise);
  }
  const all = (part: 'gains' | 'losses') => [...new Set(raises.flatMap((raise) => raise[part]))].sort();
  const others = accounts.length - raises.length;
  const effect = {
    summary: [
      ...raises.map(({ summary }) => summary),
      ...(others > 0 ? [`Give that role to ${others} more, who gain nothing by it`] : []),
    ].join('. '),
    subjectIds: accounts.map(({ id }) => id),
    gains: all('gains'),
    losses: all('losses'),
  };
  return {
    effect: raises.length > 0 ? effect : undefined,
    async apply() {
      if (isActive === undefined && roleId === undefined) return;
      for (const { id } of accounts) await changeAccess(context, id, { active: isActive, roleId });
      if (accounts.some(({ category }) => category === 'internal')) await requireAnAdministrator(context);
    },
  };
}

export interface Reset {
  readonly audience: 'staff' | 'client';
  readonly userId: string;
  readonly clearSecondFactors?: boolean;
}

export async function planReset(
  context: CommandContext<User>,
  { audience, userId, clearSecondFactors = false }: Reset,
): Promise<Plan> {
  if (((await getAccount(context, userId)).category === 'internal') !== (audience === 'staff'))
    throw refusals.notFound();
  const account = await lockManaged(context, userId);
  if (account.homeUserId !== null) throw accountRefusals.keptAtHome();
  const effect = {
    summary: `Turn off the second factors of ${inFull(account)}, and mail them a temporary password`,
    subjectIds: [userId],
    gains: [],
    losses: [],
  };
  return {
    effect: audience === 'staff' && clearSecondFactors ? effect : undefined,
    async apply() {
      await mailTemporaryPassword(context, account);
      if (!clearSecondFactors) return;
      await clearFactors(context, account);
      await unlink(context, userId);
    },
  };
}
