import { sql } from 'kysely';
import type { ParsedFilterOf } from '#shared/contract/feed';
import {
  individualTicketsFeed,
  myTicketsFeed,
  setTicketOwner,
  STAFF_TICKET_STEPS,
  supportSummaryFeed,
  ticketsFeed,
} from '#shared/modules/services/support/contract';
import { may, type User } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { isStillTheirs } from './store.js';
import { can, filesFor, staffMay, type Ticket } from './ticket.js';

function query(tx: Sql, { status, owner, search }: ParsedFilterOf<typeof ticketsFeed>) {
  let tickets = tx
    .selectFrom('tickets as t')
    .leftJoin('companies', 'companies.id', 't.companyId')
    .selectAll('t')
    .select('companies.name as companyName');
  if (status) tickets = tickets.where('t.status', 'in', status);
  if (owner) tickets = tickets.where('t.owner', '=', owner);
  return search
    ? tickets.where(
        contains(['t.referenceNo', 't.subject', 't.contactName', 't.contactEmail', 'companies.name'], search),
      )
    : tickets;
}

function present(ticket: Ticket & { seq: bigint; companyName: string | null }, viewer: User) {
  const timeline = timelineFor(viewer, ticket.timeline, STAFF_TICKET_STEPS);
  const isStaff = viewer.kind === 'staff';
  const works = !isStaff || staffMay(viewer, 'update', ticket);
  const creationTime = ticket.createdAt.toISOString();
  return {
    ...ticket,
    timeline,
    files: filesFor(viewer, ticket).map((file) => ({
      ...file,
      removable: works && file.byId === viewer.id && (file.internal || can(ticket, 'removed')),
    })),
    creationTime,
    updatedAt: timeline.at(-1)?.at ?? creationTime,
    allowedActions: whichOf({
      reply: works && can(ticket, 'replied') && ticket.source !== 'internal',
      attach: works && can(ticket, 'attached'),
      resolve: works && can(ticket, 'resolved'),
      reopen: works && can(ticket, 'reopened'),
      close: works && isStaff && can(ticket, 'closed'),
      note: works && isStaff,
      handOver: works && can(ticket, 'handedOver') && may(viewer, setTicketOwner.access),
    }),
  };
}

const topics = ['ticket'];

export const myTicketRows = feedSource({
  feed: myTicketsFeed,
  scope: 'user',
  topics,
  query: (tx, filter) => query(tx, filter).where(isStillTheirs),
  present,
});
export const ticketRows = feedSource({ feed: ticketsFeed, scope: 'tenant', topics, query, present });
export const individualTicketRows = feedSource({
  feed: individualTicketsFeed,
  scope: 'tenant',
  topics,
  query: (tx, filter) => query(tx, filter).where('t.isIndividual', '=', true),
  present,
});

const counting = (statuses: readonly Ticket['status'][]) =>
  sql<number>`(count(*) filter (where status in (${sql.join(statuses)})))::integer`;

export const summaryRows = feedSource({
  feed: supportSummaryFeed,
  scope: 'tenant',
  topics,
  totals: true,
  query: (tx) =>
    tx
      .selectFrom('tickets')
      .select([
        'owner',
        'category',
        sql<string>`md5(owner || category)::uuid`.as('id'),
        sql<bigint>`min(seq)`.as('seq'),
        counting(['open']).as('open'),
        counting(['waitingForClient']).as('waitingForClient'),
        counting(['resolved', 'closed']).as('finished'),
        sql<Date | null>`min(created_at) filter (where status = 'open')`.as('oldestOpenAt'),
        sql<
          number | null
        >`(percentile_disc(0.5) within group (order by extract(epoch from answered_at - created_at) / 60) filter (where source <> 'staff'))::integer`.as(
          'medianMinutesToAnswer',
        ),
      ])
      .groupBy(['owner', 'category']),
  present: (row) => ({ ...row, oldestOpenAt: row.oldestOpenAt?.toISOString() ?? null }),
});
