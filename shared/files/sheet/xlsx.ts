// The one XLSX writer. It works a page at a time, in Node and in the browser, so that an export of any length fits in memory.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { DAY_MS } from '../../calendar/date.js';
import {
  isDecimal,
  SUMMARY_KINDS,
  type CellKind,
  type SheetColumn,
  type SheetPages,
  type SheetRow,
  type SheetSummary,
} from './sheet.js';
import { MAX_DECIMALS, partsFor, SHEET_END, sheetStart, STYLE, SUMMARY_START } from './xlsx-parts.js';

const EXCEL_ROWS = 1_048_576;
const EXCEL_DIGITS = 15;
const EPOCH_MS = Date.UTC(1899, 11, 30);
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

function escaped(text: string): string {
  return (
    text
      .replace(/[&<>]|[^\t\n\P{Cc}]|[\uFFFE\uFFFF]/gu, (character) => ENTITIES[character] ?? ' ')
      // Excel would read `_x0041_` as the letter A.
      .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
  );
}

const lettersOf = (index: number): string =>
  (index < 26 ? '' : lettersOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** Text is typed as text, so a formula stays inert and an account number keeps every digit. */
const textCell = (at: string, text: string, style: number) =>
  `<c r="${at}" s="${style}" t="inlineStr"><is><t>${escaped(text)}</t></is></c>`;

function cellOf(at: string, value: string, kind: CellKind): string {
  if (kind === 'number' && isDecimal(value) && value.replace(/^[-0.]+|\./g, '').length <= EXCEL_DIGITS) {
    const decimals = Math.min(MAX_DECIMALS, value.split('.')[1]?.length ?? 0);
    return `<c r="${at}" s="${STYLE.number + decimals}"><v>${value}</v></c>`;
  }
  if (kind === 'date' || kind === 'moment') {
    // A fraction of a day is inexact. A quarter of a millisecond keeps a reader that truncates on the right second.
    const ms = kind === 'date' ? Date.parse(value) : Date.parse(`${value.replace(' ', 'T')}Z`) + 0.25;
    const days = (ms - EPOCH_MS) / DAY_MS;
    if (days > 0) return `<c r="${at}" s="${STYLE[kind]}"><v>${days}</v></c>`;
  }
  return textCell(at, value, STYLE.text);
}

const rowWriter = (kinds: readonly CellKind[]) => {
  const placed = kinds.map((kind, index) => ({ kind, letters: lettersOf(index) }));
  return (row: SheetRow, line: number) =>
    `<row r="${line}">${placed.map(({ letters, kind }, index) => (row[index] ? cellOf(letters + line, row[index], kind) : '')).join('')}</row>`;
};

interface Options {
  readonly rowsPerSheet?: number;
  readonly firstSheetName?: string;
  readonly summary?: SheetSummary;
}

/** Rows beyond what a sheet can hold continue on another, under the same headings. A sheet's name is not escaped. */
export async function* xlsxChunks(
  columns: readonly SheetColumn[],
  pages: SheetPages,
  { rowsPerSheet = EXCEL_ROWS, firstSheetName = 'Sheet1', summary }: Options = {},
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  const open = (path: string) => {
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    return file;
  };
  const header = `<row r="1">${columns.map(({ header }, index) => textCell(`${lettersOf(index)}1`, header, STYLE.header)).join('')}</row>`;
  const rowOf = rowWriter(columns.map(({ kind }) => kind));

  let [sheetCount, line] = [1, 1];
  let sheet = open('xl/worksheets/sheet1.xml');
  let xml = sheetStart(columns.length) + header;
  for await (const page of pages) {
    for (const row of page) {
      if (line === rowsPerSheet) {
        sheet.push(strToU8(xml + SHEET_END), true);
        sheet = open(`xl/worksheets/sheet${++sheetCount}.xml`);
        [xml, line] = [sheetStart(columns.length) + header, 1];
      }
      xml += rowOf(row, ++line);
    }
    sheet.push(strToU8(xml));
    xml = '';
    yield* ready.splice(0);
  }
  sheet.push(strToU8(xml + SHEET_END), true);
  const names = Array.from({ length: sheetCount }, (_, index) =>
    index === 0 ? firstSheetName : `Sheet${index + 1}`,
  );
  if (summary) {
    const rows = (await summary()).map((row, index) => rowWriter(SUMMARY_KINDS)(row, index + 1));
    open(`xl/worksheets/sheet${names.push('Summary')}.xml`).push(
      strToU8(SUMMARY_START + rows.join('') + SHEET_END),
      true,
    );
  }
  for (const [path, part] of partsFor(names)) open(path).push(strToU8(part), true);
  zip.end();
  yield* ready;
}
