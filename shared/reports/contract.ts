import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { byId, expectedVersion, id, text } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment } from '../contract/reply.js';
import { sheetFormat, withSummary } from '../files/sheet/sheet.js';
import { checkPeriod, NAMED_PERIODS, periodFields } from './period.js';

export const SHOWN_ROWS = 1000;
export const MAX_SCHEDULED_ROWS = 200_000;

export const reportRefusals = defineRefusals({
  templateNameTaken: {
    status: 409,
    text: ['Another template has this name.', '已有同名模板。'],
    field: 'name',
  },
  recipientMayNotRead: {
    status: 422,
    text: ['Choose recipients who may read this report.', '请选择有权查看此报表的收件人。'],
    field: 'recipientIds',
  },
});

export const DATASETS = [
  'conversions',
  'payments',
  'deposits',
  'orders',
  'options',
  'covers',
  'loans',
  'revenue',
  'transactions',
  'balances',
  'clients',
] as const;
export type DatasetName = (typeof DATASETS)[number];

/** A `code` is a status or the like, and a `sum` is an amount, which is only ever added up within its currency. */
export const COLUMN_KINDS = ['text', 'code', 'date', 'moment', 'number', 'sum'] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

export const OPERATORS = ['is', 'isNot', 'contains', 'atLeast', 'atMost'] as const;

const key = text(40).meta({ example: 'referenceNo' });

export const reportDefinition = z.object({
  dataset: z.enum(DATASETS),
  columns: z.array(key).min(1, 'Choose at least one column').max(40),
  filters: z.array(z.object({ column: key, operator: z.enum(OPERATORS), value: text(100) })).max(10),
  /** With any, a row is a group: its count, and the sum of each chosen amount. */
  groupBy: z.array(key).max(5),
});
export type ReportDefinition = z.output<typeof reportDefinition>;

const column = z.object({ key: z.string(), header: z.string(), kind: z.enum(COLUMN_KINDS) });
export type ReportColumn = z.output<typeof column>;

const READERS = ['REPORT.REPORT:read'] as const;
const CROSS_READERS = ['REPORT.CROSS-REPORT:read'] as const;

export const listDatasets = endpoint({
  method: 'GET',
  path: 'report/datasets',
  summary: 'What the caller can report on',
  access: [...READERS, ...CROSS_READERS, 'REPORT.TEMPLATE:read'],
  reply: z.array(
    z.object({
      name: z.enum(DATASETS),
      title: z.string(),
      /** What the period applies to. */
      dated: z.string(),
      usual: z.array(z.string()),
      columns: z.array(column.extend({ codes: z.array(z.string()).optional() })),
    }),
  ),
});

const request = reportDefinition.extend(periodFields);
const table = z.object({
  columns: z.array(column),
  rows: z.array(z.array(z.string().nullable())),
  more: z.boolean(),
  /** Of every row, and not only of those given. */
  totals: z.array(z.object({ header: z.string(), currencyCode: z.string(), amount: decimal })),
  /** How many records the totals leave out, for being replaced, cancelled or never carried out. */
  leftOut: z.number(),
});
const fileRequest = request.extend({ format: sheetFormat, summary: withSummary }).superRefine(checkPeriod);

export const runReport = endpoint({
  method: 'POST',
  path: 'report/reports',
  summary: "A report's first 1,000 rows",
  access: READERS,
  body: request.superRefine(checkPeriod),
  reply: table,
});

export const exportReport = endpoint({
  method: 'POST',
  path: 'report/reports/file',
  summary: 'A whole report, as CSV or XLSX',
  access: READERS,
  body: fileRequest,
  reply: 'file',
});

export const runCrossReport = endpoint({
  ...runReport,
  path: 'report/crossreports',
  summary:
    "A report on the caller's tenant and each one granted to them. It is written to each one's audit log",
  access: CROSS_READERS,
});

export const exportCrossReport = endpoint({
  ...exportReport,
  path: 'report/crossreports/file',
  summary: 'A whole cross-tenant report, as CSV or XLSX',
  access: CROSS_READERS,
});

export const SCHEDULES = ['never', 'daily', 'weekly', 'monthly'] as const;

export const templateDetails = reportDefinition.extend({
  name: text(80),
  period: z.enum(NAMED_PERIODS),
  /** It runs at 06:00 in the tenant's time zone: each day, each Monday, or on each month's first day. */
  schedule: z.enum(SCHEDULES),
  format: sheetFormat,
  summary: withSummary,
  recipientIds: z.array(id).max(30),
});
export type TemplateDetails = z.output<typeof templateDetails>;

export const templatesFeed = feed({
  name: 'reportTemplates',
  access: listDatasets.access,
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    name: z.string(),
    dataset: z.enum(DATASETS),
    columns: z.array(z.string()),
    filters: z.array(z.object({ column: z.string(), operator: z.enum(OPERATORS), value: z.string() })),
    groupBy: z.array(z.string()),
    period: z.enum(NAMED_PERIODS),
    schedule: z.enum(SCHEDULES),
    format: sheetFormat,
    summary: z.boolean().optional(),
    recipientIds: z.array(z.string()),
    nextRun: moment.nullable(),
    changedBy: z.string(),
    version: z.number(),
  }),
});

export const listTemplates = listEndpoint(templatesFeed, 'report/templates', 'Saved reports');

export const createTemplate = endpoint({
  method: 'POST',
  path: 'report/templates',
  summary: 'Save a report, and optionally schedule it',
  access: ['REPORT.TEMPLATE:create'],
  body: templateDetails,
  reply: templatesFeed.row,
  refusals: [reportRefusals.templateNameTaken, reportRefusals.recipientMayNotRead],
});

export const updateTemplate = endpoint({
  ...createTemplate,
  method: 'PUT',
  path: 'report/templates/{id}',
  summary: 'Change a saved report',
  access: ['REPORT.TEMPLATE:update'],
  params: byId,
  body: templateDetails.extend({ expectedVersion }),
});

export const removeTemplate = endpoint({
  method: 'DELETE',
  path: 'report/templates/{id}',
  summary: 'Remove a saved report. The files that it made are kept',
  access: ['REPORT.TEMPLATE:update'],
  params: byId,
  reply: z.null(),
});

export const listReportReaders = endpoint({
  method: 'GET',
  path: 'report/readers',
  summary: 'The employees to whom a scheduled report on this data can go',
  access: [...createTemplate.access, ...updateTemplate.access],
  query: z.object({ dataset: z.enum(DATASETS) }),
  reply: z.array(z.object({ id: z.string(), name: z.string() })),
});

export const reportRunsFeed = feed({
  name: 'reportRuns',
  access: READERS,
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    name: z.string(),
    from: day,
    to: day,
    rows: z.number(),
    fileName: z.string().nullable(),
    problem: z.string().nullable(),
    creationTime: moment,
  }),
});

export const listReportRuns = listEndpoint(reportRunsFeed, 'report/runs', 'What scheduled reports have made');

export const downloadReportRun = endpoint({
  method: 'GET',
  path: 'report/runs/{id}/file',
  summary: "A scheduled report's file",
  access: READERS,
  params: byId,
  reply: 'file',
});
