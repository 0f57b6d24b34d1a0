import { sql } from 'kysely';
import { PROPOSAL_KINDS, type ProposalKind } from '#shared/access/proposals';
import { listProposals, proposalsFeed } from '#shared/modules/parties/inbox/contract';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { objectionTo } from '#gateway/platform/proposals/proposal';

const KINDS = Object.keys(PROPOSAL_KINDS) as ProposalKind[];

const rows = feedSource({
  feed: proposalsFeed,
  scope: 'tenant',
  topics: ['proposal'],
  listedWhile: sql<boolean>`r.status = 'pending'`,
  confinement(viewer) {
    const kinds = KINDS.filter((kind) => may(viewer, PROPOSAL_KINDS[kind].deciders));
    return { key: kinds.join(), condition: sql<boolean>`r.kind = any(${kinds})` };
  },
  query(tx, { kind, search }) {
    let query = tx
      .selectFrom('proposals as p')
      .leftJoin('companies', 'companies.id', 'p.companyId')
      .select(['p.id', 'p.seq', 'p.kind', 'p.status', 'subjectId', 'reference', 'summary', 'figures'])
      .select(['maker', 'barred', 'roleIds', 'p.createdAt'])
      .select(['companies.id as companyId', 'companies.name as companyName'])
      .$narrowType<{ kind: ProposalKind }>();
    if (kind) query = query.where('p.kind', 'in', kind);
    return search
      ? query.where(contains(['reference', 'summary', 'maker', 'companies.name'], search))
      : query;
  },
  present: (proposal, viewer) => ({
    ...proposal,
    referenceNo: proposal.reference,
    proposedBy: proposal.maker,
    creationTime: proposal.createdAt.toISOString(),
    objection: objectionTo(proposal, viewer) ?? null,
  }),
});

export const inboxModule: Module = { feeds: [rows], routes: [readList(rows, listProposals)] };
