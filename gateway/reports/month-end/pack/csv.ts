// A pack's tables as CSV, and back again as the same cells.
import Papa from 'papaparse';
import { csvChunks } from '#shared/files/sheet/csv';

export type Cells = readonly string[];

export interface Table {
  readonly file: string;
  readonly headers: Cells;
  /** How many of the first columns name a row. */
  readonly keys: number;
  readonly rows: readonly Cells[];
}

/** An apostrophe is put before text that starts like a formula, so one that is really there is doubled. */
const guarded = (cells: Cells) => cells.map((cell) => (cell.startsWith("'") ? `'${cell}` : cell));
const unguarded = (cell: string) => (cell.startsWith("'") ? cell.slice(1) : cell);

export function csvOf(headers: Cells, pages: AsyncIterable<readonly Cells[]> | Iterable<readonly Cells[]>) {
  async function* guardedPages() {
    for await (const page of pages) yield page.map(guarded);
  }
  return csvChunks(
    headers.map((header) => ({ header, kind: 'number' })),
    guardedPages(),
  );
}

/** The headings are row 1, as in a spreadsheet. */
export function forEachRow(content: Uint8Array, visit: (cells: Cells, row: number) => void): void {
  let row = 0;
  Papa.parse<string[]>(new TextDecoder().decode(content), {
    delimiter: ',',
    skipEmptyLines: true,
    step: ({ data }) => visit(data.map(unguarded), ++row),
  });
}
