import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { amount, byId, countryCode, expectedVersion, id, text } from '../../../contract/fields.js';
import { decimal, moment } from '../../../contract/reply.js';
import { rule as message } from '../../../contract/validation.js';

const direction = z.enum(['out', 'in', 'both']);
const between = (min: number, max: number) => {
  const error = message(`Enter a whole number from ${min} to ${max}`, `请输入 ${min} 至 ${max} 之间的整数`);
  return z.int(error).min(min, error).max(max, error);
};
const hours = between(1, 2160);
const count = between(2, 10_000);
/** In the tenant's base currency. Left out, any amount counts. */
const minAmount = amount.optional();

export const ruleTest = z.discriminatedUnion('type', [
  z.object({ type: z.literal('largeAmount'), direction, minAmount: amount }),
  z.object({ type: z.literal('velocity'), direction, count, hours }),
  z.object({
    type: z.literal('structuring'),
    direction,
    threshold: amount,
    belowPercent: between(1, 90),
    count,
    hours,
  }),
  z.object({
    type: z.literal('highRiskCountry'),
    direction,
    countries: z.array(countryCode).min(1).max(250),
    minAmount,
  }),
  z.object({ type: z.literal('newBeneficiary'), days: between(1, 365), minAmount }),
  z.object({ type: z.literal('thirdPartyPayer'), minAmount }),
  z.object({ type: z.literal('passThrough'), hours, percent: between(10, 100), minAmount: amount }),
  z.object({ type: z.literal('dormantAccount'), days: between(7, 3650), minAmount }),
  z.object({
    type: z.literal('profileDeparture'),
    volumePercent: between(100, 10_000),
    checksCountries: z.boolean(),
  }),
]);
export type RuleTest = z.output<typeof ruleTest>;
export type RuleType = RuleTest['type'];

export const RULE_NAMES: Record<RuleType, string> = {
  largeAmount: 'Large amount',
  velocity: 'Velocity',
  structuring: 'Structuring',
  highRiskCountry: 'High-risk country',
  newBeneficiary: 'New beneficiary',
  thirdPartyPayer: 'Third-party payer',
  passThrough: 'Rapid pass-through',
  dormantAccount: 'Dormant account',
  profileDeparture: 'Departure from profile',
};

/** A real-time rule holds the transaction. A retrospective one only opens a ticket. */
export const ruleMode = z.enum(['realTime', 'retrospective']);

export const ruleDraft = z.object({ name: text(80), mode: ruleMode, enabled: z.boolean(), test: ruleTest });
export type RuleDraft = z.output<typeof ruleDraft>;

/** One of the values that made a rule fire. */
export const ruleInput = z.object({ label: z.string(), value: z.string() });
export type RuleInput = z.output<typeof ruleInput>;

const rule = ruleDraft.extend({
  id: z.string(),
  version: z.number(),
  changedBy: z.string(),
  creationTime: moment,
});

const READ = ['COMPLIANCE.TRANSACTION-MONITORING:read'] as const;

export const rulesFeed = feed({ name: 'rules', access: READ, filter: filterOf({}), row: rule });
export const listRules = listEndpoint(rulesFeed, 'compliance/rules', 'The monitoring rules');

export const ruleVersionsFeed = feed({
  name: 'ruleVersions',
  access: READ,
  filter: filterOf({ ruleId: id.optional() }),
  row: rule,
});
export const listRuleVersions = listEndpoint(
  ruleVersionsFeed,
  'compliance/ruleversions',
  'Every version of the rules',
);

export const createRule = endpoint({
  method: 'POST',
  path: 'compliance/rules',
  summary: 'Add a rule',
  access: ['COMPLIANCE.SETTING:create'],
  body: ruleDraft,
  reply: rule,
});

export const updateRule = endpoint({
  method: 'PUT',
  path: 'compliance/rules/{id}',
  summary: 'Save a new version of a rule. A rule is switched off, never deleted',
  access: ['COMPLIANCE.SETTING:update'],
  params: byId,
  body: ruleDraft.extend({ expectedVersion }),
  reply: rule,
});

const wouldAlert = z.object({
  id: z.string(),
  kind: z.enum(['payment', 'deposit']),
  referenceNo: z.string(),
  companyName: z.string(),
  currencyCode: z.string(),
  amount: decimal,
  creationTime: moment,
  inputs: z.array(ruleInput),
});

export const backtestRule = endpoint({
  method: 'POST',
  path: 'compliance/rules/backtest',
  summary: 'Run a draft rule over history, and compare it with the rule in force. It stores nothing',
  access: READ,
  body: z.object({
    ruleId: id.optional(),
    mode: ruleMode,
    test: ruleTest,
    days: between(1, 730).default(90),
  }),
  reply: z.object({
    transactions: z.number(),
    /** The oldest transaction that was tested, which is later than asked for when there are too many. */
    from: moment.nullable(),
    currentAlerts: z.number(),
    draftAlerts: z.number(),
    addedCount: z.number(),
    droppedCount: z.number(),
    /** The newest 200 of each. */
    added: z.array(wouldAlert),
    dropped: z.array(wouldAlert),
  }),
});
