import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import { byId, date, expectedVersion, id, listOf, optionalText } from '../contract/fields.js';
import { day, decimal, moment, timelineOf } from '../contract/reply.js';
import { rule } from '../contract/validation.js';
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
  /** The first live mid from the cut on. */
  fixing: sighting.nullable(),
  /** What waits for a second person. */
  proposal: z.object({ action: z.enum(OPTION_ACTIONS), by: z.string() }).nullable(),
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

const action = (verb: string, summary: string) =>
  ({
    method: 'PUT',
    path: `trade/options/{id}/${verb}`,
    summary,
    access: OPTION_DEALERS,
    params: byId,
    body: z.object({ expectedVersion, reason: optionalText(200).optional() }),
    reply: option,
    refusals: Object.values(optionRefusals),
  }) as const;

export const exerciseOption = endpoint(
  action('exercise', 'From its expiry date, deal the leg that is in the money'),
);
export const lapseOption = endpoint(
  action('lapse', 'From its expiry date, let it go. Waiving an obligation needs a second person'),
);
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
export const voidOption = endpoint(
  action('void', 'Undo a whole structure that was booked in error, with a second person'),
);

export const closeOutOption = endpoint({
  ...action('closeout', 'End it at its market value. Paying the client needs a second person'),
  body: voidOption.body.extend({
    maxCost: z
      .string()
      .regex(/^-?\d{1,12}(\.\d{1,8})?$/, rule('Enter an amount', '请输入金额'))
      .optional(),
  }),
});
