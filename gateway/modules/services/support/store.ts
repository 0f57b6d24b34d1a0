import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import type { Attachment } from '#shared/files/contract';
import { STAFF_TICKET_STEPS } from '#shared/modules/services/support/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { staffMay, type Ticket } from './ticket.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    tickets: TableOf<Ticket, 'timeline' | 'files'>;
    /** Files that a user has uploaded and not yet put on a ticket. */
    uploads: TableOf<Attachment & { userId: string }>;
  }
}

/** A ticket that staff opened is the company's business, which someone who has left it sees no more. */
export const isStillTheirs = sql<boolean>`(t.source <> 'staff' or exists (
  select from memberships m where m.user_id = t.user_id and m.company_id = t.company_id and m.status = 'active'))`;

/** Another client's ticket is absent, as is any to staff who cannot read it. */
export async function getTicket(
  { tx, actor }: ReadContext<User>,
  id: string,
  forUpdate = false,
): Promise<Ticket> {
  const row = await tx
    .selectFrom('tickets as t')
    .selectAll()
    .where('id', '=', id)
    .$if(actor.kind === 'client', (query) => query.where(isStillTheirs))
    .$if(forUpdate, (query) => query.forUpdate())
    .executeTakeFirst();
  if (!row || !(actor.kind === 'client' ? row.userId === actor.id : staffMay(actor, 'read', row)))
    throw refusals.notFound();
  const { tenantId, seq, ...ticket } = row;
  return ticket;
}

export async function lockTicket(context: CommandContext<User>, id: string): Promise<Ticket> {
  const ticket = await getTicket(context, id, true);
  if (context.actor.kind === 'staff' && !staffMay(context.actor, 'update', ticket))
    throw refusals.noPermission();
  return ticket;
}

/** Saves a ticket that has taken one step, or a new one. */
export async function saveTicket(
  context: CommandContext,
  before: Ticket | null,
  after: Ticket,
): Promise<Ticket> {
  const { tx } = context;
  const row = { ...after, files: JSON.stringify(after.files), timeline: JSON.stringify(after.timeline) };
  await (
    before
      ? tx.updateTable('tickets').set(row).where('id', '=', after.id)
      : tx.insertInto('tickets').values(row)
  ).execute();
  const step = after.timeline.at(-1)?.step;
  const staffOnly = after.userId === null || STAFF_TICKET_STEPS.some((each) => each === step);
  context.changed({
    type: `ticket.${step}`,
    id: after.id,
    ownerId: after.userId ?? undefined,
    staffOnly,
    before,
    after,
  });
  return after;
}
