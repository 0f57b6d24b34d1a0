import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type * as calls from '#shared/modules/services/support/contract';
import { STAFF_TICKET_STEPS, supportRefusals } from '#shared/modules/services/support/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { timelineFor } from '#gateway/platform/records/lifecycle';
import { mailVisitor, tellClient, tellOwners } from '../notices.js';
import { lockTicket, saveTicket } from '../store.js';
import { advance, type Ticket } from '../ticket.js';

const MAX_STEPS = 200;

/** It counts only the steps that the caller sees, so that the limit reveals no internal note. */
export async function lockWithRoom(context: CommandContext<User>, id: string): Promise<Ticket> {
  const ticket = await lockTicket(context, id);
  if (timelineFor(context.actor, ticket.timeline, STAFF_TICKET_STEPS).length >= MAX_STEPS)
    throw supportRefusals.ticketFull();
  return ticket;
}

export async function replyToTicket(
  context: CommandContext<User>,
  id: string,
  { message, internal }: BodyOf<typeof calls.replyToTicket>,
): Promise<Ticket> {
  const ticket = await lockWithRoom(context, id);
  if (context.actor.kind === 'client') {
    await tellOwners(context, ticket, 'The client replied to {{reference}}: {{subject}}');
    return saveTicket(context, ticket, advance(ticket, 'replied', context, message));
  }
  if (internal || ticket.source === 'internal')
    return saveTicket(context, ticket, advance(ticket, 'noted', context, message));

  const answered = {
    ...advance(ticket, 'answered', context, message),
    answeredAt: ticket.answeredAt ?? context.now,
  };
  await (ticket.source === 'contactForm'
    ? mailVisitor(context, ticket, message)
    : tellClient(context, ticket, 'answered'));
  return saveTicket(context, ticket, answered);
}

const STEP_TO = { resolved: 'resolved', open: 'reopened', closed: 'closed' } as const;

export async function setTicketStatus(
  context: CommandContext<User>,
  id: string,
  status: keyof typeof STEP_TO,
): Promise<Ticket> {
  const ticket = await (status === 'open' ? lockWithRoom(context, id) : lockTicket(context, id));
  if (status === 'closed' && context.actor.kind === 'client') throw refusals.noPermission();
  const next = advance(ticket, STEP_TO[status], context);
  if (status === 'resolved') await tellClient(context, ticket, 'resolved');
  if (status === 'open') await tellOwners(context, ticket, '{{reference}} was reopened: {{subject}}');
  return saveTicket(context, ticket, next);
}

export async function handOver(
  context: CommandContext<User>,
  id: string,
  { owner, reason }: BodyOf<typeof calls.setTicketOwner>,
): Promise<Ticket> {
  const ticket = await lockTicket(context, id);
  const next = {
    ...advance(ticket, 'handedOver', context, [`To ${owner}`, reason].filter(Boolean).join(': ')),
    owner,
  };
  await tellOwners(context, next, '{{reference}} was handed to your team: {{subject}}');
  return saveTicket(context, ticket, next);
}
