import { userRefusals, type bindEmployee as bindCall } from '#shared/modules/parties/administration/users';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { User } from '#gateway/platform/actor';
import { writeAudit } from '#gateway/platform/commands/audit';
import type { CommandContext } from '#gateway/platform/commands/context';
import { inTenant } from '#gateway/platform/cross-tenant';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import {
  accountNamed,
  changeAccess,
  grantableRole,
  insertAccount,
  lockRoles,
  requireHolding,
  setVisitingRight,
  standardRole,
} from '../identity/index.js';
import { difference, inFull, type Plan } from './plan.js';
import { lockManaged } from './users.js';

/** The grant is kept on the employee's own account, and both tenants' audit logs record it. */
async function setGrant(
  context: CommandContext,
  homeTenantId: string,
  homeUserId: string,
  isGranted: boolean,
): Promise<void> {
  const { tx, tenantId, actor, now } = context;
  await inTenant(context, homeTenantId, async () => {
    const crossTenantIds = await setVisitingRight(context, homeUserId, tenantId, isGranted);
    await writeAudit(tx, {
      at: now,
      actor,
      action: 'change visiting rights',
      outcome: 'done',
      details: { fromTenantId: tenantId, userId: homeUserId, crossTenantIds },
    });
  });
  context.changed({ type: ACCESS_REVOKED, id: homeUserId, after: { crossTenantGrant: isGranted } });
}

/** The visitor gets an account here with no password, so this tenant's roles, rules and audit log apply to them. */
export async function planBinding(
  context: CommandContext,
  { tenantId: homeTenantId, username, email, roleId, withCrossTenantGrant = false }: BodyOf<typeof bindCall>,
): Promise<Plan> {
  await lockRoles(context);
  const role = await grantableRole(context, roleId, 'internal');
  // Their role at home is beyond this tenant's control, and can grow to anything.
  if (withCrossTenantGrant) await requireHolding(context, await standardRole(context, 'Administrator'));
  const home =
    homeTenantId === context.tenantId
      ? undefined
      : await inTenant(context, homeTenantId, () => accountNamed(context, username));
  if (!home?.active || home.category !== 'internal' || home.homeUserId || home.email.toLowerCase() !== email)
    throw userRefusals.noSuchEmployee();

  const earlier = await context.tx
    .selectFrom('users')
    .select(['id', 'active'])
    .where('homeUserId', '=', home.id)
    .executeTakeFirst();
  if (earlier?.active) throw userRefusals.alreadyBound();

  const visitor = {
    username: `${homeTenantId}/${home.username}`,
    name: home.name,
    email,
    roleId,
    homeTenantId,
  };
  const alsoFromHome = withCrossTenantGrant ? ', and also under whatever role they hold at home' : '';
  return {
    newcomer: { ...visitor, category: 'internal', roleName: role.name },
    effect: {
      summary: `Let ${inFull(visitor)} work here as ${role.name}${alsoFromHome}`,
      subjectIds: [],
      ...difference([], role.permissions),
    },
    async apply(id) {
      await setGrant(context, homeTenantId, home.id, withCrossTenantGrant);
      if (earlier) return changeAccess(context, earlier.id, { active: true, roleId });
      await insertAccount(context, {
        ...visitor,
        id,
        emailVerified: true,
        passwordHash: null,
        category: 'internal',
        timeZone: home.timeZone,
        homeUserId: home.id,
      });
    },
  };
}

export async function unbindEmployee(context: CommandContext<User>, id: string): Promise<{ id: string }> {
  const { homeTenantId, homeUserId } = await lockManaged(context, id);
  if (homeTenantId === null || homeUserId === null) throw refusals.notFound();
  await setGrant(context, homeTenantId, homeUserId, false);
  await changeAccess(context, id, { active: false });

  return { id };
}
