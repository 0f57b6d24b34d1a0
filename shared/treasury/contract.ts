import { z } from 'zod';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { decimal } from '../contract/reply.js';

export * from './covers.js';

export const positionsFeed = feed({
  name: 'positions',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:read'],
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    currencyPair: z.string(),
    /** What the house is long (or, negative, short) of each currency, at cost rates. */
    baseAmount: decimal,
    counterAmount: decimal,
    /** The margin earned from clients, in each currency. */
    baseSpread: decimal,
    counterSpread: decimal,
    deals: z.number(),
  }),
});

export const listPositions = listEndpoint(
  positionsFeed,
  'trade/positions',
  "The house's position in each pair",
);
