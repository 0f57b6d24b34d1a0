import * as contract from '#shared/modules/services/support/contract';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { findRow } from '#gateway/platform/feeds/selection';
import { readAttachment } from '#gateway/platform/files/store';
import { command, read, readList, unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { handOver, replyToTicket, setTicketStatus } from './commands/converse.js';
import { attachToTicket, removeTicketFile, uploadFiles } from './commands/files.js';
import { contactUs, openTicket } from './commands/open.js';
import { individualTicketRows, myTicketRows, summaryRows, ticketRows } from './queries.js';
import { getTicket } from './store.js';
import { filesFor, type Ticket } from './ticket.js';

export { contactUs, handOver, openTicket, replyToTicket, setTicketStatus };

/** A ticket that the caller has been allowed to reach, as the caller sees it. */
async function shown(context: ReadContext<User>, reached: Promise<Ticket>) {
  const { id } = await reached;
  return context.actor.kind === 'client'
    ? findRow(context, myTicketRows, id)
    : findRow(context, ticketRows, id);
}

export function supportModule({ runner }: Platform): Module {
  return {
    feeds: [myTicketRows, ticketRows, individualTicketRows, summaryRows],
    routes: [
      readList(myTicketRows, contract.listMyTickets),
      readList(ticketRows, contract.listTickets),
      readList(individualTicketRows, contract.listIndividualTickets),
      readList(summaryRows, contract.listSupportSummary),
      read(contract.getTicket, (context, { params }) => shown(context, getTicket(context, params.id))),
      read(contract.getTicketFile, async (context, { params }) =>
        readAttachment(context, filesFor(context.actor, await getTicket(context, params.id)), params.fileId),
      ),
      command(contract.openTicket, (context, { body }) => shown(context, openTicket(context, body))),
      command(contract.replyToTicket, (context, { params, body }) =>
        shown(context, replyToTicket(context, params.id, body)),
      ),
      command(contract.setTicketStatus, (context, { params, body }) =>
        shown(context, setTicketStatus(context, params.id, body.status)),
      ),
      command(contract.setTicketOwner, (context, { params, body }) =>
        shown(context, handOver(context, params.id, body)),
      ),
      command(contract.attachToTicket, (context, { params, query, files }) =>
        shown(context, attachToTicket(context, params.id, files, query.internal)),
      ),
      command(contract.removeTicketFile, (context, { params }) =>
        shown(context, removeTicketFile(context, params.id, params.fileId)),
      ),
      command(contract.uploadFiles, (context, { files }) => uploadFiles(context, files)),
      unauthenticated(contract.contactUs, ({ tenantId, address }, { body }) =>
        runner.runAsSystem(tenantId, 'contact us', (context) => contactUs(context, address, body)),
      ),
    ],
  };
}
