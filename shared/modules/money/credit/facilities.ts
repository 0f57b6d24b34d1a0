import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, expectedVersion, id, listOf, optionalText } from '../../../contract/fields.js';
import { decimal, timelineOf, version } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';
import { marginPercent as percent } from '../../../contract/limit-fields.js';
import { creditRefusals } from './refusals.js';

export const FACILITY_STATUSES = ['active', 'frozen'] as const;
export const FACILITY_STEPS = [
  'termsSet',
  'limitRequested',
  'limitApproved',
  'limitRejected',
  'frozen',
  'activated',
] as const;
export type FacilityStatus = (typeof FACILITY_STATUSES)[number];
export type FacilityStep = (typeof FACILITY_STEPS)[number];

export const CREDIT_MANAGERS = [
  'CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:update',
  'CLIENT-MANAGEMENT.CREDIT-LIMIT-MANAGEMENT:update',
] as const;
export const LIMIT_APPROVERS = [...CREDIT_MANAGERS, 'SENIOR-MANAGEMENT.COMPANY-APPROVAL:update'] as const;
export const CREDIT_STAFF = [
  'CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:read',
  'CLIENT-MANAGEMENT.CREDIT-LIMIT-MANAGEMENT:read',
  'CLIENT-SERVICE.LOAN:read',
] as const;

const WEEKS = rule('Enter a whole number of weeks, from 1 to 52', '请输入 1 至 52 的整数周数');
export const tenorWeeks = z.int(WEEKS).min(1, WEEKS).max(52, WEEKS);

const sum = z
  .string()
  .regex(/^\d{1,12}(\.\d{1,2})?$/, rule('Enter an amount such as 25000', '请输入金额，如 25000'))
  .meta({ example: '5000' });

export const facilityTerms = z.object({
  limit: sum,
  interestPercent: percent,
  penaltyPercent: percent.meta({
    description: 'A year, on overdue principal, on top of the interest',
    example: '5',
  }),
  maxTenorWeeks: tenorWeeks,
  fee: sum.optional().meta({ description: 'For each drawdown' }),
  marginPercent: percent.optional().meta({ description: 'Of the amount financed, added to the principal' }),
});
export type FacilityTerms = z.output<typeof facilityTerms>;

/** Each is all that is owed on the drawdowns in it. */
export const arrearsFields = { dueSoon: decimal, overdueUpTo7Days: decimal, overdueOver7Days: decimal };

const client = z.object({
  /** The same as the company's. */
  id: z.string(),
  companyId: z.string(),
  companyName: z.string(),
  referenceNo: z.string(),
  status: z.enum(FACILITY_STATUSES),
  currencyCode: z.string(),
  limit: decimal,
  /** Principal not yet repaid. */
  used: decimal,
  available: decimal,
  owed: decimal,
  ...arrearsFields,
  /** What is overdue or due within seven days, less the wallet. */
  shortfall: decimal,
  interestPercent: decimal,
  penaltyPercent: decimal,
  /** A charge on each drawdown, which the client is told. It is not the margin in a rate. */
  creditMarginPercent: decimal,
  fee: decimal,
  maxTenorWeeks: z.number(),
});

const staff = client.extend({
  requestedLimit: decimal.nullable(),
  version,
  timeline: timelineOf(FACILITY_STEPS),
  allowedActions: z.array(z.enum(['change', 'freeze', 'activate', 'approve', 'reject'])),
});

export const facilitiesFeed = feed({
  name: 'facilities',
  access: ['FINANCE:read', ...CREDIT_STAFF],
  filter: filterOf({ search, status: listOf(z.enum(FACILITY_STATUSES)).optional() }),
  row: { client, staff },
});

export const listFacilities = listEndpoint(
  facilitiesFeed,
  'trade/loans/management/companies',
  "Companies' credit facilities, with their use and arrears",
);

export const getFacility = endpoint({
  method: 'GET',
  path: 'company/settings/loan/{id}',
  summary: 'The credit facility of the company with this id',
  access: facilitiesFeed.access,
  params: byId,
  reply: facilitiesFeed.row,
});

export const setFacility = endpoint({
  method: 'POST',
  path: 'company/settings/loan/{id}',
  summary: "Open or change a company's credit facility. A higher limit waits for a second person",
  access: CREDIT_MANAGERS,
  params: byId,
  body: facilityTerms.extend({ expectedVersion }),
  reply: facilitiesFeed.row,
  refusals: [creditRefusals.facilityForBusinesses],
});

export const freezeFacility = endpoint({
  method: 'PATCH',
  path: 'company/settings/loan/frozen/{id}',
  summary: 'Freeze a credit facility, or activate it again',
  access: CREDIT_MANAGERS,
  params: byId,
  body: z.object({ frozen: z.boolean(), reason: optionalText(200).optional(), expectedVersion }),
  reply: facilitiesFeed.row,
});

export const decideLimits = endpoint({
  method: 'PUT',
  path: 'company/settings/loan/approval',
  summary: 'Approve or reject the limits that others asked for: all of them, or none',
  access: LIMIT_APPROVERS,
  body: z.object({
    facilities: z.array(z.object({ id, expectedVersion })).min(1).max(1000),
    approved: z.boolean(),
    reason: optionalText(200).optional(),
  }),
  reply: z.null(),
  refusals: [creditRefusals.limitRequestedByYou],
});

export const getCreditMargin = endpoint({
  method: 'GET',
  path: 'company/settings/cafinmargin/{id}',
  summary: "A company's margin for settling by credit facility",
  access: CREDIT_STAFF,
  params: byId,
  reply: z.object({ marginPercent: decimal, version }),
});

export const setCreditMargin = endpoint({
  ...getCreditMargin,
  method: 'POST',
  summary: 'Set that margin, for new drawdowns',
  access: [...CREDIT_MANAGERS, 'CLIENT-MANAGEMENT.SETTING:update'],
  body: z.object({ marginPercent: percent, expectedVersion }),
});

export const MAX_FACILITY_ROWS = 1000;

export const FACILITY_COLUMNS = {
  client: { headings: ['Client', 'Client reference', 'Client ID', 'Client name', 'Company'], required: true },
  limit: { headings: ['Limit', 'Credit limit', 'Trade finance limit'], kind: 'amount', required: true },
  interestPercent: { headings: ['Interest rate', 'Interest'], kind: 'percent', required: true },
  penaltyPercent: { headings: ['Penalty rate', 'Penalty'], kind: 'percent', required: true },
  maxTenorWeeks: { headings: ['Tenor in weeks', 'Tenor', 'Weeks'], kind: 'amount', required: true },
  fee: { headings: ['Drawdown fee', 'Fee'], kind: 'amount' },
  marginPercent: { headings: ['Margin', 'Trade finance margin'], kind: 'percent' },
  currencyCode: { headings: ['Currency', 'Currency code', 'CCY'] },
} as const;

export const previewFacilityImport = endpoint({
  method: 'POST',
  path: 'trade/loans/management/import/preview',
  summary: 'Read a file of credit facilities, with the errors of each row. It stores nothing',
  access: CREDIT_MANAGERS,
  uploads: ['csv', 'xlsx'],
  reply: z.object({
    rows: z.array(
      z.object({
        line: z.number(),
        clientName: z.string(),
        values: z.record(z.string(), z.string()),
        errors: z.array(z.string()),
      }),
    ),
    unusedColumns: z.array(z.string()),
  }),
  refusals: [creditRefusals.facilityFileUnusable],
});

export const importFacilities = endpoint({
  ...previewFacilityImport,
  path: 'trade/loans/management/import',
  summary:
    'Open or change every facility in a file that has no errors. Higher limits wait for a second person',
  reply: z.object({ imported: z.number() }),
});
