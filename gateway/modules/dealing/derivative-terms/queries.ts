import { sql } from 'kysely';
import { clientClassesFeed, disclosuresFeed } from '#shared/modules/dealing/derivative-terms/contract';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { ABSENT } from '#gateway/platform/records/versions';
import { presentDisclosure } from './store.js';

export const classRows = feedSource({
  feed: clientClassesFeed,
  scope: 'tenant',
  topics: ['clientClass', 'company', 'amlProfile'],
  sorts: { staff: { companyName: 'companyName' } },
  query(tx, { search, status }) {
    let query = tx
      .selectFrom('companies')
      .leftJoin('clientClasses as c', 'c.companyId', 'companies.id')
      .leftJoin('amlProfiles as p', 'p.companyId', 'companies.id')
      .leftJoinLateral(
        (from) =>
          from
            .selectFrom('disclosureAcceptances as a')
            .innerJoin('disclosures as d', 'd.id', 'a.disclosureId')
            .select(['d.title as acceptedTitle', 'a.acceptedAt'])
            .whereRef('a.companyId', '=', 'companies.id')
            .orderBy('a.seq', 'desc')
            .limit(1)
            .as('last'),
        (join) => join.onTrue(),
      )
      .select(['companies.id', 'companies.seq', 'name as companyName', 'referenceNo', 'category', 'lei'])
      .select(['clientClass', 'ground', 'validUntil', 'reason', 'c.version', 'acceptedTitle', 'acceptedAt'])
      .where('archivedAt', 'is', null);
    if (status) query = query.where(sql<string>`coalesce(client_class, 'unclassified')`, 'in', status);
    return search ? query.where(contains(['name', 'referenceNo', 'lei'], search)) : query;
  },
  present: (row) => ({
    ...row,
    isIndividual: row.category === 'individual',
    acceptedAt: row.acceptedAt?.toISOString() ?? null,
    version: row.version ?? ABSENT,
  }),
});

export const disclosureRows = feedSource({
  feed: disclosuresFeed,
  scope: 'tenant',
  topics: ['disclosure'],
  query: (tx) => tx.selectFrom('disclosures').selectAll(),
  present: (disclosure) => presentDisclosure(disclosure),
});
