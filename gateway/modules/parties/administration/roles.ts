import { sql } from 'kysely';
import { featureOf, FEATURES_OF, isOptional } from '#shared/access/families';
import { ACTIONS } from '#shared/access/permissions';
import {
  roleRefusals,
  type createRole as createRoleCall,
} from '#shared/modules/parties/administration/roles';
import type { BodyOf } from '#shared/contract/endpoint';
import { identityRefusals, type RoleCategory } from '#shared/modules/parties/identity/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import { requireVersion } from '#gateway/platform/records/versions';
import {
  getRole,
  holdsAllOf,
  insertRoles,
  lockRoles,
  requireHolding,
  updateRole,
  type Role,
} from '../identity/index.js';
import { changeSettings, tenantOf } from '../tenants/index.js';
import { difference, type Plan } from './plan.js';

const currentRoles = ({ tx }: ReadContext) => tx.selectFrom('roles').selectAll().where('removed', '=', false);

async function requireFreeName(
  context: ReadContext,
  category: RoleCategory,
  name: string,
  ownId?: string,
): Promise<void> {
  const twin = await currentRoles(context)
    .where('category', '=', category)
    .where(sql`lower(name)`, '=', sql`lower(${name})`)
    .executeTakeFirst();
  if (twin && twin.id !== ownId) throw roleRefusals.roleNameTaken();
}

/** The permissions, checked against the family, the parent and the actor's own. Any action brings `read` with it. */
async function vetted(
  context: ReadContext,
  { category, parentId }: Pick<Role, 'category' | 'parentId'>,
  asked: readonly string[],
): Promise<string[]> {
  const known: string[] = FEATURES_OF[category].flatMap((feature) =>
    ACTIONS.map((action) => `${feature}:${action}`),
  );
  const unknown = asked.find((permission) => !known.includes(permission));
  if (unknown) throw roleRefusals.unknownPermission({ permission: unknown });
  const permissions = known.filter((each) =>
    asked.some((one) => one === each || `${featureOf(one)}:read` === each),
  );

  const parent = parentId === null ? undefined : await getRole(context, parentId);
  const beyond = parent && permissions.find((permission) => !parent.permissions.includes(permission));
  if (beyond) throw roleRefusals.beyondParent({ permission: beyond, parent: parent.name });
  await requireHolding(context, { category, permissions });
  return permissions;
}

export async function createRole(
  context: CommandContext,
  { category, name, description = '', parentId = null, permissions: asked }: BodyOf<typeof createRoleCall>,
): Promise<{ id: string }> {
  await lockRoles(context);
  const parent = parentId === null ? undefined : await getRole(context, parentId);
  if (parent && parent.category !== category) throw identityRefusals.wrongRole();
  await requireFreeName(context, category, name);
  const permissions = await vetted(context, { category, parentId }, asked ?? parent?.permissions ?? []);
  const [role] = await insertRoles(context, [
    { category, name, description, parentId, permissions, fixed: false },
  ]);
  if (!role) throw new Error('The role was not created');
  return role;
}

async function lockEditable(context: CommandContext, id: string): Promise<Role> {
  await lockRoles(context);
  const role = await getRole(context, id);
  if (role.fixed) throw roleRefusals.roleFixed({ name: role.name });
  await requireHolding(context, role);
  return role;
}

export async function describeRole(
  context: CommandContext,
  id: string,
  { expectedVersion, ...changes }: Pick<Role, 'name' | 'description'> & { expectedVersion?: number },
) {
  const role = await lockEditable(context, id);
  requireVersion(expectedVersion, role.version);
  await requireFreeName(context, role.category, changes.name, id);
  await updateRole(context, role, changes);
  return role;
}

async function replacePermissions(
  context: CommandContext<User>,
  role: Role,
  permissions: string[],
): Promise<void> {
  if (role.id === context.actor.roleId) throw identityRefusals.cannotChangeOwnAccess();
  await updateRole(context, role, { permissions });
  for (const subRole of await currentRoles(context).where('parentId', '=', role.id).execute()) {
    const kept = subRole.permissions.filter((permission) => permissions.includes(permission));
    if (kept.length < subRole.permissions.length) await replacePermissions(context, subRole, kept);
  }
}

async function isInUse({ tx }: ReadContext, id: string): Promise<boolean> {
  const { rows } = await sql`
    select 1 from users where role_id = ${id} and active
    union all select 1 from memberships where role_id = ${id} and status <> 'removed'
    union all select 1 from invitations where role_id = ${id} and status = 'pending' limit 1`.execute(tx);
  return rows.length > 0;
}

export async function planPermissions(
  context: CommandContext<User>,
  id: string,
  asked: readonly string[],
): Promise<Plan> {
  const role = await lockEditable(context, id);
  const permissions = await vetted(context, role, asked);
  if (role.id === context.actor.roleId) throw identityRefusals.cannotChangeOwnAccess();
  const change = difference(role.permissions, permissions);
  const holders = await context.tx
    .selectFrom('users')
    .select(['id', 'name'])
    .where((where) => where.and({ roleId: id, active: true }))
    .orderBy('seq')
    .execute();
  const isStaffRole = role.category === 'internal';
  const heldBy = isStaffRole ? holders.map(({ name }) => name).join(', ') : "clients' members";
  const effect = {
    ...change,
    summary: `Give more to the role ${role.name}, held by ${heldBy}`,
    subjectIds: isStaffRole ? holders.map((holder) => holder.id) : [],
  };
  return {
    effect: change.gains.length > 0 && (await isInUse(context, id)) ? effect : undefined,
    apply: () => replacePermissions(context, role, permissions),
  };
}

export async function requireRoleVersion(
  context: CommandContext,
  id: string,
  expected?: number,
): Promise<void> {
  const { version } = await lockEditable(context, id);
  requireVersion(expected, version);
}

export async function removeRole(context: CommandContext, id: string): Promise<null> {
  const role = await lockEditable(context, id);
  if (await currentRoles(context).where('parentId', '=', id).executeTakeFirst())
    throw roleRefusals.roleHasSubRoles();
  if (await isInUse(context, id)) throw roleRefusals.roleInUse();
  // Its permissions go too, in case someone was being given it at this moment.
  await updateRole(context, role, { removed: true, permissions: [] });
  return null;
}

export async function grantableRoles(context: ReadContext<User>, category: RoleCategory): Promise<Role[]> {
  if (context.actor.kind === 'client' && category === 'internal') return [];
  const roles = await currentRoles(context).where('category', '=', category).orderBy('seq').execute();
  const { disabledFeatures } = (await tenantOf(context)).settings;
  return roles.filter((role) => holdsAllOf(context.actor, role, disabledFeatures));
}

export async function switchFeature(
  context: CommandContext,
  feature: string,
  isEnabled: boolean,
): Promise<null> {
  if (!isOptional(feature)) throw roleRefusals.featureEssential();
  await lockRoles(context);
  const others = (await tenantOf(context)).settings.disabledFeatures.filter((each) => each !== feature);
  await changeSettings(context, { disabledFeatures: isEnabled ? others : [...others, feature] });
  for (const { id } of await currentRoles(context).where('category', '<>', 'internal').execute())
    context.changed({ type: ACCESS_REVOKED, id });
  return null;
}
