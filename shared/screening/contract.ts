import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import { countryCode, optionalText, text } from '../contract/fields.js';
import { moment } from '../contract/reply.js';
import { entityType } from './party.js';

const entry = z.object({
  id: z.string(),
  name: z.string(),
  entityType,
  countryCode: z.string().nullable(),
  note: z.string().nullable(),
  creationTime: moment,
});

export const watchlistFeed = feed({
  name: 'watchlist',
  access: ['COMPLIANCE.SETTING:read'],
  filter: filterOf({ search }),
  row: entry,
});

export const listWatchlist = listEndpoint(
  watchlistFeed,
  'compliance/watchlist',
  "The tenant's own watchlist",
);

export const addToWatchlist = endpoint({
  method: 'POST',
  path: 'compliance/watchlist',
  summary: 'Add a name. Payments that have not been released are screened again',
  access: ['COMPLIANCE.SETTING:create'],
  body: z.object({
    name: text(200),
    entityType,
    countryCode: countryCode.optional(),
    note: optionalText(256).optional(),
  }),
  reply: entry,
});

export const compareNames = endpoint({
  method: 'POST',
  path: 'compliance/screening/compare',
  summary: 'Score two names with the matcher and threshold that screen payments',
  access: ['COMPLIANCE.TRANSACTION-MONITORING:read'],
  body: z.object({ query: text(300), candidate: text(300), entityType }),
  reply: z.object({ score: z.number(), isMatch: z.boolean() }),
});
