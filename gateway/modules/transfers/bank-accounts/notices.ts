import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { usersWith } from '../../parties/identity/index.js';
import { notify, type Notice } from '../../parties/notifications/index.js';

/** Tells those who manage the company. */
export async function tellCompany(
  context: CommandContext,
  companyId: string,
  notice: Notice & { text: Text },
): Promise<void> {
  const users = [
    ...(await usersWith(context, 'MANAGE.COMPANY:update', companyId)),
    ...(await usersWith(context, 'HOME:read', companyId)),
  ];
  await notify(context, users, { byMail: true, ...notice });
}
