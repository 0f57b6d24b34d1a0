import { refusals } from '#shared/contract/refusal';
import { identityRefusals } from '#shared/modules/parties/identity/contract';
import { memberRefusals, type MemberStatus } from '#shared/modules/parties/members/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany, type Company } from '../clients/index.js';
import {
  addMembership,
  changeMembership,
  familyOf,
  getAccount,
  getRole,
  grantableRole,
  lockMembership,
  memberVersions,
  requireHolding,
  type Account,
  type Membership,
} from '../identity/index.js';
import { tellAdmins, tellAdmitted } from './notices.js';

export async function hasRoomIn({ tx }: CommandContext, { id, category }: Company): Promise<boolean> {
  if (category !== 'individual') return true;
  const holder = await tx
    .selectFrom('memberships')
    .select('id')
    .where('companyId', '=', id)
    .where('status', '<>', 'removed')
    .executeTakeFirst();
  return !holder;
}

export async function requireRoomIn(context: CommandContext, company: Company): Promise<void> {
  if (!(await hasRoomIn(context, company))) throw memberRefusals.accountOfOne();
}

/** Staff put someone straight into a locked company. Its Admins are told, so that it cannot be done on the quiet. */
export async function enrolMember(
  context: CommandContext,
  company: Company,
  { id: userId }: Account,
  roleId: string,
): Promise<void> {
  await grantableRole(context, roleId, familyOf(company));
  await requireRoomIn(context, company);
  await tellAdmins(
    context,
    await addMembership(context, { userId, companyId: company.id, roleId, status: 'active' }),
  );
}

/** A member in one of these statuses, who holds nothing that the actor lacks. */
async function lockMember(
  context: CommandContext,
  id: string,
  statuses: readonly MemberStatus[],
): Promise<Membership> {
  const member = await lockMembership(context, id);
  if (!statuses.includes(member.status))
    throw refusals.wrongStatus({ reference: (await getAccount(context, member.userId)).name });
  if (member.roleId) await requireHolding(context, await getRole(context, member.roleId));
  return member;
}

async function roleFor(
  context: CommandContext,
  member: Membership,
  roleId: string | undefined,
): Promise<string> {
  const chosen = roleId ?? member.roleId;
  if (chosen === null) throw memberRefusals.roleNeeded();
  return (await grantableRole(context, chosen, familyOf(await getCompany(context, member.companyId)))).id;
}

/** Stepping down is allowed, as long as another Admin remains. */
export async function changeMember(
  context: CommandContext,
  id: string,
  changes: { roleId?: string; jobTitle?: Membership['jobTitle']; expectedVersion?: number },
) {
  const member = await lockMember(context, id, ['active', 'inactive']);
  await memberVersions.advance(context, id, changes.expectedVersion);
  const { jobTitle = member.jobTitle } = changes;
  return changeMembership(context, member, {
    jobTitle,
    roleId: await roleFor(context, member, changes.roleId),
  });
}

export async function activateMember(context: CommandContext, id: string, roleId: string | undefined) {
  const member = await lockMember(context, id, ['pending', 'inactive']);
  if (member.status === 'pending') await tellAdmitted(context, member);
  return changeMembership(context, member, {
    status: 'active',
    roleId: await roleFor(context, member, roleId),
  });
}

export async function endMembership(context: CommandContext, id: string, status: 'inactive' | 'removed') {
  const member = await lockMember(
    context,
    id,
    status === 'inactive' ? ['active'] : ['pending', 'active', 'inactive'],
  );
  const ended = await changeMembership(context, member, { status });
  // This comes second, so that a sole Admin hears the rule that they can do something about.
  if (member.userId === context.actor.id) throw identityRefusals.cannotChangeOwnAccess();
  return ended;
}
