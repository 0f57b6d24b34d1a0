import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { expectedVersion, id, listOf } from '../../../contract/fields.js';
import { day, decimal, moment, timelineOf, version } from '../../../contract/reply.js';

import { marginRules } from '../hedging/settings.js';

export const CALL_STATUSES = ['open', 'met', 'released', 'closedOut'] as const;
export const CALL_STEPS = [
  'raised',
  'increased',
  'partPaid',
  'met',
  'applied',
  'released',
  'closedOut',
] as const;
export type CallStatus = (typeof CALL_STATUSES)[number];
export type CallStep = (typeof CALL_STEPS)[number];

const DESK = ['BUSINESS-CENTRE.RISK-HEDGING:read', 'CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:read'] as const;
const CLIENT = ['CONVERSION.HISTORY:read'] as const;

export const marginCallsFeed = feed({
  name: 'marginCalls',
  access: [...CLIENT, ...DESK],
  filter: filterOf({ search, companyId: id.optional(), status: listOf(z.enum(CALL_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    referenceNo: z.string(),
    status: z.enum(CALL_STATUSES),
    companyId: z.string(),
    companyName: z.string(),
    currencyCode: z.string(),
    /** The collateral called for in all, what the wallet has paid of it, and the rest. */
    amount: decimal,
    paid: decimal,
    outstanding: decimal,
    /** If it is still open then, the company's new deals and payments stop. */
    dueTime: moment,
    creationTime: moment,
    version,
    timeline: timelineOf(CALL_STEPS),
  }),
});

export const listMarginCalls = listEndpoint(marginCallsFeed, 'trade/margin/calls', 'List margin calls');

const position = z.object({
  /** The company's. */
  id: z.string(),
  companyName: z.string(),
  /** The tenant's base currency, in which every figure but the deals' own legs is given. */
  currencyCode: z.string(),
  /** Null while the base currency has no price against AUD, in which limits are kept. */
  maxLoss: decimal.nullable(),
  collateral: decimal,
  /** Why its new deals and payments are stopped, if they are. */
  stoppedFor: z.enum(['overdueDeal', 'unmetCall', 'unpaidLoss', 'declared']).nullable(),
  /** Its receivables and overdue drawdowns. */
  debts: z.array(z.object({ currencyCode: z.string(), amount: decimal })).optional(),
  /** For staff: the declaring or lifting of a default, which waits for a second person. */
  declaration: z
    .object({
      id: z.string(),
      action: z.enum(['declare', 'lift']),
      reason: z.string(),
      by: z.string(),
      mayApprove: z.boolean(),
    })
    .optional(),
  /** Unsettled and not yet paid for. The legs are the client's: negative for what it sells. */
  deals: z.array(
    z.object({
      id: z.string(),
      referenceNo: z.string(),
      currencyPair: z.string(),
      exchangeRate: decimal,
      settlementDate: day,
      baseAmount: decimal,
      counterAmount: decimal,
      forwardFactor: decimal,
    }),
  ),
});

export type MarginPosition = z.output<typeof position>;

const marked = position.extend({
  result: decimal.nullable(),
  headroom: decimal.nullable(),
  stale: z.boolean(),
  callRates: z.array(z.object({ currencyPair: z.string(), rate: decimal.nullable() })),
});

/** The subscription that follows `listMarginPositions`. Its rows count the deals instead of listing them. */
export const CLIENT_MARGIN = 'clientMargin';
export type ClientMargin = Omit<z.output<typeof marked>, 'deals'> & { openDeals: number };

export const getMarginPosition = endpoint({
  method: 'GET',
  path: 'trade/margin/position',
  summary: "Your open deals at the market, and each pair's rate at which a margin call would come",
  access: CLIENT,
  reply: marked.omit({ declaration: true }),
});

export const listMarginPositions = endpoint({
  method: 'GET',
  path: 'trade/margin/positions',
  summary: 'Every client with open deals, a live call, a stop or a debt, marked to market',
  access: DESK,
  reply: z.array(marked),
});

export const getMarginRules = endpoint({
  method: 'GET',
  path: 'trade/margin/rules',
  summary: 'How margin is called and released, and when a client is in default',
  access: DESK,
  reply: marginRules.extend({ version }),
});

export const setMarginRules = endpoint({
  method: 'PUT',
  path: 'trade/margin/rules',
  summary: 'Change the margin rules',
  access: ['CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:update'],
  body: marginRules.extend({ expectedVersion }),
  reply: marginRules.extend({ version }),
});
