import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, expectedVersion, id, listOf, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, decimal, moment, timelineOf } from '../../../contract/reply.js';
import { attachment, DOCUMENT_TYPES } from '../../../files/contract.js';
import { listSource, match } from '../screening/match.js';
import { party, partyAccount } from '../screening/party.js';
import { screeningRefusals } from '../screening/contract.js';
import { ruleInput } from './rules.js';

export const monitoringRefusals = defineRefusals({
  secondOfficerNeeded: {
    status: 409,
    text: [
      'You have approved this release. A second officer must approve it too.',
      '您已批准过此解冻，须由另一位合规人员批准。',
    ],
  },
  decisionDoesNotApply: {
    status: 422,
    text: ['This ticket cannot be decided that way. {{cause}}', '此工单不能这样处理。{{cause}}'],
  },
});

export const ALERT_QUEUES = ['realTime', 'retrospective', 'screening'] as const;
export const SUBJECT_KINDS = ['payment', 'deposit', 'application', 'party'] as const;
export const ALERT_STATUSES = ['open', 'passed', 'rejected', 'escalated', 'frozen', 'released'] as const;
export const DECISIONS = ['pass', 'reject', 'escalate', 'freeze', 'release'] as const;
/** All that sales sees of a ticket's timeline. */
export const SALES_STEPS = ['sentToSales', 'salesCommented', 'salesAttached', 'sentToCompliance'] as const;
export const ALERT_STEPS = [
  'raised',
  'foundMore',
  'commented',
  'attached',
  'findingPassed',
  'findingReopened',
  'reopened',
  'passed',
  'rejected',
  'escalated',
  'frozen',
  'releaseApproved',
  'released',
  ...SALES_STEPS,
] as const;
export type AlertQueue = (typeof ALERT_QUEUES)[number];
export type SubjectKind = (typeof SUBJECT_KINDS)[number];
export type AlertStatus = (typeof ALERT_STATUSES)[number];
export type AlertStep = (typeof ALERT_STEPS)[number];
export type Decision = (typeof DECISIONS)[number];

/** One reason for a ticket. `passedWith` is the comment with which an officer passed it. */
const finding = { key: z.string(), passedWith: z.string().nullable() };

/** The confirmed match whose account a party uses. One that is not certain names its bank in another way. */
const stop = z.object({
  alertId: z.string(),
  referenceNo: z.string(),
  name: z.string(),
  account: partyAccount,
  isCertain: z.boolean(),
});

const hit = match.extend({ ...finding, party, listVersion: z.number(), stop: stop.optional() });
export type Hit = z.output<typeof hit>;

const firing = z.object({
  ...finding,
  ruleId: z.string(),
  ruleVersion: z.number(),
  ruleName: z.string(),
  inputs: z.array(ruleInput),
});
export type Firing = z.output<typeof firing>;

/** What a ticket is about, in a few words. */
export function headingOf({ hits: [first], firings }: { hits: Hit[]; firings: Firing[] }): string {
  if (!first) return firings.map(({ ruleName }) => ruleName).join(', ');
  return first.stop
    ? 'Stopped account'
    : first.entry.isPep
      ? 'Politically exposed person'
      : 'Watchlist alert';
}

const owner = z.enum(['compliance', 'sales']);
export type Owner = z.output<typeof owner>;

const ticket = z.object({
  id: z.string(),
  referenceNo: z.string(),
  owner,
  subjectKind: z.enum(SUBJECT_KINDS),
  subjectId: z.string(),
  subjectReferenceNo: z.string(),
  companyId: z.string(),
  companyName: z.string(),
  counterpartyName: z.string().nullable(),
  currencyCode: z.string().nullable(),
  amount: decimal.nullable(),
  attachments: z.array(attachment),
  creationTime: moment,
  version: z.number(),
});

const alert = ticket.extend({
  queue: z.enum(ALERT_QUEUES),
  status: z.enum(ALERT_STATUSES),
  hits: z.array(hit),
  firings: z.array(firing),
  /** When it becomes late, while it is open. */
  lateAt: moment.nullable(),
  timeline: timelineOf(ALERT_STEPS),
  allowedActions: z.array(
    z.enum([...DECISIONS, 'passFinding', 'reopenFinding', 'comment', 'sendToSales', 'takeBack']),
  ),
});

const READ = ['COMPLIANCE.TRANSACTION-MONITORING:read', 'COMPLIANCE.DAILY-AML-SCREENING:read'] as const;
const DECIDE = ['COMPLIANCE.TRANSACTION-MONITORING:update'] as const;
const comment = text(1000);

export const alertsFeed = feed({
  name: 'alerts',
  access: ['COMPLIANCE.TRANSACTION-MONITORING:read'],
  filter: filterOf({
    search,
    status: listOf(z.enum(ALERT_STATUSES)).optional(),
    queue: listOf(z.enum(ALERT_QUEUES)).optional(),
    companyId: id.optional(),
    subjectId: id.optional(),
    runId: id.optional(),
  }),
  row: alert,
});

export const listAlerts = listEndpoint(alertsFeed, 'compliance/alerts', 'List tickets');

export const getAlert = endpoint({
  method: 'GET',
  path: 'compliance/alerts/{id}',
  summary: 'One ticket, with its evidence',
  access: alertsFeed.access,
  params: byId,
  reply: alert,
});

export const decideAlert = endpoint({
  method: 'PUT',
  path: 'compliance/alerts/handle/{id}',
  summary:
    'Pass a ticket, reject its transaction, close it as suspicious, freeze a confirmed match, or approve a release',
  access: DECIDE,
  params: byId,
  body: z.object({ action: z.enum(DECISIONS), comment, expectedVersion }),
  reply: alert,
  refusals: [monitoringRefusals.secondOfficerNeeded, monitoringRefusals.decisionDoesNotApply],
});

export const markFinding = endpoint({
  method: 'PUT',
  path: 'compliance/alerts/finding/{id}',
  summary: 'Pass or reopen one rule or match of a ticket',
  access: DECIDE,
  params: byId,
  body: z.object({ key: text(100), action: z.enum(['pass', 'reopen']), comment, expectedVersion }),
  reply: alert,
});

export const commentOnAlert = endpoint({
  method: 'POST',
  path: 'compliance/alerts/comment/{id}',
  summary: 'Add a comment, which only compliance sees',
  access: DECIDE,
  params: byId,
  body: z.object({ comment }),
  reply: alert,
});

export const setAlertOwner = endpoint({
  method: 'PUT',
  path: 'compliance/alerts/owner/{id}',
  summary: 'Hand a ticket to sales with a question, or take it back',
  access: DECIDE,
  params: byId,
  body: z.object({ owner, comment, expectedVersion }),
  reply: alert,
});

export const attachToAlert = endpoint({
  method: 'POST',
  path: 'compliance/alerts/upload/{id}',
  summary: 'Attach documents, which only compliance sees',
  access: DECIDE,
  params: byId,
  uploads: DOCUMENT_TYPES,
  reply: alert,
});

const byFile = z.object({ id, fileId: id });

export const downloadAlertFile = endpoint({
  method: 'GET',
  path: 'compliance/alerts/{id}/files/{fileId}',
  summary: "Download a ticket's document",
  access: alertsFeed.access,
  params: byFile,
  reply: 'file',
});

export const getAlertFlows = endpoint({
  method: 'GET',
  path: 'compliance/alerts/{id}/flows',
  summary:
    "The client's money in and out by day over 60 days, in the base currency, and its latest transactions",
  access: alertsFeed.access,
  params: byId,
  reply: z.object({
    currencyCode: z.string(),
    days: z.array(z.object({ date: day, in: decimal, out: decimal })),
    latest: z.array(
      z.object({
        id: z.string(),
        kind: z.enum(['payment', 'deposit']),
        referenceNo: z.string(),
        counterpartyName: z.string().nullable(),
        countryCode: z.string().nullable(),
        currencyCode: z.string(),
        amount: decimal,
        creationTime: moment,
      }),
    ),
  }),
});

/** What sales sees of a ticket that was handed to it: the question, and never the match, the rule or the outcome. */
const enquiry = ticket.extend({
  timeline: timelineOf(SALES_STEPS),
  allowedActions: z.array(z.enum(['reply'])),
});

const ANSWER = ['CLIENT-SERVICE.TRANSACTION-MONITORING:update'] as const;

export const enquiriesFeed = feed({
  name: 'enquiries',
  access: ['CLIENT-SERVICE.TRANSACTION-MONITORING:read'],
  filter: filterOf({ search, status: listOf(owner).optional() }),
  row: enquiry,
});

export const listEnquiries = listEndpoint(
  enquiriesFeed,
  'compliance/enquiries',
  'Tickets that compliance has handed to sales',
);

export const answerEnquiry = endpoint({
  method: 'PUT',
  path: 'compliance/enquiries/{id}',
  summary: 'Comment on a ticket that sales holds, and optionally hand it back',
  access: ANSWER,
  params: byId,
  body: z.object({ comment, handBack: z.boolean() }),
  reply: enquiry,
});

export const attachToEnquiry = endpoint({
  method: 'POST',
  path: 'compliance/enquiries/upload/{id}',
  summary: "Attach the client's documents",
  access: ANSWER,
  params: byId,
  uploads: DOCUMENT_TYPES,
  reply: enquiry,
});

export const downloadEnquiryFile = endpoint({
  method: 'GET',
  path: 'compliance/enquiries/{id}/files/{fileId}',
  summary: 'Download a document that sales attached',
  access: enquiriesFeed.access,
  params: byFile,
  reply: 'file',
});

export const RUN_CAUSES = ['daily', 'listChange', 'manual'] as const;
export const RUN_STATUSES = ['running', 'finished', 'superseded'] as const;

const run = z.object({
  id: z.string(),
  cause: z.enum(RUN_CAUSES),
  status: z.enum(RUN_STATUSES),
  lists: z.array(z.object({ source: listSource, version: z.number() })),
  parties: z.number(),
  tickets: z.number(),
  creationTime: moment,
  finishedAt: moment.nullable(),
});

export const screeningRunsFeed = feed({
  name: 'screeningRuns',
  access: READ,
  filter: filterOf({}),
  row: run,
});
export const listScreeningRuns = listEndpoint(
  screeningRunsFeed,
  'compliance/screening/runs',
  'Each screening of every party',
);

export const startScreeningRun = endpoint({
  method: 'POST',
  path: 'compliance/screening/runs',
  summary: 'Screen every party now',
  access: ['COMPLIANCE.DAILY-AML-SCREENING:create'],
  reply: run,
  refusals: [screeningRefusals.noListLoaded],
});
