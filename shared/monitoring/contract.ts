import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import { byId, expectedVersion, listOf, text } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { decimal, moment, timelineOf } from '../contract/reply.js';

import { PARTY_ROLES } from '../screening/party.js';

export type SubjectKind = 'payment' | 'deposit' | 'application';

export const monitoringRefusals = defineRefusals({
  secondOfficerNeeded: {
    status: 409,
    text: [
      'You have approved this release. A second officer must approve it too.',
      '您已批准过此解冻，须由另一位合规人员批准。',
    ],
  },
});

export const ALERT_STATUSES = ['open', 'passed', 'rejected', 'frozen', 'released'] as const;
export const ALERT_STEPS = ['raised', 'passed', 'rejected', 'frozen', 'releaseApproved', 'released'] as const;
export type AlertStatus = (typeof ALERT_STATUSES)[number];
export type AlertStep = (typeof ALERT_STEPS)[number];

const hit = z.object({
  party: z.enum(PARTY_ROLES),
  partyName: z.string(),
  entryId: z.string(),
  listedName: z.string(),
  listedCountryCode: z.string().nullable(),
  listedNote: z.string().nullable(),
  score: z.number(),
});
export type Hit = z.output<typeof hit>;

const alert = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(ALERT_STATUSES),
  subjectId: z.string(),
  subjectReferenceNo: z.string(),
  companyId: z.string(),
  companyName: z.string(),
  currencyCode: z.string(),
  amount: decimal,
  hits: z.array(hit),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(ALERT_STEPS),
  allowedActions: z.array(z.enum(['pass', 'reject', 'freeze', 'release'])),
});

export const alertsFeed = feed({
  name: 'alerts',
  access: ['COMPLIANCE.TRANSACTION-MONITORING:read'],
  filter: filterOf({ search, status: listOf(z.enum(ALERT_STATUSES)).optional() }),
  row: alert,
});

export const listAlerts = listEndpoint(alertsFeed, 'compliance/alerts', 'List alerts');

export const getAlert = endpoint({
  method: 'GET',
  path: 'compliance/alerts/{id}',
  summary: 'One alert, with its evidence',
  access: alertsFeed.access,
  params: byId,
  reply: alert,
});

export const decideAlert = endpoint({
  method: 'PUT',
  path: 'compliance/alerts/handle/{id}',
  summary:
    'Pass a false positive, reject the payment, freeze a confirmed match, or approve releasing frozen money',
  access: ['COMPLIANCE.TRANSACTION-MONITORING:update'],
  params: byId,
  body: z.object({
    action: z.enum(['pass', 'reject', 'freeze', 'release']),
    comment: text(256),
    expectedVersion,
  }),
  reply: alert,
  refusals: [monitoringRefusals.secondOfficerNeeded],
});
