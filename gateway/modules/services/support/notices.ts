import type { TicketOwner } from '#shared/modules/services/support/contract';
import type { Permission } from '#shared/access/permissions';
import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { usersById, usersWith } from '../../parties/identity/index.js';
import { notify, queueMail } from '../../parties/notifications/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import type { Ticket } from './ticket.js';

const NEWS = {
  opened: [
    'We have a question for you: {{subject}} ({{reference}})',
    '我们有问题需要您回复：{{subject}}（{{reference}}）',
  ],
  answered: ['We have answered {{reference}}: {{subject}}', '我们已回复 {{reference}}：{{subject}}'],
  resolved: ['{{reference}} is resolved: {{subject}}', '{{reference}} 已解决：{{subject}}'],
} as const satisfies Record<string, Text>;

/** A team is whoever works on tickets and does that team's other work. */
const TEAMS: Record<TicketOwner, Permission> = {
  sales: 'CLIENT-SERVICE.DEPOSIT:create',
  compliance: 'COMPLIANCE.TRANSACTION-MONITORING:update',
};

const about = ({ id, referenceNo: reference, subject }: Ticket) =>
  ({ values: { reference, subject }, link: { kind: 'ticket', id } }) as const;

export async function tellOwners(context: CommandContext, ticket: Ticket, text: string): Promise<void> {
  const workers = await usersWith(context, 'CLIENT-SERVICE.SUPPORT-TICKET:update', null);
  const team = new Set((await usersWith(context, TEAMS[ticket.owner], null)).map((user) => user.id));
  const owners = workers.filter((user) => team.has(user.id));
  await notify(context, owners.length > 0 ? owners : workers, { text, ...about(ticket) });
}

export async function tellClient(
  context: CommandContext,
  ticket: Ticket,
  news: keyof typeof NEWS,
): Promise<void> {
  const companyId = ticket.source === 'staff' ? ticket.companyId : null;
  await notify(context, await usersById(context, [ticket.userId], companyId ?? undefined), {
    text: NEWS[news],
    byMail: true,
    ...about(ticket),
  });
}

/** A visitor has no account to read it in, so the mail carries the answer, and nothing that the visitor typed. */
export async function mailVisitor(
  context: CommandContext,
  { contactEmail, referenceNo }: Ticket,
  answer: string,
): Promise<void> {
  if (contactEmail === null) return;
  const { name, licenceStatement } = await tenantOf(context);
  await queueMail(context, contactEmail, `${name} (${referenceNo})`, `${answer}\n\n${licenceStatement}\n`);
}
