import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import {
  byId,
  date,
  expectedVersion,
  id,
  listOf,
  optionalText,
  rate,
  signedAmount,
} from '../../../contract/fields.js';
import { day, decimal, moment, timelineOf } from '../../../contract/reply.js';
import { optionRefusals } from './refusals.js';
import { structure } from './structure.js';

export const OPTION_STATUSES = [
  'live',
  'knockedIn',
  'exercised',
  'lapsed',
  'knockedOut',
  'closedOut',
  'void',
] as const;
export const OPTION_STEPS = [
  'booked',
  'windowOpened',
  'barrierTouched',
  'touchDismissed',
  'knockedIn',
  'knockedOut',
  'cutMissed',
  'fixed',
  'proposed',
  'exercised',
  'lapsed',
  'closedOut',
  'voided',
] as const;
export const OPTION_ACTIONS = [
  'exercise',
  'lapse',
  'knockIn',
  'knockOut',
  'dismissTouch',
  'closeOut',
  'void',
  'fix',
] as const;
export type OptionStatus = (typeof OPTION_STATUSES)[number];
export type OptionStep = (typeof OPTION_STEPS)[number];
export type OptionAction = (typeof OPTION_ACTIONS)[number];

export const OPTION_DEALERS = ['BUSINESS-CENTRE.OPTION:update'] as const;

const sighting = z.object({ rate: decimal, at: moment });
export type Sighting = z.output<typeof sighting>;

/** One expiry of an executed structure. */
const option = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(OPTION_STATUSES),
  quotationId: z.string(),
  companyId: z.string(),
  companyName: z.string(),
  productName: z.string(),
  currencyPair: z.string(),
  terms: structure.extend({ strike: decimal }),
  strike: decimal,
  barrier: decimal.nullable(),
  protectionNotional: decimal,
  obligationNotional: decimal,
  notionalCurrencyCode: z.string(),
  expiryDate: day,
  deliveryDate: day,
  cutTime: moment,
  /** Its barrier is being watched. */
  watching: z.boolean(),
  /** The mid that touched the barrier. */
  touch: sighting.nullable(),
  /** The mid that decides its expiry. */
  fixing: sighting.nullable(),
  /** The last mid before the cut and the first after, when they do not settle it and treasury must give the mid. */
  missedCut: z.object({ before: sighting.nullable(), after: sighting.nullable() }).nullable(),
  /** What waits for a second person. */
  proposal: z
    .object({
      action: z.enum(OPTION_ACTIONS),
      by: z.string(),
      /** What it would have cost the client then. */
      cost: decimal.nullable(),
      /** The mid at the cut that was entered. */
      rate: decimal.nullable(),
    })
    .nullable(),
  needsTreasury: z.boolean(),
  /** The currency of the next two. */
  currencyCode: z.string(),
  initialMargin: decimal,
  closeOutCost: decimal.nullable(),
  conversionId: z.string().nullable(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(OPTION_STEPS),
  allowedActions: z.array(z.enum(OPTION_ACTIONS)),
});

export const optionsFeed = feed({
  name: 'options',
  access: ['BUSINESS-CENTRE.OPTION:read', 'CLIENT-SERVICE.OPTION:read'],
  filter: filterOf({
    search,
    status: listOf(z.enum(OPTION_STATUSES)).optional(),
    quotationId: id.optional(),
    /** Expiry dates, both included. */
    from: date.optional(),
    to: date.optional(),
    view: z.enum(['barriers', 'needsTreasury']).optional(),
  }),
  row: option,
});

export const listOptions = listEndpoint(
  optionsFeed,
  'trade/options/expiry',
  'Options, one for each expiry of each structure',
);

export const listOptionsOfAllTenants = endpoint({
  method: 'GET',
  path: 'trade/options/expiry/alltenants',
  summary: 'The newest options of your own tenant and of each that you are granted, which audits the read',
  access: ['BUSINESS-CENTRE.OPTION:read'],
  query: optionsFeed.filter.omit({ sort: true }),
  reply: z.array(option.extend({ tenantName: z.string() })),
});

export const getOption = endpoint({
  method: 'GET',
  path: 'trade/options/{id}',
  summary: 'One option',
  access: optionsFeed.access,
  params: byId,
  reply: option,
});

export const getOptionChanges = endpoint({
  ...getOption,
  path: 'trade/options/{id}/change',
  summary: 'Its history',
  reply: option.shape.timeline,
});

export const getOptionConversions = endpoint({
  ...getOption,
  path: 'trade/options/{id}/conversion',
  summary: 'The conversion that its exercise made, and any that replace it',
  reply: z.array(
    z.object({ id: z.string(), referenceNo: z.string(), status: z.string(), settlementDate: day }),
  ),
});

export const getOptionRevenue = endpoint({
  ...getOption,
  path: 'trade/options/{id}/revenue',
  summary: 'What its whole structure has earned, from the ledger',
  reply: z.object({ currencyCode: z.string(), revenue: decimal }),
});

export const previewCloseOut = endpoint({
  ...getOption,
  path: 'trade/options/{id}/closeout',
  summary: 'What closing it out would cost the client now. A negative cost is paid to the client',
  access: OPTION_DEALERS,
  reply: z.object({ currencyCode: z.string(), marketValue: decimal, margin: decimal, cost: decimal }),
});

export const previewEnding = endpoint({
  ...getOption,
  path: 'trade/options/{id}/cost',
  summary:
    'What the client would give up now if it were voided or lapsed: its value, less any premium returned',
  access: OPTION_DEALERS,
  query: z.object({ action: z.enum(['void', 'lapse']) }),
  reply: z.object({ currencyCode: z.string(), marketValue: decimal, premium: decimal, cost: decimal }),
});

const decision = z.object({ expectedVersion, reason: optionalText(200).optional() });
/** The range in which the cost to the client must lie. For a second person who gives none, it is set by the proposal's. */
const boundedDecision = decision.extend({
  minCost: signedAmount.optional(),
  maxCost: signedAmount.optional(),
});

const action = (verb: string, summary: string) =>
  ({
    method: 'PUT',
    path: `trade/options/{id}/${verb}`,
    summary,
    access: OPTION_DEALERS,
    params: byId,
    body: decision,
    reply: option,
    refusals: Object.values(optionRefusals),
  }) as const;

export const exerciseOption = endpoint(
  action('exercise', 'From its expiry date, deal the leg that is in the money'),
);
export const lapseOption = endpoint({
  ...action('lapse', 'From its expiry date, let it go. Waiving an obligation needs a second person'),
  body: boundedDecision,
});
export const knockInOption = endpoint(
  action(
    'knockin',
    'Confirm a touch of a knock-in barrier. Without a recorded tick, it needs a second person',
  ),
);
export const knockOutOption = endpoint(
  action(
    'knockout',
    'Confirm a touch of a knock-out barrier. Without a recorded tick, it needs a second person',
  ),
);
export const dismissTouch = endpoint(
  action('dismiss', 'Set a touch aside as a false tick, with a second person'),
);
export const voidOption = endpoint({
  ...action('void', 'Undo a whole structure that was booked in error, with a second person'),
  body: boundedDecision,
});
export const fixOption = endpoint({
  ...action('fixing', 'Give the mid at a cut that the gateway missed. A second person must give the same'),
  body: decision.extend({ rate }),
});

export const closeOutOption = endpoint({
  ...action('closeout', 'End it at its market value. Paying the client needs a second person'),
  body: boundedDecision,
});
