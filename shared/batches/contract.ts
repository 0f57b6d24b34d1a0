import { z } from 'zod';
import { approvalRefusals, APPROVERS } from '../approvals/contract.js';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { byId, expectedVersion, id, listOf, text } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment, timelineOf } from '../contract/reply.js';
import { rule } from '../contract/validation.js';
import { fileRefusals } from '../files/contract.js';
import { ledgerRefusals } from '../ledger/contract.js';
import { limitRefusals } from '../limits/contract.js';
import { BATCH_FIELDS } from './fields.js';

export const batchRefusals = defineRefusals({
  oneFileOnly: { status: 400, text: ['A batch is one file.', '每个批次只能上传一个文件。'], field: 'files' },
  noPaymentRows: {
    status: 400,
    text: ['{{name}} has no payments in it.', '{{name}} 中没有付款记录。'],
    field: 'files',
  },
  severalSheets: {
    status: 400,
    text: [
      '{{name}} has payments on several sheets. Put them on one.',
      '{{name}} 的多个工作表含有付款记录，请合并到一个工作表。',
    ],
    field: 'files',
  },
  tooManyRows: {
    status: 413,
    text: [
      'A batch holds at most {{limit}} payments. Split the file.',
      '每个批次最多 {{limit}} 笔付款，请拆分文件。',
    ],
    field: 'files',
  },
  batchHasErrors: {
    status: 422,
    text: [
      '{{count}} rows need fixing, so nothing was paid. {{first}}',
      '有 {{count}} 行需要修正，未发起任何付款。{{first}}',
    ],
    field: 'files',
  },
  batchRepeated: {
    status: 409,
    text: [
      'These same payments were already sent, as {{reference}}.',
      '相同的付款已通过 {{reference}} 提交。',
    ],
  },
  conversionAboveLimit: {
    status: 422,
    text: [
      'Funding this batch is above your conversion limit. Ask an Admin to convert first.',
      '为该批次换汇将超过您的兑换限额，请先由管理员完成兑换。',
    ],
  },
});

export const BATCH_STATUSES = [
  'pendingApproval',
  'preparing',
  'inProgress',
  'completed',
  'rejected',
  'cancelled',
] as const;
export const BATCH_STEPS = ['created', 'approved', 'rejected', 'withdrawn', 'funded', 'prepared'] as const;
export type BatchStatus = (typeof BATCH_STATUSES)[number];
export type BatchStep = (typeof BATCH_STEPS)[number];

const total = z.object({
  currencyCode: z.string(),
  payments: z.number(),
  amount: decimal,
  fee: decimal,
  total: decimal,
});
export type BatchTotal = z.output<typeof total>;

const DATE_ORDERS = ['dayFirst', 'monthFirst'] as const;

const reading = z.object({
  dateOrder: z.enum(DATE_ORDERS).optional().meta({ description: 'How to read a date such as 03/04/2027' }),
  columns: listOf(
    z
      .string()
      .regex(
        new RegExp(`^(${BATCH_FIELDS.join('|')}):\\d{1,3}$`),
        rule('Give a field and a column from 0, such as amount:3', '请指定字段和列号，如 amount:3'),
      )
      .meta({ example: 'amount:3' }),
  )
    .optional()
    .meta({ description: 'The column of each field, instead of going by the headings' }),
});
export type BatchReading = z.output<typeof reading>;

// An object is checked several times faster than a record, which shows in 10,000 rows.
const cells = Object.fromEntries(BATCH_FIELDS.map((field) => [field, z.string()])) as Record<
  (typeof BATCH_FIELDS)[number],
  z.ZodString
>;

const previewRow = z.object({
  line: z.number(),
  beneficiaryName: z.string(),
  accountNumber: z.string(),
  currencyCode: z.string(),
  amount: decimal.nullable(),
  paymentDate: day.nullable(),
  reference: z.string(),
  isNewBeneficiary: z.boolean(),
  /** Every field as text, in its clean form where it could be read. */
  values: z.object(cells),
  errors: z.array(z.string()),
  invalidFields: z.array(z.enum(BATCH_FIELDS)),
  /** An earlier row that is the same in every field. */
  repeatsLine: z.number().nullable(),
});
export type PreviewRow = z.output<typeof previewRow>;

const payers = ['PAYMENT.CREATE:create'] as const;
const TABLE_TYPES = ['csv', 'xlsx'] as const;
const fileProblems = [
  ...Object.values(fileRefusals),
  batchRefusals.oneFileOnly,
  batchRefusals.noPaymentRows,
  batchRefusals.severalSheets,
  batchRefusals.tooManyRows,
];

export const previewBatch = endpoint({
  method: 'POST',
  path: 'payment/batches/preview',
  summary: 'Read a CSV or XLSX file of payments, with the errors in each row. It stores nothing',
  access: payers,
  query: reading,
  uploads: TABLE_TYPES,
  reply: z.object({
    columns: z.array(z.string()),
    mapping: z.partialRecord(z.enum(BATCH_FIELDS), z.number()),
    /** Null when no date needed it, or when `datesAmbiguous` asks for it. */
    dateOrder: z.enum(DATE_ORDERS).nullable(),
    datesAmbiguous: z.boolean(),
    rows: z.array(previewRow),
    /** Of the rows that have no error. */
    totals: z.array(total),
    needsApproval: z.boolean(),
    /** The reference of an earlier batch of the same payments. */
    repeats: z.string().nullable(),
  }),
  refusals: fileProblems,
});

const batch = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(BATCH_STATUSES),
  fileName: z.string(),
  totals: z.array(total),
  payments: z.number(),
  paid: z.number(),
  notPaid: z.number(),
  companyId: z.string(),
  companyName: z.string(),
  userName: z.string(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(BATCH_STEPS),
  allowedActions: z.array(z.enum(['approve', 'reject', 'withdraw'])),
});

export const batchesFeed = feed({
  name: 'batches',
  access: [
    'PAYMENT.HISTORY:read',
    'CLIENT-SERVICE.PAYMENT:read',
    'BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:read',
  ],
  filter: filterOf({ companyId: id.optional() }),
  row: batch,
});

export const listBatches = listEndpoint(batchesFeed, 'payment/batches', 'List payment batches');

export const getBatch = endpoint({
  method: 'GET',
  path: 'payment/batches/{id}',
  summary: 'One batch, with its progress',
  access: batchesFeed.access,
  params: byId,
  reply: batch,
});

export const listBatchItems = endpoint({
  method: 'GET',
  path: 'payment/batches/{id}/items',
  summary: "A batch's rows, for its approver",
  access: batchesFeed.access,
  params: byId,
  reply: z.array(
    z.object({
      line: z.number(),
      beneficiaryName: z.string(),
      countryCode: z.string(),
      accountNumber: z.string(),
      isNewBeneficiary: z.boolean(),
      currencyCode: z.string(),
      amount: decimal,
      paymentDate: day.nullable(),
    }),
  ),
});

const fundingRefusals = [
  ledgerRefusals.insufficientBalance,
  limitRefusals.companyLimitExceeded,
  batchRefusals.conversionAboveLimit,
];

export const submitBatch = endpoint({
  method: 'POST',
  path: 'payment/batches',
  summary:
    "Pay every row of a file, or none. The batch's total is tested against the limits, and approved once",
  access: payers,
  query: reading.extend({
    quoteIds: listOf(id, 30).optional().meta({
      description: 'Quotes to book from the wallet first. They are not used if the batch needs approval',
    }),
    allowRepeat: z.stringbool().optional(),
  }),
  uploads: TABLE_TYPES,
  reply: batch,
  refusals: [...fileProblems, ...fundingRefusals, batchRefusals.batchHasErrors, batchRefusals.batchRepeated],
});

export const approveBatch = endpoint({
  method: 'PUT',
  path: 'payment/batches/approval/{id}',
  summary: "Approve a member's batch, first booking any quotes that fund it",
  access: APPROVERS.batch,
  params: byId,
  body: z.object({ quoteIds: z.array(id).max(30).optional(), expectedVersion }),
  reply: batch,
  refusals: [...fundingRefusals, ...Object.values(approvalRefusals)],
});

export const rejectBatch = endpoint({
  method: 'PUT',
  path: 'payment/batches/reject/{id}',
  summary: "Reject a member's batch",
  access: APPROVERS.batch,
  params: byId,
  body: z.object({ reason: text(200), expectedVersion }),
  reply: batch,
  refusals: Object.values(approvalRefusals),
});

export const withdrawBatch = endpoint({
  method: 'PUT',
  path: 'payment/batches/withdraw/{id}',
  summary: 'Withdraw a batch that still waits for approval',
  access: ['PAYMENT.HISTORY:update'],
  params: byId,
  body: z.object({ expectedVersion }),
  reply: batch,
});
