import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { amount, currencyCode, date, expectedVersion } from '../../../contract/fields.js';
import { day, decimal, moment, version } from '../../../contract/reply.js';

const access = ['BUSINESS-CENTRE.RISK-HEDGING:read'] as const;

const position = z.object({
  id: z.string(),
  currencyPair: z.string(),
  /** What the house is long (or, negative, short) of each currency, at cost rates. */
  baseAmount: decimal,
  counterAmount: decimal,
  /** The part of `baseAmount` that is the delta of options. */
  optionDelta: decimal.optional(),
  /** The margin earned from clients, in each currency. */
  baseSpread: decimal,
  counterSpread: decimal,
  deals: z.number(),
});

export const positionsFeed = feed({ name: 'positions', access, filter: filterOf({}), row: position });

export const listPositions = listEndpoint(
  positionsFeed,
  'trade/positions',
  "The house's position in each pair",
);

export const datedPositionsFeed = feed({
  name: 'datedPositions',
  access,
  /** Each pair's dates before `from` are added into one row, which has no date. */
  filter: filterOf({ from: date.optional() }),
  row: position.extend({ valueDate: day.nullable() }),
});

export const listDatedPositions = listEndpoint(
  datedPositionsFeed,
  'trade/positions/dates',
  "The house's position in each pair on each value date",
);

export const getForwardFactors = endpoint({
  method: 'GET',
  path: 'trade/positions/factors',
  summary: 'The forward rate divided by spot for each dated position, by its id',
  access,
  reply: z.object({ tradeDate: day, factors: z.record(z.string(), decimal) }),
});

export const getProfitHistory = endpoint({
  method: 'GET',
  path: 'trade/positions/profit',
  summary: "The house's profit in its base currency, as marked every few minutes, oldest first",
  access,
  reply: z.array(z.object({ at: moment, tradingProfit: decimal, salesProfit: decimal })),
});

export const positionLimitsFeed = feed({
  name: 'positionLimits',
  access,
  filter: filterOf({}),
  row: z.object({ id: z.string(), currencyCode: z.string(), limit: decimal, breached: z.boolean(), version }),
});

export const listPositionLimits = listEndpoint(
  positionLimitsFeed,
  'trade/positions/limits',
  'The most that the house may be long or short of each currency',
);

export const setPositionLimit = endpoint({
  method: 'PUT',
  path: 'trade/positions/limits',
  summary: "Set a currency's limit, valued in the base currency, or with null remove it",
  access: ['CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:update'],
  body: z.object({ currencyCode, limit: amount.nullable(), expectedVersion }),
  reply: z.null(),
});
