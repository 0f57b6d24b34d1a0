import * as contract from '#shared/screening/contract';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { commandOn, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { MATCH_THRESHOLD, scoreNames } from './matcher.js';
import { addToWatchlist } from './store.js';

export { screenParties } from './screen.js';
export { addToWatchlist, clearHits, copyClearances, LIST_CHANGED } from './store.js';

const rows = feedSource({
  feed: contract.watchlistFeed,
  scope: 'tenant',
  topics: ['watchlist'],
  sorts: { staff: { name: 'name' } },
  query(tx, { search }) {
    const query = tx.selectFrom('watchlistEntries').selectAll();
    return search ? query.where(contains(['name', 'note'], search)) : query;
  },
  present: (entry) => ({ ...entry, creationTime: entry.createdAt.toISOString() }),
});

export const screeningModule: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listWatchlist),
    commandOn(rows, contract.addToWatchlist, (context, { body }) => addToWatchlist(context, body)),
    read(contract.compareNames, (_, { body }) => {
      const score = scoreNames(body.query, body.candidate, body.entityType);
      return { score, isMatch: score >= MATCH_THRESHOLD };
    }),
  ],
};
