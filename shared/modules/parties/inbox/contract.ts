import { z } from 'zod';
import {
  OBJECTIONS,
  PROPOSAL_KINDS,
  REJECTED_IN_INBOX,
  type ProposalKind,
} from '../../../access/proposals.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, listOf, text } from '../../../contract/fields.js';
import { refusals } from '../../../contract/refusal.js';
import { moment } from '../../../contract/reply.js';

const kind = z.enum(Object.keys(PROPOSAL_KINDS) as ProposalKind[]);

export const proposalsFeed = feed({
  name: 'proposals',
  access: [...new Set(Object.values(PROPOSAL_KINDS).flatMap(({ deciders }) => deciders))],
  filter: filterOf({ search, kind: listOf(kind).optional() }),
  row: z.object({
    id: z.string(),
    kind,
    subjectId: z.string().meta({ description: 'The record on which it is decided' }),
    referenceNo: z.string().nullable(),
    companyId: z.string().nullable(),
    companyName: z.string().nullable(),
    summary: z.string(),
    figures: z
      .array(z.object({ label: z.string(), value: z.string(), currencyCode: z.string().nullable() }))
      .meta({ description: 'Its effect when it was proposed. With a currency, the value is an amount' }),
    proposedBy: z.string(),
    creationTime: moment,
    objection: z.enum(OBJECTIONS).nullable().meta({ description: 'Why you cannot approve it' }),
  }),
});

export const listProposals = listEndpoint(
  proposalsFeed,
  'tenant/proposals',
  'What waits for a second person, of the kinds that you may decide',
);

export const rejectProposal = endpoint({
  method: 'PUT',
  path: 'tenant/proposals/reject/{id}',
  summary:
    "Reject or withdraw an option action, a dishonour or a freeze's release. Other kinds are rejected on their record",
  access: (Object.keys(REJECTED_IN_INBOX) as ProposalKind[]).flatMap((each) => PROPOSAL_KINDS[each].deciders),
  params: byId,
  body: z.object({ reason: text(200) }),
  reply: z.null(),
  refusals: [refusals.wrongStatus],
});
