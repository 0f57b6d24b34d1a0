import { createHash } from 'node:crypto';
import {
  batchRefusals,
  type BatchChanges,
  type BatchReading,
} from '#shared/modules/transfers/batches/contract';
import { MAX_BATCH_ROWS, type BatchColumn } from '#shared/modules/transfers/batches/fields';
import type { CalendarDate } from '#shared/calendar/date';
import { isCurrency } from '#shared/money/currency';
import { groupDigits } from '#shared/money/money';
import type { Language } from '#shared/text/language';
import type { FileContent } from '#gateway/platform/files/file';
import { decimalMarkOf } from '#gateway/platform/files/table/amounts';
import { findLayout, type Mapping } from '#gateway/platform/files/table/columns';
import { dateOrderOf } from '#gateway/platform/files/table/dates';
import { readTable } from '#gateway/platform/files/table/read-table';
import type { TableRow } from '#gateway/platform/files/table/table';
import { mapInTurns } from '#gateway/platform/turns';
import { cellsOf, misalignmentOf, type Shape } from './cells.js';
import { readRow, type Conventions, type ReadRow } from './read-row.js';
import { HEADINGS } from './vocabulary.js';

export interface BatchFile {
  readonly name: string;
  readonly columns: readonly string[];
  readonly conventions: Conventions;
  readonly rows: readonly ReadRow[];
  /** The same for the same payments, however the file was saved or sorted. */
  readonly fingerprint: string;
}

function mappingFrom(columns: readonly string[]): Mapping<BatchColumn> {
  return Object.fromEntries(
    columns.map((entry) => entry.split(':')).map(([field, index]) => [field, Number(index)]),
  ) as Mapping<BatchColumn>;
}

async function layoutOf(files: readonly FileContent[]) {
  const [file, another] = files;
  if (!file || another) throw batchRefusals.oneFileOnly();
  const { sheets, delimiter } = await readTable(file, MAX_BATCH_ROWS);
  const layout = findLayout(sheets, HEADINGS);
  if (layout.rows.length === 0) throw batchRefusals.noPaymentRows({ name: file.name });
  if (layout.sheetsWithHeader > 1) throw batchRefusals.severalSheets({ name: file.name });
  if (layout.rows.length > MAX_BATCH_ROWS || sheets.some((sheet) => sheet.length >= MAX_BATCH_ROWS + 100))
    throw batchRefusals.tooManyRows({ limit: groupDigits(String(MAX_BATCH_ROWS)) });
  return { ...layout, name: file.name, delimiter };
}

/** From the cells as they were uploaded, so that no edit and no row left out changes how another row is read. */
function writingOf(rows: readonly TableRow[], shape: Shape) {
  const aligned = rows.filter((row) => !misalignmentOf(row, shape));
  const column = (field: BatchColumn) => aligned.map((row) => row.cells[shape.mapping[field] ?? -1] ?? '');
  const hasComma = column('amount').some((cell) => typeof cell === 'string' && /,\d\d?$/.test(cell));
  return {
    // Spreadsheets separate with commas only where the decimal mark is a point.
    decimalMark:
      decimalMarkOf(column('amount')) ?? (shape.delimiter === ',' && !hasComma ? ('.' as const) : undefined),
    dateOrder: dateOrderOf(column('paymentDate')),
  };
}

/** Batches that are stored were given theirs in just this way. */
async function fingerprintOf(rows: readonly ReadRow[]): Promise<string> {
  const identities = await mapInTurns(rows, ({ line, payment, amount, paymentDate, values }) => {
    const { name = '', countryCode, currencyCode, bankCode, accountNumber } = payment?.beneficiary ?? {};
    const account =
      payment && [name.toLowerCase(), countryCode, currencyCode, bankCode, accountNumber].join('|');
    return JSON.stringify([account ?? line, amount, paymentDate, values.reference, values.invoiceNumber]);
  });
  return createHash('sha256').update(identities.sort().join()).digest('hex');
}

/** What the file and its edits say, before anything is looked up. */
export async function readBatchFile(
  files: readonly FileContent[],
  reading: BatchReading,
  { edits = {}, leaveOut = [] }: BatchChanges,
  reader: { today: CalendarDate; language: Language },
): Promise<BatchFile> {
  const { name, columns, delimiter, ...layout } = await layoutOf(files);
  const mapping = reading.columns ? mappingFrom(reading.columns) : layout.mapping;
  const amountHeading = columns[mapping.amount ?? -1] ?? '';
  const currency = amountHeading.match(/\b[A-Z]{3}\b/g)?.find(isCurrency);
  const shape = { mapping, columnCount: columns.length, delimiter, amountHeading, currency };
  const { decimalMark, dateOrder } = writingOf(layout.rows, shape);
  const conventions = { ...shape, ...reader, decimalMark, dateOrder: reading.dateOrder ?? dateOrder };

  const lines = new Set(layout.rows.map(({ line }) => line));
  const stray = [...Object.keys(edits).map(Number), ...leaveOut].find((line) => !lines.has(line));
  if (stray !== undefined) throw batchRefusals.noSuchRow({ name, line: stray });

  const rows = await mapInTurns(layout.rows, (row) =>
    readRow(row.line, cellsOf(row, shape, edits[row.line]), conventions),
  );
  return { name, columns, conventions, rows, fingerprint: await fingerprintOf(rows) };
}
