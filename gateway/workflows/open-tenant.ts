import type { CommandContext } from '#gateway/platform/commands/context';
import { createChannel, openChannel } from '../modules/transfers/channels/index.js';
import { createStandardRoles, createUser } from '../modules/parties/identity/index.js';
import { createStandardRules } from '../modules/compliance/monitoring/index.js';
import { createTenant, type NewTenant } from '../modules/parties/tenants/index.js';

interface Administrator {
  readonly username: string;
  readonly name: string;
  readonly email: string;
  readonly passwordHash: string;
}

/** Run it as the new tenant. */
export async function openTenant(
  context: CommandContext,
  tenant: NewTenant,
  administrator: Administrator,
): Promise<void> {
  await createTenant(context, tenant);
  await createStandardRoles(context);
  await createStandardRules(context);
  await createChannel(context, openChannel(tenant.timeZone, { name: 'By hand', delivery: 'manual' }));
  await createUser(context, { ...administrator, role: 'Administrator', companyId: null });
}
