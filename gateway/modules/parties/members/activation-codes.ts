import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import { DAY_MS } from '#shared/calendar/date';
import { compact } from '#shared/identifiers/check';
import { memberRefusals } from '#shared/modules/parties/members/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { newReadableCode, requireAllowance, spendAllowance } from '../sign-in/index.js';
import { getCompany, lockClient } from '../clients/index.js';
import { addMembership, digestOf, findMembership, requireVerified } from '../identity/index.js';
import { tellAdmins } from './notices.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    activationCodes: TableOf<{ digest: string; companyId: string; expiresAt: Date }>;
  }
}

export async function createActivationCode(context: CommandContext, namedId: string | undefined) {
  const { id: companyId, category } = await lockClient(context, namedId);
  if (category === 'individual') throw memberRefusals.accountOfOne();
  await spendAllowance(context, 'invitationSent', companyId);
  const [code, expiresAt] = [newReadableCode(), new Date(context.now.getTime() + DAY_MS)];
  await context.tx
    .insertInto('activationCodes')
    .values({ digest: digestOf(compact(code)), companyId, expiresAt })
    .execute();
  context.changed({
    type: 'company.activationCodeMade',
    id: companyId,
    ownerId: companyId,
    after: { expiresAt },
  });
  return { code, expiryTime: expiresAt.toISOString() };
}

/** A code opens nothing by itself: it only puts its user before the company's Admins. */
export async function joinWithCode(context: CommandContext<User>, code: string) {
  const { tx, now, actor } = context;
  if (actor.kind !== 'client') throw accountRefusals.clientsOnly();
  await requireVerified(context, actor.id, 'enterprise');
  await requireAllowance(context, 'wrongActivationCode', actor.id);
  const used = await tx
    .deleteFrom('activationCodes')
    .where('digest', '=', digestOf(compact(code)))
    .where('expiresAt', '>', now)
    .returning('companyId')
    .executeTakeFirst();
  if (used) await context.lockCompany(used.companyId);
  const company = used && (await getCompany(context, used.companyId));
  if (!company || company.archivedAt) {
    await spendAllowance(context, 'wrongActivationCode', actor.id);
    return memberRefusals.activationCodeNotValid();
  }

  const membership = await findMembership(context, actor.id, company.id);
  if (membership && membership.status !== 'removed') throw memberRefusals.youAreAMember();
  await tellAdmins(
    context,
    await addMembership(context, {
      userId: actor.id,
      companyId: company.id,
      roleId: null,
      status: 'pending',
    }),
  );
  return { companyName: company.name };
}
