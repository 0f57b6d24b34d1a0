import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../clients/index.js';
import { getAccount, usersById, usersWith, type Membership } from '../identity/index.js';
import { notify } from '../notifications/index.js';

const JOINED: Text = ['{{name}} has joined {{company}}.', '{{name}} 已加入 {{company}}。'];
const ASKED: Text = ['{{name}} has asked to join {{company}}.', '{{name}} 申请加入 {{company}}。'];
const ADMITTED: Text = ['You are now a member of {{company}}.', '您现在是 {{company}} 的成员。'];

/** Someone has just joined, or asked to. */
export async function tellAdmins(
  context: CommandContext,
  { id, companyId, userId, status }: Membership,
): Promise<void> {
  const admins = await usersWith(context, 'MANAGE.MEMBER:update', companyId);
  await notify(
    context,
    admins.filter((admin) => admin.id !== userId),
    {
      text: status === 'pending' ? ASKED : JOINED,
      values: {
        name: (await getAccount(context, userId)).name,
        company: (await getCompany(context, companyId)).name,
      },
      link: { kind: 'member', id },
      byMail: true,
    },
  );
}

export async function tellAdmitted(
  context: CommandContext,
  { id, companyId, userId }: Membership,
): Promise<void> {
  await notify(context, await usersById(context, [userId]), {
    text: ADMITTED,
    values: { company: (await getCompany(context, companyId)).name },
    link: { kind: 'membership', id },
    byMail: true,
  });
}
