import { randomUUID } from 'node:crypto';
import { identityRefusals } from '#shared/modules/parties/identity/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import { tenantOf } from '../tenants/index.js';
import { addMembership } from './memberships.js';
import { standardRole } from './roles.js';
import { endSessions } from './sessions.js';
import type { StandardRole } from './standard-roles.js';
import {
  accountNamed,
  accountWithEmail,
  getAccount,
  lockAccount,
  profileVersions,
  userVersions,
  type Account,
} from './store.js';

type Essentials = Pick<Account, 'username' | 'name' | 'email' | 'passwordHash'>;

export async function insertAccount(
  context: CommandContext,
  { passwordHash, ...details }: Essentials & Pick<Account, 'category'> & Partial<Account>,
): Promise<Account> {
  const { tx, now } = context;
  const account = {
    id: randomUUID(),
    emailVerified: false,
    phone: null,
    passwordChangedAt: now,
    temporaryPasswordUntil: null,
    roleId: null,
    lastCompanyId: null,
    homeUserId: null,
    homeTenantId: null,
    lastSignInAt: null,
    signInEpoch: 0,
    language: 'en-AU' as const,
    timeZone: (await tenantOf(context)).timeZone,
    active: true,
    crossTenantIds: [],
    createdAt: now,
    ...details,
  };
  const inserted = await tx
    .insertInto('users')
    .values({ ...account, passwordHash })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!inserted)
    throw (await accountNamed(context, account.username))
      ? identityRefusals.usernameTaken()
      : identityRefusals.emailInUse();
  context.changed({ type: 'user.created', id: account.id, after: account });
  return { ...account, passwordHash };
}

/** A user who is ready to work: an employee, or with a company its member. */
export async function createUser(
  context: CommandContext,
  { role: roleName, companyId, ...details }: Essentials & { role: StandardRole; companyId: string | null },
): Promise<string> {
  const { id: roleId, category } = await standardRole(context, roleName);
  if ((category === 'internal') !== (companyId === null))
    throw new Error(`${roleName} does not fit this kind of user`);
  const { id } = await insertAccount(context, {
    ...details,
    category,
    emailVerified: true,
    roleId: companyId === null ? roleId : null,
  });
  // An account that is made inside a company shares its id with that membership.
  if (companyId !== null)
    await addMembership(context, { id, userId: id, companyId, roleId, status: 'active' });
  return id;
}

type Changes = Partial<Omit<Account, 'id' | 'username' | 'createdAt'>>;

/** `verb` names the change in the audit log, which never gets the password's hash. */
export async function updateAccount(
  context: CommandContext,
  id: string,
  verb: string,
  changes: Changes,
): Promise<void> {
  const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
  if (given.length === 0) return;
  const account = await lockAccount(context, id);
  await context.tx.updateTable('users').set(changes).where('id', '=', id).execute();
  const alters = (...fields: (keyof Changes)[]) =>
    fields.some((field) => (changes[field] ?? account[field]) !== account[field]);
  if (alters('name', 'active', 'roleId')) await userVersions.advance(context, id);
  if (alters('name', 'language', 'timeZone')) await profileVersions.advance(context, id);

  const shown = given.filter(([field]) => field !== 'passwordHash');
  const before = Object.fromEntries(shown.map(([field]) => [field, account[field as keyof Account]]));
  context.changed({ type: `user.${verb}`, id, before, after: Object.fromEntries(shown) });
  if (changes.name === undefined && changes.email === undefined) return;
  const memberships = await context.tx
    .selectFrom('memberships')
    .select(['id', 'companyId'])
    .where('userId', '=', id)
    .execute();
  for (const each of memberships)
    context.changed({ type: 'member.changed', id: each.id, ownerId: each.companyId });
}

/** Records that the user has proved an address to be theirs. */
export async function adoptEmail(context: CommandContext, id: string, email: string): Promise<void> {
  const holder = await accountWithEmail(context, email);
  if (holder && holder.id !== id) throw identityRefusals.emailInUse();
  if (!holder) await updateAccount(context, id, 'emailVerified', { email, emailVerified: true });
}

/** Changes what a user may do. Their next request sees it, and their open sockets close. */
export async function changeAccess(
  context: CommandContext,
  id: string,
  changes: Partial<Pick<Account, 'active' | 'roleId' | 'crossTenantIds'>>,
): Promise<void> {
  if (id === context.actor.id) throw identityRefusals.cannotChangeOwnAccess();
  await updateAccount(context, id, 'accessChanged', changes);
  if (changes.active === false) await endSessions(context, id);
  context.changed({ type: ACCESS_REVOKED, id });
}

/** Adds or removes a tenant that the user may look into under their own role, and gives the new list. */
export async function setVisitingRight(
  context: CommandContext,
  id: string,
  tenantId: string,
  isGranted: boolean,
): Promise<string[]> {
  const others = (await lockAccount(context, id)).crossTenantIds.filter((each) => each !== tenantId);
  const crossTenantIds = isGranted ? [...others, tenantId] : others;
  await context.tx.updateTable('users').set({ crossTenantIds }).where('id', '=', id).execute();
  return crossTenantIds;
}

/** The first step of applying. An individual must have verified a mobile number too. */
export async function requireVerified(
  context: ReadContext,
  id: string,
  category: 'enterprise' | 'individual',
): Promise<Account> {
  const account = await getAccount(context, id);
  if (!account.emailVerified) throw identityRefusals.emailNotVerified();
  if (category === 'individual' && account.phone === null) throw identityRefusals.phoneNotVerified();
  return account;
}
