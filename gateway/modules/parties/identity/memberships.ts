import { randomUUID } from 'node:crypto';
import { refusals } from '#shared/contract/refusal';
import { identityRefusals } from '#shared/modules/parties/identity/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { precompiled } from '#gateway/platform/db/precompiled';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import { versionsOf } from '#gateway/platform/records/versions';
import { getCompany, type Company } from '../clients/index.js';
import { standardRole } from './roles.js';
import { LEADING_ROLES } from './standard-roles.js';
import type { Membership, Role } from './store.js';

export const memberVersions = versionsOf('member');

export const familyOf = ({ category }: Pick<Company, 'category'>) =>
  category === 'individual' ? 'individual' : 'company';

export async function adminRoleOf(context: ReadContext, companyId: string): Promise<Role> {
  return standardRole(context, LEADING_ROLES[familyOf(await getCompany(context, companyId))]);
}

const membershipOf = precompiled((tx, userId: string, companyId: string) =>
  tx
    .selectFrom('memberships')
    .selectAll()
    .where((where) => where.and({ userId, companyId })),
);

export async function findMembership(
  { tx }: ReadContext,
  userId: string,
  companyId: string,
): Promise<Membership | undefined> {
  return (await membershipOf(tx, userId, companyId))[0];
}

/** The membership as it stands once its company is locked. Another company's is absent, as far as a client can tell. */
export async function lockMembership(context: CommandContext, id: string): Promise<Membership> {
  const { tx, actor } = context;
  const query = tx
    .selectFrom('memberships')
    .selectAll()
    .where('id', '=', id)
    .where('status', '<>', 'removed');
  const companyId = (await query.executeTakeFirst())?.companyId;
  if (!companyId || (actor.kind === 'client' && actor.companyId !== companyId)) throw refusals.notFound();
  await context.lockCompany(companyId);
  return query.executeTakeFirstOrThrow(() => refusals.notFound());
}

/** Sign-ins that had no company take this one, so that someone who waits for approval is let in where they stand. */
async function announce(
  context: CommandContext,
  before: Membership | undefined,
  after: Membership,
): Promise<void> {
  const { id, userId, companyId } = after;
  let affectsSignIns =
    before !== undefined && (before.status !== after.status || before.roleId !== after.roleId);
  if (after.status === 'active') {
    const moved = await context.tx
      .updateTable('sessions')
      .set({ selectedCompanyId: companyId })
      .where((where) => where.and({ userId, selectedCompanyId: null, revokedAt: null }))
      .where('category', '=', familyOf(await getCompany(context, companyId)))
      .returning('id')
      .execute();
    affectsSignIns ||= moved.length > 0;
  }
  context.changed({
    type: before ? 'member.changed' : 'member.added',
    id,
    ownerId: companyId,
    before,
    after,
  });
  context.changed({ type: 'user.membershipChanged', id: userId });
  if (affectsSignIns) context.changed({ type: ACCESS_REVOKED, id: userId });
}

/** Someone who was a member before gets their old membership back, with its limits. */
export async function addMembership(
  context: CommandContext,
  {
    id = randomUUID(),
    ...details
  }: Pick<Membership, 'userId' | 'companyId' | 'roleId' | 'status'> & { id?: string },
): Promise<Membership> {
  await context.lockCompany(details.companyId);
  const before = await findMembership(context, details.userId, details.companyId);
  if (before) return changeMembership(context, before, { roleId: details.roleId, status: details.status });
  const membership = { ...details, id, jobTitle: null, createdAt: context.now };
  await context.tx.insertInto('memberships').values(membership).execute();
  await announce(context, undefined, membership);
  return membership;
}

/** Refuses to take away the only Admin who can still sign in. Call it under the company's lock. */
async function requireAnotherAdmin(
  context: ReadContext,
  { id, companyId, roleId, status }: Membership,
): Promise<void> {
  if (status !== 'active' || roleId !== (await adminRoleOf(context, companyId)).id) return;
  if ((await getCompany(context, companyId)).archivedAt) return;
  const other = await context.tx
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.userId')
    .select('memberships.id')
    .where((where) => where.and({ companyId, status, active: true, 'memberships.roleId': roleId }))
    .where('memberships.id', '<>', id)
    .executeTakeFirst();
  if (!other) throw identityRefusals.lastAdmin();
}

export async function changeMembership(
  context: CommandContext,
  before: Membership,
  changes: Partial<Pick<Membership, 'roleId' | 'status' | 'jobTitle'>>,
): Promise<Membership> {
  await memberVersions.advance(context, before.id);
  const after = { ...before, ...changes };
  const { roleId, status, jobTitle } = after;
  if (status !== before.status || roleId !== before.roleId) await requireAnotherAdmin(context, before);
  await context.tx
    .updateTable('memberships')
    .set({ roleId, status, jobTitle })
    .where('id', '=', before.id)
    .execute();
  await announce(context, before, after);
  return after;
}

/** Makes a client the Admin of a company, or the holder of a personal account. */
export async function makeAdmin(
  context: CommandContext,
  userId: string,
  companyId: string,
): Promise<Membership> {
  const { id: roleId } = await adminRoleOf(context, companyId);
  return addMembership(context, { userId, companyId, roleId, status: 'active' });
}

/** For a company that has been archived. */
export async function removeMembers(context: CommandContext, companyId: string): Promise<void> {
  const members = await context.tx
    .selectFrom('memberships')
    .selectAll()
    .where('companyId', '=', companyId)
    .where('status', '<>', 'removed')
    .execute();
  for (const member of members) await changeMembership(context, member, { status: 'removed' });
}
