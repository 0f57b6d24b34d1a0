import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { search } from '../../../contract/feed.js';
import { date, id } from '../../../contract/fields.js';
import { moment } from '../../../contract/reply.js';

const ACCESS = ['COMPLIANCE.AUDIT-LOG:read'] as const;
const outcome = z.enum(['done', 'denied']);

const entry = z.object({
  id: z.string(),
  /** Its place in the hash chain. Null for the few seconds until it is sealed. */
  position: z.number().nullable(),
  at: moment,
  actorName: z.string(),
  action: z.string(),
  /** What was done, in words. */
  summary: z.string(),
  /** Of the records that it was done to. One that has no reference is given by name. */
  references: z.array(z.string()),
  client: z.string().nullable(),
  reason: z.string().nullable(),
  /** Those of its first record that has any, as they then stood: `Sell 1,000.00 AUD`. */
  amounts: z.array(z.string()),
  outcome,
  changeCount: z.number(),
  /** The first 50. */
  changes: z.array(
    z.object({
      event: z.string(),
      recordId: z.string().nullable(),
      /** Its name and reference. */
      record: z.string().nullable(),
      fields: z.array(
        z.object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() }),
      ),
    }),
  ),
});
export type AuditRow = z.output<typeof entry>;

export const searchAuditLog = endpoint({
  method: 'GET',
  path: 'compliance/audit',
  summary:
    'Who did what, newest first. `search` finds a person, an action, a value, or the record that a reference names',
  access: ACCESS,
  query: z.object({
    search,
    from: date.optional(),
    to: date.optional(),
    outcome: outcome.optional(),
    by: z.enum(['people', 'system']).optional(),
    after: id.optional(),
    limit: z.coerce.number<number>().int().min(1).max(200).default(50),
  }),
  reply: entry,
  paged: true,
});

export const verifyAuditLog = endpoint({
  method: 'GET',
  path: 'compliance/audit/verify',
  summary: 'Recompute the hash chain',
  access: ACCESS,
  reply: z.object({
    sealed: z.number(),
    unsealed: z.number(),
    headHash: z.string().nullable(),
    problems: z.array(z.string()),
  }),
});
