import Papa from 'papaparse';
import {
  isDecimal,
  SUMMARY_KINDS,
  type CellKind,
  type SheetColumn,
  type SheetPages,
  type SheetRow,
  type SheetSummary,
} from './sheet.js';

/** Without it, Excel reads the file in the machine's own code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
const inert = (text: string) => (/^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) ? `'${text}` : text);

export async function* csvChunks(
  columns: readonly SheetColumn[],
  pages: SheetPages,
  summary?: SheetSummary,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const cellsOf = (kinds: readonly CellKind[]) => (row: SheetRow) =>
    row.map((value, index) =>
      value === null ? '' : kinds[index] === 'number' && isDecimal(value) ? value : inert(value),
    );
  const linesOf = (rows: string[][]) => (rows.length === 0 ? '' : `${Papa.unparse(rows)}\r\n`);

  let head = BYTE_ORDER_MARK + linesOf([columns.map(({ header }) => inert(header))]);
  for await (const page of pages) {
    yield encoder.encode(head + linesOf(page.map(cellsOf(columns.map(({ kind }) => kind)))));
    head = '';
  }
  if (head) yield encoder.encode(head);
  if (summary) yield encoder.encode(`\r\n${linesOf((await summary()).map(cellsOf(SUMMARY_KINDS)))}`);
}
