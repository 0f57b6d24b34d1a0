// A permission under INDIVIDUAL-MANAGEMENT reaches personal clients, and no business.
import { sql } from 'kysely';
import type { Permission } from '#shared/access/permissions';
import { refusals } from '#shared/contract/refusal';
import { type Actor, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Confinement } from '#gateway/platform/feeds/source';
import { getCompany } from './store.js';

function isConfined(actor: Actor, access: readonly Permission[]): boolean {
  if (actor.kind !== 'staff') return false;
  const held = access.filter((permission) => actor.permissions.includes(permission));
  return held.length > 0 && held.every((permission) => permission.startsWith('INDIVIDUAL-MANAGEMENT.'));
}

const OF_INDIVIDUALS: Confinement = {
  key: 'individuals',
  condition: sql<boolean>`r.company_id in (select id from companies where category = 'individual')`,
};

export const toIndividuals = (access: readonly Permission[]) => (viewer: User) =>
  isConfined(viewer, access) ? OF_INDIVIDUALS : undefined;

export async function requireInReach(
  context: ReadContext,
  access: readonly Permission[],
  companyId: string,
): Promise<void> {
  if (isConfined(context.actor, access) && (await getCompany(context, companyId)).category !== 'individual')
    throw refusals.notFound();
}
