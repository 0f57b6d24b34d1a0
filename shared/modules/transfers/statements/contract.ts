import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { currencyCode, id } from '../../../contract/fields.js';
import { day, decimal } from '../../../contract/reply.js';
import { fileRefusals } from '../../../files/contract.js';
import { payerAccount, payerDetails } from '../bank-accounts/fields.js';

export const STATEMENT_FORMATS = [
  'camt.052',
  'camt.053',
  'camt.054',
  'MT940',
  'MT942',
  'BAI2',
  'DE returns',
  'table',
] as const;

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

/** What the bank's own transaction code says that an entry is. */
export const ENTRY_NATURES = ['interest', 'charge', 'return'] as const;
export type EntryNature = (typeof ENTRY_NATURES)[number];

/** The payer of a credit, or the payee of a debit or of a payment that came back. What the bank does not say is empty. */
export const statementParty = payerDetails.omit({ cited: true }).extend(payerAccount.shape);
export type StatementParty = z.output<typeof statementParty>;

const part = z.object({
  /** A debit is negative. */
  amount: decimal,
  reference: z.string(),
  bankReference: z.string(),
  counterparty: z.string(),
  description: z.string(),
  party: statementParty.optional(),
  structuredReference: z.string().optional(),
  /** The named account or PayID to which a credit was sent. */
  creditedTo: z.string().optional(),
  nature: z.enum(ENTRY_NATURES).optional(),
  /** Why it came back, in words and with the bank's code. */
  returnReason: z.string().optional(),
});
export type StatementPart = z.output<typeof part>;

const entry = part.extend({
  valueDate: day,
  entryDate: day,
  /** How many transfers the bank booked as this one entry, when it says that there are several. */
  itemCount: z.number().optional(),
  /** Each of them, when the file gives them all and they add up to the entry. */
  parts: z.array(part).optional(),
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
  /** The day of the closing balance, when the file gives one. */
  closingDate: day.optional(),
  /** A report or notice within the day, whose entries the day's statement will repeat. */
  isInterim: z.boolean().optional(),
  /** The closing balance, less the opening balance and the entries. */
  difference: decimal.nullable(),
  /** How far the opening balance is from the closing balance of the account's statement before it in this upload. */
  gap: decimal.nullable(),
  /** What a person should know of: a group that was left out, or a total that the entries do not bear out. */
  warnings: z.array(z.string()).optional(),
  entries: z.array(entry),
});
export type CheckedStatement = z.output<typeof statement>;

export const previewStatements = endpoint({
  method: 'POST',
  path: 'tenant/reconciliations/statements/preview',
  summary:
    'Read bank statements in camt.052, camt.053, camt.054, MT940, MT942, BAI2, NAI, CSV or XLSX, Direct Entry returns, or a zip of them, and check that they add up. It stores nothing',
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
