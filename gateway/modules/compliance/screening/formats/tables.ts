import { findLayout, type Headings } from '#gateway/platform/files/table/columns';
import { readCsv } from '#gateway/platform/files/table/read-csv';
import { readXlsx } from '#gateway/platform/files/table/read-xlsx';
import { textOf, Unreadable, type TableRow, type Workbook } from '#gateway/platform/files/table/table';
import type { Listing } from './listing.js';

export interface ListFile {
  readonly name: string;
  readonly content: Buffer;
}

export interface Table extends Workbook {
  /** Text that stops in the middle of a line, as a download that broke off does. */
  readonly endsAbruptly: boolean;
}

/** Each cell ends at a quotation mark before a delimiter, or else where the next quoted cell begins. */
function splitLoosely(line: string, delimiter: string): string[] {
  const next = `[${delimiter}]`;
  const cell = new RegExp(`(?:^|${next})(?:"(.*?)(?:"(?=${next}|$)|(?=${next}"|$))|([^${delimiter}]*))`, 'g');
  return [...line.matchAll(cell)].map(([, inQuotes, plain]) => inQuotes ?? plain ?? '');
}

/** With a listing, a row with a stray quotation mark is read as well as it can be. */
export async function tableOf(
  { name, content }: ListFile,
  listing?: Listing,
  maxSheetBytes?: number,
): Promise<Table> {
  if (content.toString('hex', 0, 4) === '504b0304')
    return { ...(await readXlsx(content, maxSheetBytes)), endsAbruptly: false };
  const mend = (line: string, delimiter: string, row: number) => {
    listing?.note(`Row ${row} of ${name}`, 'It has a stray quotation mark', 'Read as far as its line goes');
    return splitLoosely(line, delimiter);
  };
  const endsAbruptly = !/[\r\n\cZ]\0?$/.test(content.subarray(-2).toString('latin1'));
  return { ...readCsv(content, listing && mend), endsAbruptly };
}

export function requireLastRow({ endsAbruptly, sheets }: Table, columns: number, file = 'the file'): void {
  const last = sheets[0]?.at(-1);
  if (endsAbruptly && last && last.cells.length < columns)
    throw new Unreadable(
      `row ${last.line} of ${file} has ${last.cells.length} of ${columns} columns, so the file may be cut short`,
    );
}

/** The rows under a header, each as its line and its text by field. */
export function recordsUnder<Field extends string>(
  sheets: readonly (readonly TableRow[])[],
  headings: Headings<Field>,
  required: readonly NoInfer<Field>[],
) {
  const { columns, mapping, rows, sheetsWithHeader } = findLayout(sheets, headings);
  const missing = required.find((field) => mapping[field] === undefined);
  if (missing) throw new Unreadable(`it needs rows under one column headed "${headings[missing][0]}"`);
  if (sheetsWithHeader > 1) throw new Unreadable('it has the list on more than one sheet');
  const records = rows.map(({ line, cells }) => ({
    line,
    field: (name: Field) => textOf(cells[mapping[name] ?? -1]),
    isTooLong: cells.slice(columns.length).some((cell) => cell !== ''),
  }));
  return { records, columns: columns.length };
}

export function noteLongRows(
  listing: Listing,
  records: readonly { line: number; isTooLong: boolean }[],
  name: string,
): void {
  for (const { line } of records.filter(({ isTooLong }) => isTooLong))
    listing.note(`Row ${line} of ${name}`, 'It has more columns than the header', 'Read as it stands');
}
