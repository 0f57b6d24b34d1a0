import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, currencyCode, expectedVersion, id } from '../../../contract/fields.js';
import { limitAmount, marginPercent, tenorDays } from '../../../contract/limit-fields.js';
import { day, decimal, version } from '../../../contract/reply.js';
import { limitRefusals, limitSettingRefusals } from './refusals.js';

export * from './refusals.js';

/** The most, in AUD, that a company may set as a single limit for itself or a member. */
export const SELF_SET_CEILING = '1000000';

// Every limit is in AUD. In a change, an absent field keeps its value and null removes it.

const singles = { singleConversion: limitAmount.nullish(), singlePayment: limitAmount.nullish() };
const memberChanges = z.object({
  ...singles,
  dailyTotal: limitAmount.nullish(),
  onBehalf: z
    .boolean()
    .optional()
    .meta({ description: "Staff change the limits that the company set, not the provider's own" }),
  expectedVersion,
});
const selfChanges = z.object({ ...singles, hedging: limitAmount.nullish(), expectedVersion });
const staffChanges = selfChanges.extend({
  maxUnrealisedLoss: limitAmount.nullish(),
  tenorDays: tenorDays.nullish(),
  initialMarginPercent: marginPercent.nullish(),
});
export type LimitChanges = z.output<typeof staffChanges> & Pick<z.output<typeof memberChanges>, 'dailyTotal'>;

/** What the provider set, what the company set, and the lower of the two, which binds. */
const layered = z.object({
  byStaff: decimal.nullable(),
  byCompany: decimal.nullable(),
  effective: decimal.nullable(),
});
/** Where staff have set nothing, the tenant's default stands in. */
const companyLayered = layered.extend({ byDefault: decimal, effective: decimal });

const READERS = ['RISK.LIMIT:read', 'CLIENT-SERVICE.LIMIT:read', 'CLIENT-SERVICE.LIMIT-LIVE:read'] as const;
const SETTERS = ['RISK.LIMIT:update', 'CLIENT-SERVICE.LIMIT:update'] as const;
const settingRefusals = Object.values(limitSettingRefusals);

export const companyLimitsFeed = feed({
  name: 'companyLimits',
  access: READERS,
  filter: filterOf({ search }),
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    companyName: z.string(),
    referenceNo: z.string(),
    singleConversion: companyLayered,
    singlePayment: companyLayered,
    hedging: companyLayered,
    /** Unsettled conversions and working orders. */
    hedgingUsed: decimal,
    hedgingAvailable: decimal,
    tenorDays: z.number(),
    initialMarginPercent: decimal,
    maxUnrealisedLoss: decimal,
    version,
  }),
});

export const memberLimitsFeed = feed({
  name: 'memberLimits',
  access: READERS,
  filter: filterOf({ companyId: id.optional() }),
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    userName: z.string(),
    roleName: z.string(),
    singleConversion: layered,
    singlePayment: layered,
    dailyTotal: layered,
    /** The latest day on which the member dealt or paid, in the tenant's time zone, and that day's total. */
    lastUsed: z.object({ day, amount: decimal }).nullable(),
    version,
  }),
});

const [company, member] = [companyLimitsFeed.row, memberLimitsFeed.row];

export const listMemberLimits = listEndpoint(memberLimitsFeed, 'company/limits', "Members' limits and usage");
export const listCompanyLimits = listEndpoint(
  companyLimitsFeed,
  'company/limits/live',
  "Companies' limits and usage",
);

export const getMemberLimits = endpoint({
  method: 'GET',
  path: 'company/limits/company/{id}',
  summary: "The limits of one company's members",
  access: READERS,
  params: byId,
  reply: z.array(member),
});

export const getCompanyLimits = endpoint({
  method: 'GET',
  path: 'company/limits/live/company/{id}',
  summary: "One company's limits, terms and usage",
  access: READERS,
  params: byId,
  reply: company,
});

export const getSelfSettings = endpoint({ ...getCompanyLimits, path: 'company/selfsettings/company/{id}' });

export const getOwnSelfSettings = endpoint({
  method: 'GET',
  path: 'company/companies/selfsettings',
  summary: "Your company's limits, terms and usage",
  access: ['RISK.LIMIT:read'],
  reply: company,
});

const inCurrency = {
  method: 'GET',
  access: ['RISK.LIMIT:read', 'HOME:read'],
  query: z.object({ currencyCode }),
  refusals: [limitRefusals.limitNotMeasurable],
} as const;

export const getOwnEquivalents = endpoint({
  ...inCurrency,
  path: 'company/limits/equiv',
  summary: 'What you can deal or pay without approval, in a currency at the mid',
  reply: z.object({
    currencyCode: z.string(),
    singleConversion: decimal,
    singlePayment: decimal,
    dailyAvailable: decimal.nullable(),
  }),
});

export const getCompanyEquivalents = endpoint({
  ...inCurrency,
  path: 'company/selfsettings/equiv',
  summary: "Your company's limits, in a currency at the mid",
  reply: z.object({
    currencyCode: z.string(),
    singleConversion: decimal,
    singlePayment: decimal,
    hedgingAvailable: decimal,
  }),
});

export const setMemberLimits = endpoint({
  method: 'POST',
  path: 'company/limits',
  summary: "Set a member's limits",
  access: SETTERS,
  body: memberChanges.extend({ memberId: id }),
  reply: member,
  refusals: settingRefusals,
});

export const changeMemberLimits = endpoint({
  ...setMemberLimits,
  method: 'PUT',
  path: 'company/limits/{id}',
  summary: 'Change the limits of the member with this id',
  params: byId,
  body: memberChanges,
});

export const setManyMemberLimits = endpoint({
  ...setMemberLimits,
  path: 'company/limits/batch',
  summary: "Set several members' limits: all of them, or none",
  body: z.object({ limits: z.array(setMemberLimits.body).min(1).max(100) }),
  reply: z.array(member),
});

export const setCompanyLimits = endpoint({
  method: 'POST',
  path: 'company/limits/live',
  summary: "Set the provider's limits and credit terms for a company",
  access: ['CLIENT-SERVICE.LIMIT:update', 'CLIENT-SERVICE.LIMIT-LIVE:update'],
  body: staffChanges.extend({ companyId: id }),
  reply: company,
});

export const setSelfSettings = endpoint({
  method: 'POST',
  path: 'company/selfsettings',
  summary: "Set your company's own limits",
  access: ['RISK.LIMIT:update'],
  body: selfChanges,
  reply: company,
  refusals: [limitSettingRefusals.limitAboveCeiling],
});

export const changeSelfSettings = endpoint({
  ...setSelfSettings,
  method: 'PUT',
  path: 'company/selfsettings/{id}',
  summary: 'Change the limits that the company with this id set for itself',
  access: SETTERS,
  params: byId,
});

/** How a deal would fare against the limits, without counting it. */
export const limitCheck = z.object({
  outcome: z.enum(['within', 'needsApproval', 'needsClientAuthorisation', 'refused']),
  /** The refusal's code and wording, if it would be refused as it stands. */
  code: z.string().nullable(),
  detail: z.string().nullable(),
});
export type LimitCheck = z.output<typeof limitCheck>;
