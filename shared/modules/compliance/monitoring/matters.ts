import { z } from 'zod';
import { MATTER_READERS } from '../../../access/sight.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, expectedVersion, id, listOf, text } from '../../../contract/fields.js';
import { moment, timelineOf } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';

export const OFFENCES = [
  'moneyLaundering',
  'terrorismFinancing',
  'sanctions',
  'fraud',
  'taxEvasion',
  'identity',
  'other',
] as const;
export const MATTER_STATUSES = ['due', 'lodged', 'withdrawn'] as const;
export const MATTER_STEPS = ['recorded', 'noted', 'lodged', 'withdrawn'] as const;
export type Offence = (typeof OFFENCES)[number];
export type MatterStatus = (typeof MATTER_STATUSES)[number];
export type MatterStep = (typeof MATTER_STEPS)[number];

const matter = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(MATTER_STATUSES),
  companyId: z.string(),
  companyName: z.string(),
  alertId: z.string().nullable(),
  offence: z.enum(OFFENCES),
  grounds: z.string(),
  dueAt: moment,
  receiptNo: z.string().nullable(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(MATTER_STEPS),
  allowedActions: z.array(z.enum(['note', 'lodge', 'withdraw'])),
});

export const mattersFeed = feed({
  name: 'suspiciousMatters',
  access: MATTER_READERS,
  filter: filterOf({ search, status: listOf(z.enum(MATTER_STATUSES)).optional(), companyId: id.optional() }),
  row: matter,
});

export const listMatters = listEndpoint(mattersFeed, 'compliance/suspiciousmatters', 'Suspicious matters');

export const recordMatter = endpoint({
  method: 'POST',
  path: 'compliance/suspiciousmatters',
  summary: 'Record a suspicion about a ticket or a client, which starts its deadline',
  access: ['COMPLIANCE.SUSPICIOUS-MATTER:create'],
  body: z
    .object({
      alertId: id.optional(),
      companyId: id.optional(),
      offence: z.enum(OFFENCES),
      grounds: text(4000),
    })
    .refine((body) => body.alertId ?? body.companyId, {
      path: ['companyId'],
      error: rule('Choose a client', '请选择客户'),
    }),
  reply: matter,
});

export const handleMatter = endpoint({
  method: 'PUT',
  path: 'compliance/suspiciousmatters/{id}',
  summary:
    "Add a note, record the lodgement with the regulator's receipt number, or withdraw it with a reason",
  access: ['COMPLIANCE.SUSPICIOUS-MATTER:update'],
  params: byId,
  body: z.object({ action: z.enum(['note', 'lodge', 'withdraw']), text: text(1000), expectedVersion }),
  reply: matter,
});
