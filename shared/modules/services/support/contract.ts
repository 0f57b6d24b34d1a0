import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, id, listOf, optionalText, paragraphs, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment, timelineOf } from '../../../contract/reply.js';
import { attachment, DOCUMENT_TYPES, fileRefusals, MAX_UPLOAD_FILES } from '../../../files/contract.js';
import { emailAddress } from '../../parties/identity/contract.js';

export const supportRefusals = defineRefusals({
  ticketFull: {
    status: 422,
    text: [
      'This conversation has reached its limit. Please open a new ticket.',
      '此工单的对话已达上限，请新建工单。',
    ],
  },
  nobodyToTell: {
    status: 422,
    text: ['This client has no active Admin who could read the ticket.', '该客户没有可查看工单的管理员。'],
    field: 'companyId',
  },
  notYourFile: {
    status: 409,
    text: ['Only the person who attached a file can remove it.', '只有上传者才能删除该文件。'],
  },
});

export const TICKET_STATUSES = ['open', 'waitingForClient', 'resolved', 'closed'] as const;
export const TICKET_CATEGORIES = [
  'payment',
  'deposit',
  'conversion',
  'account',
  'complaint',
  'other',
] as const;
export const TICKET_OWNERS = ['sales', 'compliance'] as const;
export const STAFF_TICKET_STEPS = ['noted', 'handedOver', 'attachedInternally', 'removedInternally'] as const;
export const TICKET_STEPS = [
  'opened',
  'replied',
  'answered',
  'attached',
  'removed',
  'resolved',
  'reopened',
  'closed',
  ...STAFF_TICKET_STEPS,
] as const;
export type TicketStatus = (typeof TICKET_STATUSES)[number];
export type TicketCategory = (typeof TICKET_CATEGORIES)[number];
export type TicketOwner = (typeof TICKET_OWNERS)[number];
export type TicketStep = (typeof TICKET_STEPS)[number];

const file = attachment.extend({ removable: z.boolean() });

const client = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(TICKET_STATUSES),
  category: z.enum(TICKET_CATEGORIES),
  subject: z.string(),
  /** A message is its step's note. */
  timeline: timelineOf(TICKET_STEPS),
  files: z.array(file),
  creationTime: moment,
  updatedAt: moment,
  allowedActions: z.array(z.enum(['reply', 'attach', 'resolve', 'reopen', 'close', 'note', 'handOver'])),
});

const staff = client.extend({
  /** `internal` is between staff, and no client sees it. */
  source: z.enum(['client', 'staff', 'contactForm', 'internal']),
  owner: z.enum(TICKET_OWNERS),
  companyId: z.string().nullable(),
  companyName: z.string().nullable(),
  contactName: z.string().nullable(),
  contactEmail: z.string().nullable(),
  contactPhone: z.string().nullable(),
  files: z.array(file.extend({ internal: z.boolean() })),
});
const ticket = { client, staff };

const status = listOf(z.enum(TICKET_STATUSES)).optional();
const staffFilter = filterOf({
  search,
  status,
  companyId: id.optional(),
  owner: z.enum(TICKET_OWNERS).optional(),
});

export const myTicketsFeed = feed({
  name: 'myTickets',
  access: 'signedIn',
  filter: filterOf({ search, status }),
  row: ticket,
});
export const ticketsFeed = feed({
  name: 'tickets',
  access: ['CLIENT-SERVICE.SUPPORT-TICKET:read'],
  filter: staffFilter,
  row: ticket,
});
export const individualTicketsFeed = feed({
  name: 'individualTickets',
  access: ['INDIVIDUAL-MANAGEMENT.SUPPORT:read'],
  filter: staffFilter,
  row: ticket,
});

export const listMyTickets = listEndpoint(myTicketsFeed, 'application/supports', 'Your own support tickets');
export const listTickets = listEndpoint(
  ticketsFeed,
  'application/supports/tenantticket',
  "All of the tenant's support tickets",
);
export const listIndividualTickets = listEndpoint(
  individualTicketsFeed,
  'application/supports/individual',
  "Individuals' support tickets",
);

// Anyone who is signed in can ask for help, even before they have a company. Staff need a support permission.
const access = 'signedIn';
const message = paragraphs(4000);
const internal = z.boolean().optional();

export const getTicket = endpoint({
  method: 'GET',
  path: 'application/supports/{id}',
  summary: 'One ticket, with its conversation',
  access,
  params: byId,
  reply: ticket,
});

export const openTicket = endpoint({
  method: 'POST',
  path: 'application/supports',
  summary: 'Open a ticket. Staff name the client, and can keep the ticket internal',
  access,
  body: z.object({
    companyId: id.optional(),
    category: z.enum(TICKET_CATEGORIES),
    subject: text(140),
    message,
    fileIds: z.array(id).max(MAX_UPLOAD_FILES).optional(),
    internal,
  }),
  reply: ticket,
  refusals: [supportRefusals.nobodyToTell],
});

export const replyToTicket = endpoint({
  method: 'POST',
  path: 'application/supports/reply/{id}',
  summary: 'Write on a ticket. An internal note is for staff alone',
  access,
  params: byId,
  body: z.object({ message, internal }),
  reply: ticket,
  refusals: [supportRefusals.ticketFull],
});

export const setTicketStatus = endpoint({
  method: 'PUT',
  path: 'application/supports/status/{id}',
  summary: 'Resolve, reopen or close a ticket',
  access,
  params: byId,
  body: z.object({ status: z.enum(['resolved', 'open', 'closed']) }),
  reply: ticket,
});

export const setTicketOwner = endpoint({
  method: 'PUT',
  path: 'application/supports/owner/{id}',
  summary: 'Hand a ticket to sales or to compliance. The client is not told',
  access: ['CLIENT-SERVICE.SUPPORT-TICKET.OWNER:update'],
  params: byId,
  body: z.object({ owner: z.enum(TICKET_OWNERS), reason: optionalText(200).optional() }),
  reply: ticket,
});

export const attachToTicket = endpoint({
  method: 'POST',
  path: 'application/supports/upload/{id}',
  summary: 'Attach files. Internal ones are for staff alone',
  access,
  params: byId,
  query: z.object({ internal: z.stringbool().optional() }),
  uploads: DOCUMENT_TYPES,
  reply: ticket,
  refusals: Object.values(fileRefusals),
});

const byFile = z.object({ id, fileId: id });
export const getTicketFile = endpoint({
  method: 'GET',
  path: 'application/supports/filelink/{id}/{fileId}',
  summary: "Download a ticket's file",
  access,
  params: byFile,
  reply: 'file',
});
export const removeTicketFile = endpoint({
  method: 'DELETE',
  path: 'application/supports/file/{id}/{fileId}',
  summary: 'Take a file that you attached off a ticket',
  access,
  params: byFile,
  reply: ticket,
  refusals: [supportRefusals.notYourFile],
});

export const uploadFiles = endpoint({
  method: 'POST',
  path: 'application/files/upload',
  summary: 'Upload files, to name in a ticket that you then open. Nobody else can use them',
  access,
  uploads: DOCUMENT_TYPES,
  reply: z.array(attachment),
  refusals: Object.values(fileRefusals),
});

export const supportSummaryFeed = feed({
  name: 'supportSummary',
  access: ['CLIENT-SERVICE.SUPPORT-SUMMARY:read'],
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    owner: z.enum(TICKET_OWNERS),
    category: z.enum(TICKET_CATEGORIES),
    open: z.number(),
    waitingForClient: z.number(),
    finished: z.number(),
    oldestOpenAt: moment.nullable(),
    /** From a client's first message to the first answer, for tickets that have one. */
    medianMinutesToAnswer: z.number().nullable(),
  }),
});

export const listSupportSummary = listEndpoint(
  supportSummaryFeed,
  'application/supports/summary',
  'Tickets counted by owner and category',
);

export const contactUs = endpoint({
  method: 'POST',
  path: 'application/supports/contact',
  summary: 'Write to the provider without signing in. Answers come by mail',
  access: 'public',
  body: z.object({
    name: text(100),
    email: emailAddress,
    phone: optionalText(30).optional(),
    subject: text(140),
    message,
  }),
  reply: z.object({ referenceNo: z.string() }),
});
