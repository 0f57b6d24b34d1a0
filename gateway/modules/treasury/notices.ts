import type { CommandContext } from '#gateway/platform/commands/context';
import { usersWith } from '../identity/index.js';
import { notify } from '../notifications/index.js';

export async function alertDesk(
  context: CommandContext,
  notice: Omit<Parameters<typeof notify>[2], 'urgent'>,
): Promise<void> {
  await notify(context, await usersWith(context, 'BUSINESS-CENTRE.RISK-HEDGING:update', null), {
    ...notice,
    urgent: true,
  });
}
