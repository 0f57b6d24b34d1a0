import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { featureOf } from '#shared/access/families';
import { refusals } from '#shared/contract/refusal';
import { identityRefusals, type RoleCategory } from '#shared/modules/parties/identity/contract';
import type { Actor } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import { tenantOf } from '../tenants/index.js';
import { STANDARD_ROLES, type StandardRole } from './standard-roles.js';
import type { Role } from './store.js';

export async function insertRoles(
  context: CommandContext,
  roles: readonly Omit<Role, 'id' | 'version' | 'removed'>[],
): Promise<Role[]> {
  const rows = roles.map((role) => ({ ...role, id: randomUUID(), version: 1, removed: false }));
  await context.tx.insertInto('roles').values(rows).execute();
  for (const role of rows) context.changed({ type: 'role.created', id: role.id, after: role });
  return rows;
}

export async function createStandardRoles(context: CommandContext): Promise<void> {
  await insertRoles(
    context,
    STANDARD_ROLES.map((role) => ({ ...role, parentId: null })),
  );
}

export async function updateRole(
  context: CommandContext,
  before: Role,
  changes: Partial<Pick<Role, 'name' | 'description' | 'permissions' | 'removed'>>,
): Promise<void> {
  const { id } = before;
  await context.tx
    .updateTable('roles')
    .set({ ...changes, version: before.version + 1 })
    .where('id', '=', id)
    .execute();
  context.changed({ type: 'role.changed', id, before, after: { ...before, ...changes } });
  if (changes.permissions) context.changed({ type: ACCESS_REVOKED, id });
}

/** Changes to roles, and to who holds the staff's, take turns. Their rules span several rows. */
export async function lockRoles({ tx, tenantId }: CommandContext): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`roles ${tenantId}`}, 0))`.execute(tx);
}

export async function getRole({ tx }: ReadContext, id: string): Promise<Role> {
  const role = await tx
    .selectFrom('roles')
    .selectAll()
    .where('id', '=', id)
    .where('removed', '=', false)
    .executeTakeFirst();
  if (!role) throw refusals.notFound();
  return role;
}

export function standardRole({ tx }: ReadContext, name: StandardRole): Promise<Role> {
  const category = STANDARD_ROLES.find((role) => role.name === name)?.category ?? 'internal';
  return tx
    .selectFrom('roles')
    .selectAll()
    .where((where) => where.and({ name, category, removed: false }))
    .executeTakeFirstOrThrow();
}

/**
 * Nobody hands out, or has power over, a permission that they lack. Staff hold no client permission, so the rule
 * binds them in their own family, and their permission to manage clients governs the others.
 */
export function holdsAllOf(
  actor: Actor,
  { category, permissions }: Pick<Role, 'category' | 'permissions'>,
  disabledFeatures: readonly string[] = [],
): boolean {
  if (actor.kind === 'system' || (actor.kind === 'staff' && category !== 'internal')) return true;
  return permissions.every(
    (each) => actor.permissions.includes(each) || disabledFeatures.includes(featureOf(each)),
  );
}

export async function requireHolding(
  context: ReadContext,
  role: Pick<Role, 'category' | 'permissions'>,
): Promise<void> {
  if (!holdsAllOf(context.actor, role, (await tenantOf(context)).settings.disabledFeatures))
    throw identityRefusals.cannotGrant();
}

/** A role that the actor may give to a user of this family. */
export async function grantableRole(context: ReadContext, id: string, category: RoleCategory): Promise<Role> {
  const role = await getRole(context, id);
  if (role.category !== category) throw identityRefusals.wrongRole();
  await requireHolding(context, role);
  return role;
}
