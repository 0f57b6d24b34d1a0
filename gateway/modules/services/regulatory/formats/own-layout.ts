// A report in this product's own layout, for reading, for keeping, and for keying in by hand.
import { buffer } from 'node:stream/consumers';
import { pick } from 'es-toolkit/object';
import type { CellKind } from '#shared/files/sheet/sheet';
import { xlsxChunks } from '#shared/files/sheet/xlsx';
import { XLSX_TYPE } from '#shared/files/sheet/xlsx-parts';
import {
  DETAIL_NAMES,
  detailField,
  partyIn,
  type DetailField,
  type Role,
} from '#shared/modules/services/regulatory/details';
import { KIND_NAMES } from '#shared/modules/services/regulatory/transfer';
import type { FileContent } from '#gateway/platform/files/file';
import { writeXml } from '#gateway/platform/files/xml';
import type { Tenant } from '../../../parties/tenants/index.js';
import type { Report, ReportLine } from '../store.js';

/** Programs read the spreadsheet by position, so these stay first, and in this order. */
const FIRST: DetailField[] = [
  'payerName',
  'payerAddress',
  'payerCountry',
  'payerAccount',
  'payerIdentifier',
  'payerBank',
  'payeeName',
  'payeeAddress',
  'payeeCountry',
  'payeeAccount',
  'payeeBank',
  'purpose',
];
const FIELDS = [...new Set([...FIRST, ...detailField.options])];

export const formOf = ({ regime }: Pick<Report, 'regime'>, { settings }: Tenant) =>
  regime === 'ptr' ? 'PTR' : settings.compliance.iftiForm;
const directionOf = ({ direction }: ReportLine) => (direction === 'in' ? 'Incoming' : 'Outgoing');

/** An element with no text is left out. */
const filled = (fields: Record<string, string | null | undefined>) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value));

function customerIn(line: ReportLine, role: Role) {
  const { name, address, country, account, bank: institution, ...rest } = partyIn(line, role);
  const identifier = role === 'payer' ? line.payerIdentifier : '';
  return filled({ name, address, country, account, identifier, institution, ...rest });
}

function transactionOf(line: ReportLine, baseCurrency: string) {
  return {
    '@_id': line.id,
    ...filled({
      reference: line.referenceNo,
      correctsReceipt: line.correctsReceiptNo,
      type: KIND_NAMES[line.kind],
      direction: directionOf(line),
      date: line.movedOn,
    }),
    amount: { '@_currency': line.currency, '#text': line.amount },
    ...(line.baseAmount !== null && { localValue: { '@_currency': baseCurrency, '#text': line.baseAmount } }),
    orderingCustomer: customerIn(line, 'payer'),
    beneficiaryCustomer: customerIn(line, 'payee'),
    ...filled(pick(line, ['purpose', 'acceptedOn', 'availableOn', 'originalAmount'])),
    ...filled(
      pick(line, ['intermediaryName', 'intermediaryAddress', 'intermediaryCity', 'intermediaryCountry']),
    ),
  };
}

function xmlOf(report: Report, tenant: Tenant): Buffer {
  return writeXml({
    transferReport: {
      '@_form': formOf(report, tenant),
      reference: report.referenceNo,
      preparedAt: report.createdAt.toISOString(),
      reportingEntity: filled({
        name: tenant.name,
        number: tenant.settings.compliance.reportingEntityNumber,
        country: tenant.countryCode,
      }),
      transactionCount: String(report.lineCount),
      transaction: report.lines.map((line) => transactionOf(line, tenant.baseCurrency)),
    },
  });
}

function spreadsheetOf(report: Report, tenant: Tenant): Promise<Buffer> {
  const ofKind = (kind: CellKind, ...headers: string[]) => headers.map((header) => ({ header, kind }));
  const columns = [
    ...ofKind('text', 'Form', 'Reference', 'Corrects receipt', 'Type', 'Direction'),
    ...ofKind('date', 'Date'),
    ...ofKind('text', 'Currency'),
    ...ofKind('number', 'Amount', `Value in ${tenant.baseCurrency}`),
    ...ofKind('text', ...FIELDS.map((field) => DETAIL_NAMES[field])),
  ];
  const rows = report.lines.map((line) => [
    formOf(report, tenant),
    line.referenceNo,
    line.correctsReceiptNo,
    KIND_NAMES[line.kind],
    directionOf(line),
    line.movedOn,
    line.currency,
    line.amount,
    line.baseAmount,
    ...FIELDS.map((field) => line[field] ?? ''),
  ]);
  return buffer(xlsxChunks(columns, [rows], { firstSheetName: report.referenceNo }));
}

export async function inOwnLayout(
  report: Report,
  tenant: Tenant,
  format: 'xml' | 'xlsx',
): Promise<FileContent> {
  const name = `${formOf(report, tenant)}-${report.referenceNo}.${format}`;
  return format === 'xml'
    ? { name, contentType: 'application/xml', content: xmlOf(report, tenant) }
    : { name, contentType: XLSX_TYPE, content: await spreadsheetOf(report, tenant) };
}
