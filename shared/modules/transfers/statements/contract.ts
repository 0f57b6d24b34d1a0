import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { currencyCode, id } from '../../../contract/fields.js';
import { day, decimal } from '../../../contract/reply.js';
import { fileRefusals } from '../../../files/contract.js';

export const STATEMENT_FORMATS = ['camt.053', 'MT940', 'BAI2', 'table'] as const;

/** What the columns of a bank's spreadsheet can hold. */
export const TABLE_FIELDS = [
  'date',
  'valueDate',
  'amount',
  'debit',
  'credit',
  'mark',
  'balance',
  'reference',
  'bankReference',
  'description',
  'counterparty',
] as const;

const entry = z.object({
  /** A debit is negative. */
  amount: decimal,
  valueDate: day,
  entryDate: day,
  reference: z.string(),
  bankReference: z.string(),
  counterparty: z.string(),
  description: z.string(),
});
export type StatementEntry = z.output<typeof entry>;

const statement = z.object({
  fileName: z.string(),
  format: z.enum(STATEMENT_FORMATS),
  account: z.string(),
  currencyCode: z.string(),
  /** Null when the file gives no balance. */
  openingBalance: decimal.nullable(),
  closingBalance: decimal.nullable(),
  /** The closing balance, less the opening balance and the entries. */
  difference: decimal.nullable(),
  /** How far the opening balance is from the closing balance of the account's statement before it in this upload. */
  gap: decimal.nullable(),
  /** What the file holds beside it that was left out, and that a person should know of. */
  warnings: z.array(z.string()).optional(),
  entries: z.array(entry),
});
export type CheckedStatement = z.output<typeof statement>;

export const previewStatements = endpoint({
  method: 'POST',
  path: 'tenant/reconciliations/statements/preview',
  summary:
    'Read bank statements in camt.053, MT940, BAI2, NAI, CSV or XLSX, or a zip of them, and check that they add up. It stores nothing',
  access: ['CASH-MANAGEMENT.PAYINPAYOUT:read'],
  query: z.object({
    accountId: id
      .optional()
      .meta({ description: 'For a table: the capital account, whose currency and saved columns then apply' }),
    currencyCode: currencyCode
      .optional()
      .meta({ description: 'For a table that names no currency. Left out, the base currency' }),
    dateOrder: z
      .enum(['dayFirst', 'monthFirst'])
      .optional()
      .meta({ description: 'For a table whose dates could be either' }),
  }),
  uploads: ['xml', 'csv', 'xlsx', 'zip'],
  reply: z.array(statement),
  refusals: [fileRefusals.unreadableFile],
});
