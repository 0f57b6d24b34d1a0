// An employee who could let anyone into a client could be that client's payer, and then authorise the payment.
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { requireVersion } from '#gateway/platform/records/versions';
import { mailTemporaryPassword } from '../sign-in/index.js';
import { getCompany, lockClient, recordOpener } from '../clients/index.js';
import {
  familyOf,
  getAccount,
  getRole,
  grantableRole,
  insertAccount,
  lockMembership,
  memberVersions,
} from '../identity/index.js';
import {
  activateMember,
  changeMember,
  enrolMember,
  requireRoomIn,
  type MemberChange,
} from '../members/index.js';
import { difference, inFull, type Plan } from './plan.js';
import { walletsOf } from './questions.js';
import { requireFree, UNTIL_FIRST_SIGN_IN, type NewUser } from './users.js';

/** Only its first user can be let in by one employee, and only while there is nothing to take. */
export async function isGuarded(context: ReadContext, companyId: string): Promise<boolean> {
  const members = context.tx.selectFrom('memberships').select('id').where('companyId', '=', companyId);
  const wasAdmitted = await members.where('roleId', 'is not', null).limit(1).executeTakeFirst();
  if (wasAdmitted) return true;
  const wallets = context.tx.selectFrom(walletsOf.rows(companyId).as('wallets'));
  return (await wallets.selectAll().limit(1).executeTakeFirst()) !== undefined;
}

export async function planClientUser(
  context: CommandContext,
  { companyId, roleId, name, username, email }: NewUser & { companyId: string },
): Promise<Plan> {
  const company = await lockClient(context, companyId);
  const [details, category] = [{ name, username, email }, familyOf(company)] as const;
  await requireFree(context, details);
  const role = await grantableRole(context, roleId, category);
  await requireRoomIn(context, company);
  const effect = {
    summary: `Add ${inFull(details)} to the client ${company.name} as ${role.name}`,
    subjectIds: [],
    ...difference([], role.permissions),
  };
  const needsWitness = await isGuarded(context, companyId);
  return {
    newcomer: { ...details, category, roleId: null, roleName: null, homeTenantId: null },
    effect: needsWitness ? effect : undefined,
    async apply(id) {
      if (!needsWitness) await recordOpener(context, companyId);
      const account = await insertAccount(context, { ...details, ...UNTIL_FIRST_SIGN_IN, id, category });
      await enrolMember(context, company, account, roleId);
      await mailTemporaryPassword(context, account);
    },
  };
}

export async function planMember(context: CommandContext, change: MemberChange): Promise<Plan> {
  const { memberId, roleId, activates, jobTitle } = change;
  const member = await lockMembership(context, memberId);
  requireVersion(change.expectedVersion, await memberVersions.read(context, memberId));
  const apply = async () =>
    void (await (activates
      ? activateMember(context, memberId, roleId)
      : changeMember(context, memberId, { roleId, jobTitle })));
  const nextRoleId = roleId ?? member.roleId;
  const isAllowed = activates ? member.status !== 'active' : member.status === 'active';
  // Anything else gives nothing yet, or is refused as it is applied.
  if (nextRoleId === null || !isAllowed) return { apply };
  if (!(await isGuarded(context, member.companyId)))
    return { apply: () => recordOpener(context, member.companyId).then(apply) };

  const [company, person] = [
    await getCompany(context, member.companyId),
    await getAccount(context, member.userId),
  ];
  const next = await grantableRole(context, nextRoleId, familyOf(company));
  const held = !activates && member.roleId !== null ? await getRole(context, member.roleId) : undefined;
  const effect = {
    summary: held
      ? `Move ${inFull(person)} from ${held.name} to ${next.name} at the client ${company.name}`
      : `Let ${inFull(person)} into the client ${company.name} as ${next.name}`,
    subjectIds: [],
    ...difference(held?.permissions ?? [], next.permissions),
  };
  return { apply, effect: effect.gains.length > 0 ? effect : undefined };
}
