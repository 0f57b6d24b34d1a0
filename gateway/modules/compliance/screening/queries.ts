import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import * as contract from '#shared/modules/compliance/screening/contract';
import { LIST_SOURCES, type ListSource } from '#shared/modules/compliance/screening/match';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { downloadVersions } from './download.js';
import { addressesOf, keptCurrentIn, PUBLISHERS_ADDRESSES, requiredIn } from './publishers.js';

/** A list has a row before anything is loaded, so its id comes from its place among the sources. */
const ID_PREFIX = '00000000-0000-4000-8000-00000000010';
export const listIdOf = (source: ListSource) => ({
  id: ID_PREFIX + String(LIST_SOURCES.indexOf(source) + 1),
});

export const listRows = feedSource({
  feed: contract.listsFeed,
  scope: 'tenant',
  topics: ['list'],
  totals: true,
  query: (tx) =>
    tx
      .selectFrom(
        sql<{
          source: ListSource;
          place: bigint;
        }>`unnest(${[...LIST_SOURCES]}::text[]) with ordinality`.as<'known'>(sql`known (source, place)`),
      )
      .leftJoin('lists', 'lists.source', 'known.source')
      .leftJoin('listVersions as v', 'v.id', 'lists.versionId')
      .select([
        'known.source',
        'checkedAt',
        'urls',
        'isFromPublisher',
        'oddRowCount',
        'oddRows',
        'everyHours',
        'lastError',
        'v.version',
        'v.counts',
        'v.publishedOn',
        'v.createdAt',
        downloadVersions.column('known.source').as('downloadVersion'),
        sql<string>`(select country_code from tenants)`.as('countryCode'),
      ])
      .select([sql<string>`(${ID_PREFIX}::text || place)::uuid`.as('id'), sql<bigint>`-place`.as('seq')]),
  present: (list) => ({
    ...list,
    loadedAt: list.createdAt?.toISOString() ?? null,
    checkedAt: list.checkedAt?.toISOString() ?? null,
    isRequired: requiredIn(list.countryCode).includes(list.source),
    isSwitched: keptCurrentIn(list.countryCode).includes(list.source),
    oddRowCount: list.oddRowCount ?? 0,
    oddRows: list.oddRows ?? [],
    urls: addressesOf(list),
    publisherUrls: PUBLISHERS_ADDRESSES[list.source] ?? [],
    isFromPublisher: list.isFromPublisher ?? false,
    everyHours: list.everyHours ?? 24,
  }),
});

export const versionRows = feedSource({
  feed: contract.listVersionsFeed,
  scope: 'tenant',
  topics: ['list'],
  totals: true,
  query(tx, { source }) {
    const query = tx
      .selectFrom('listVersions')
      .select(['id', 'seq', 'source', 'version', 'counts', 'publishedOn', 'origin', 'loadedBy', 'createdAt']);
    return source ? query.where('source', '=', source) : query;
  },
  present: (version) => ({ ...version, creationTime: version.createdAt.toISOString() }),
});

export async function changesOf({ tx }: ReadContext<User>, id: string) {
  const version = await tx
    .selectFrom('listVersions')
    .select('changes')
    .where('id', '=', id)
    .executeTakeFirst();
  if (!version) throw refusals.notFound();
  return version.changes;
}

export const watchlistRows = feedSource({
  feed: contract.watchlistFeed,
  scope: 'tenant',
  topics: ['list'],
  totals: true,
  sorts: { staff: { name: 'name' } },
  query(tx, { search }) {
    const query = tx.selectFrom('watchlistEntries').selectAll();
    return search
      ? query.where(contains(['name', sql`entry ->> 'aliases'`, sql`entry ->> 'remarks'`], search))
      : query;
  },
  present: ({ entry, createdAt }) => ({ ...entry, creationTime: createdAt.toISOString() }),
});

export const clearanceRows = feedSource({
  feed: contract.clearancesFeed,
  scope: 'tenant',
  topics: ['clearance'],
  query(tx, { search }) {
    const query = tx
      .selectFrom('clearances')
      .leftJoin('companies', 'companies.id', 'clearances.companyId')
      .selectAll('clearances')
      .select('companies.name as companyName');
    return search
      ? query.where(
          contains(
            ['partyName', 'listedName', 'companies.name', sql`party #>> '{account,accountNumber}'`],
            search,
          ),
        )
      : query;
  },
  present: (clearance) => ({ ...clearance, creationTime: clearance.createdAt.toISOString() }),
});
