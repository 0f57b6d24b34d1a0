import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, date, expectedVersion, id, listOf, pair, text } from '../../../contract/fields.js';
import { day, decimal, moment, version } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';
import { compact, isValidIdentifier } from '../../../identifiers/check.js';
import {
  derivativeRefusals,
  EVENT_NAMES,
  LINE_ACTIONS,
  LINE_STATUSES,
  MESSAGES,
  MISSING_NAMES,
  REPORT_STATUSES,
  UPI_PRODUCT_NAMES,
} from './line.js';

const BASE = 'compliance/derivativereports';
const READ = ['COMPLIANCE.DERIVATIVES:read'] as const;
const UPDATE = ['COMPLIANCE.DERIVATIVES:update'] as const;
const { notReportedHere } = derivativeRefusals;

const keyOf = <Key extends string>(names: Readonly<Record<Key, string>>) =>
  z.enum(Object.keys(names) as Key[]);

const identifier = (isValid: (value: string) => boolean, problem: string, example: string) =>
  z.string().max(100).overwrite(compact).refine(isValid, problem).meta({ example });

const lei = identifier(
  (value) => isValidIdentifier('lei', value),
  rule('Enter a valid LEI', '请输入有效的 LEI'),
  'DEMO0000000000000155',
);
const upi = identifier(
  (value) => /^QZ[0-9B-DF-HJ-NP-TV-XZ]{10}$/.test(value),
  rule('Enter a UPI: QZ, then ten digits or consonants', '请输入 UPI：QZ 加 10 位数字或辅音字母'),
  'QZ0000000001',
);
const uti = identifier(
  (value) => /^[A-Z0-9]{21,52}$/.test(value) && isValidIdentifier('lei', value.slice(0, 20)),
  rule('Enter a UTI: an LEI, then up to 32 letters or digits', '请输入 UTI：LEI 加最多 32 位字母或数字'),
  'DEMO0000000000000155A1',
);

const line = z.object({
  id: z.string(),
  event: keyOf(EVENT_NAMES),
  action: z.enum(LINE_ACTIONS).nullable().meta({ description: 'Null for an event that needs no report' }),
  occurredAt: moment,
  dueOn: day,
  status: z.enum(LINE_STATUSES),
  missing: z.array(keyOf(MISSING_NAMES)),
  note: z.string().nullable().meta({ description: 'Why it is excluded, or was rejected' }),
  counterparty: z.string(),
  dealKind: z.enum(['conversion', 'option', 'cover']).nullable(),
  dealId: z.string().nullable(),
  referenceNo: z.string().nullable(),
  leg: z.enum(['protection', 'obligation']).nullable(),
  uti: z.string().nullable(),
  product: keyOf(UPI_PRODUCT_NAMES).nullable(),
  currencyPair: z.string().nullable(),
  currencyCode: z.string().nullable(),
  amount: decimal.nullable().meta({ description: 'The notional, the value to the house, or the collateral' }),
  reportReferenceNo: z.string().nullable(),
  version,
  allowedActions: z.array(z.enum(['exclude', 'include', 'resend', 'giveUti'])),
});

export const linesFeed = feed({
  name: 'derivativeLines',
  access: READ,
  filter: filterOf({
    search,
    status: listOf(z.enum(LINE_STATUSES)).optional(),
    scope: z.enum(['events', 'daily']).optional(),
    reportId: id.optional(),
  }),
  row: line,
});
export const listLines = listEndpoint(
  linesFeed,
  `${BASE}/lines`,
  "Every event of a derivative, and each day's valuations and collateral: reported, due or excluded",
);

const ids = z.array(id).min(1).max(500);
const onLines = <const Body extends z.ZodObject>(verb: string, summary: string, body: Body) =>
  endpoint({
    method: 'POST',
    path: `${BASE}/lines/${verb}`,
    summary,
    access: UPDATE,
    body,
    reply: z.object({ count: z.int() }),
  });
const withReason = z.object({ ids, reason: text(256) });

export const excludeLines = onLines(
  'exclude',
  "Exclude lines with a reason. Excluding a deal's first line excludes the deal",
  withReason,
);
export const includeLines = onLines('include', 'Make excluded lines due', withReason);
export const resendLines = onLines(
  'resend',
  'Make rejected lines due again once they are mended: those named, or else all',
  z.object({ ids: ids.optional() }),
);

export const giveUti = endpoint({
  method: 'PUT',
  path: `${BASE}/lines/uti/{id}`,
  summary: "Give a line's deal the UTI that a provider or an earlier system made for it",
  access: UPDATE,
  params: byId,
  body: z.object({
    uti,
    isAlreadyReported: z
      .boolean()
      .default(false)
      .meta({ description: 'The repository has the deal under this UTI, so only later events are sent' }),
    expectedVersion,
  }),
  reply: line,
  refusals: [derivativeRefusals.utiTaken, derivativeRefusals.dealInPreparedReport],
});

const message = z.enum(MESSAGES).default('trades');

export const previewReport = endpoint({
  method: 'GET',
  path: `${BASE}/preview`,
  summary:
    'The auth.030 XML of all that is due and complete, or for collateral the auth.108. It makes no report',
  access: READ,
  query: z.object({ message }),
  reply: 'file',
  refusals: [notReportedHere],
});

const report = z.object({
  id: z.string(),
  referenceNo: z.string(),
  message: z.enum(MESSAGES),
  status: z.enum(REPORT_STATUSES),
  lineCount: z.int(),
  receiptNo: z.string().nullable(),
  lodgedOn: day.nullable(),
  preparedBy: z.string(),
  lodgedBy: z.string().nullable(),
  creationTime: moment,
  version,
  allowedActions: z.array(z.enum(['lodge', 'correctReceipt', 'discard'])),
});

export const reportsFeed = feed({
  name: 'derivativeReports',
  access: READ,
  filter: filterOf({}),
  row: report,
});
export const listReports = listEndpoint(
  reportsFeed,
  `${BASE}/reports`,
  'Prepared and lodged derivative reports',
);

export const prepareReport = endpoint({
  method: 'POST',
  path: `${BASE}/reports`,
  summary: 'Put all that is due and complete into a report',
  access: ['COMPLIANCE.DERIVATIVES:create'],
  body: z.object({ message }),
  reply: report,
  refusals: [notReportedHere, derivativeRefusals.noLineReady],
});

export const exportReport = endpoint({
  method: 'GET',
  path: `${BASE}/reports/{id}/export`,
  summary: 'Download a derivative report as it was prepared',
  access: READ,
  params: byId,
  reply: 'file',
});

export const lodgeReport = endpoint({
  method: 'PUT',
  path: `${BASE}/reports/lodge/{id}`,
  summary: 'Record that the trade repository has received a report, or correct that record',
  access: UPDATE,
  params: byId,
  body: z.object({ receiptNo: text(60), lodgedOn: date.nullish(), expectedVersion }),
  reply: report,
  refusals: [derivativeRefusals.lodgedOutOfTime],
});

export const discardReport = endpoint({
  method: 'PUT',
  path: `${BASE}/reports/discard/{id}`,
  summary: 'Discard a derivative report that was not lodged. Its lines are due again',
  access: UPDATE,
  params: byId,
  reply: report,
});

export const uploadRejections = endpoint({
  method: 'POST',
  path: `${BASE}/rejections`,
  summary: "Read a trade repository's auth.092 files, and queue the lines that they reject",
  access: UPDATE,
  uploads: ['xml', 'csv'],
  reply: z.array(
    z.object({
      fileName: z.string(),
      wasReadBefore: z.boolean(),
      rejected: z.int().meta({ description: 'How many lines it put in the queue' }),
      unmatched: z
        .array(z.object({ subject: z.string(), reason: z.string() }))
        .meta({ description: 'Rejections of nothing that now stands as sent' }),
    }),
  ),
  refusals: [notReportedHere],
});

export const getReportingEntity = endpoint({
  method: 'GET',
  path: `${BASE}/entity`,
  summary: "The tenant's own LEI",
  access: READ,
  reply: z.object({ lei: z.string().nullable(), version }),
});

export const setReportingEntity = endpoint({
  method: 'PUT',
  path: getReportingEntity.path,
  summary: "Set the tenant's own LEI",
  access: UPDATE,
  body: z.object({ lei, expectedVersion }),
  reply: getReportingEntity.reply,
  refusals: [notReportedHere, derivativeRefusals.leiInUse],
});

export const providerIdentifiersFeed = feed({
  name: 'providerIdentifiers',
  access: READ,
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    name: z.string(),
    lei: z.string().nullable(),
    givesUti: z.boolean(),
    version,
  }),
});
export const listProviderIdentifiers = listEndpoint(
  providerIdentifiersFeed,
  `${BASE}/providers`,
  "Each provider's LEI",
);

export const identifyProvider = endpoint({
  method: 'PUT',
  path: `${BASE}/providers/{id}`,
  summary: "Set a provider's LEI, and whether it makes the UTIs of its deals",
  access: UPDATE,
  params: byId,
  body: z.object({ lei, givesUti: z.boolean(), expectedVersion }),
  reply: providerIdentifiersFeed.row,
});

export const upisFeed = feed({
  name: 'upis',
  access: READ,
  filter: filterOf({ search }),
  row: z.object({
    id: z.string(),
    product: keyOf(UPI_PRODUCT_NAMES),
    currencyPair: z.string(),
    upi: z.string(),
    version,
  }),
});
export const listUpis = listEndpoint(upisFeed, `${BASE}/upis`, 'The UPI of each product and pair');

export const setUpi = endpoint({
  method: 'PUT',
  path: `${BASE}/upis`,
  summary: 'Set the UPI of a product in a pair',
  access: UPDATE,
  body: z.object({ product: keyOf(UPI_PRODUCT_NAMES), currencyPair: pair, upi, expectedVersion }),
  reply: upisFeed.row,
});
