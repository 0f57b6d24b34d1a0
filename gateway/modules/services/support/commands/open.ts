import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type * as calls from '#shared/modules/services/support/contract';
import { supportRefusals } from '#shared/modules/services/support/contract';
import { companyActedFor } from '#gateway/platform/acting-for';
import { may, NO_COMPANY, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { spendAllowance } from '../../../parties/sign-in/index.js';
import { getCompany } from '../../../parties/clients/index.js';
import { getAccount, usersWith } from '../../../parties/identity/index.js';
import { tellClient, tellOwners } from '../notices.js';
import { saveTicket } from '../store.js';
import { advance, staffMay, type Ticket } from '../ticket.js';
import { takeUploads } from './files.js';

type Opening = Pick<Ticket, 'source' | 'category' | 'subject'> & Partial<Ticket>;

function opened(context: CommandContext, opening: Opening, message: string): Ticket {
  const ticket: Ticket = {
    id: randomUUID(),
    referenceNo: newReference('TK'),
    status: 'open',
    owner: 'sales',
    companyId: null,
    userId: null,
    isIndividual: false,
    contactName: null,
    contactEmail: null,
    contactPhone: null,
    files: [],
    answeredAt: null,
    timeline: [],
    createdAt: context.now,
    ...opening,
  };
  return advance(ticket, 'opened', context, message);
}

async function contactOf(context: CommandContext, userId: string) {
  const {
    name: contactName,
    email: contactEmail,
    phone: contactPhone,
    category,
  } = await getAccount(context, userId);
  return { userId, contactName, contactEmail, contactPhone, isIndividual: category === 'individual' };
}

type Input = BodyOf<typeof calls.openTicket>;

async function byClient(context: CommandContext<User>, input: Input) {
  const companyId = await companyActedFor(context, input.companyId);
  await spendAllowance(context, 'ticketOpened', context.actor.id);
  return {
    ...(await contactOf(context, context.actor.id)),
    source: 'client',
    companyId: companyId === NO_COMPANY ? null : companyId,
  } as const;
}

/** One for the client goes to an Admin of its company, and waits for the answer. */
async function byStaff(context: CommandContext<User>, input: Input) {
  const { actor } = context;
  if (!staffMay(actor, 'create', { isIndividual: true })) throw refusals.noPermission();
  const { id: companyId, category } = await getCompany(
    context,
    await companyActedFor(context, input.companyId),
  );
  const isIndividual = category === 'individual';
  if (!staffMay(actor, 'create', { isIndividual })) throw refusals.noPermission();
  const owner =
    may(actor, ['COMPLIANCE.TRANSACTION-MONITORING:update']) && !may(actor, ['CLIENT-SERVICE.DEPOSIT:create'])
      ? 'compliance'
      : 'sales';
  if (input.internal) return { source: 'internal', companyId, isIndividual, owner } as const;

  const [admin] = await usersWith(context, isIndividual ? 'HOME:read' : 'MANAGE.COMPANY:update', companyId);
  if (!admin) throw supportRefusals.nobodyToTell();
  return {
    ...(await contactOf(context, admin.id)),
    source: 'staff',
    status: 'waitingForClient',
    companyId,
    isIndividual,
    owner,
  } as const;
}

export async function openTicket(context: CommandContext<User>, input: Input): Promise<Ticket> {
  const { category, subject, message, fileIds = [] } = input;
  const origin = await (context.actor.kind === 'client' ? byClient(context, input) : byStaff(context, input));
  const ticket = opened(
    context,
    { ...origin, category, subject, files: await takeUploads(context, fileIds) },
    message,
  );
  await (ticket.source === 'staff'
    ? tellClient(context, ticket, 'opened')
    : tellOwners(context, ticket, 'New ticket {{reference}}: {{subject}}'));
  return saveTicket(context, null, ticket);
}

/** Nothing is mailed until staff answer, so the form cannot be used to send mail to a stranger. */
export async function contactUs(
  context: CommandContext,
  address: string,
  { name, email, phone, subject, message }: BodyOf<typeof calls.contactUs>,
): Promise<Ticket> {
  await spendAllowance(context, 'contactFromAddress', address);
  const ticket = opened(
    context,
    {
      source: 'contactForm',
      category: 'other',
      subject,
      contactName: name,
      contactEmail: email,
      contactPhone: phone || null,
    },
    message,
  );
  await tellOwners(context, ticket, 'New enquiry {{reference}}: {{subject}}');
  return saveTicket(context, null, ticket);
}
