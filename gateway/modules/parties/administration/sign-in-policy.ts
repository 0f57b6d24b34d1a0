import { userRefusals } from '#shared/modules/parties/administration/users';
import type { TenantSettings } from '#shared/catalogue/settings';
import type { SignedInUser } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import { hasOwnFactor } from '../sign-in/index.js';
import { settingsGroup, tenantOf } from '../tenants/index.js';

export const signInSettings = settingsGroup('signIn', ({ mfaRequiredFor }) => ({ mfaRequiredFor }));

export async function setSignInPolicy(
  context: CommandContext<SignedInUser>,
  { expectedVersion, ...policy }: Pick<TenantSettings, 'mfaRequiredFor'> & { expectedVersion?: number },
) {
  const { simulated } = await tenantOf(context);
  const isRequired = policy.mfaRequiredFor !== 'nobody';
  if (!simulated && !isRequired) throw userRefusals.staffNeedFactor();
  if (simulated && isRequired) {
    if (!(await hasOwnFactor(context, context.actor.id))) throw userRefusals.ownFactorFirst();
    // The demo's staff may have sockets open on a password alone.
    const roles = await context.tx
      .selectFrom('roles')
      .select('id')
      .where('category', '=', 'internal')
      .execute();
    for (const { id } of roles) context.changed({ type: ACCESS_REVOKED, id });
  }
  return signInSettings.change(context, policy, expectedVersion);
}
