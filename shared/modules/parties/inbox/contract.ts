import { z } from 'zod';
import { OBJECTIONS, PROPOSAL_KINDS, type ProposalKind } from '../../../access/proposals.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { listOf } from '../../../contract/fields.js';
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
