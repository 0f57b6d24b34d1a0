import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { tidyRows, Unreadable, type Workbook } from './table.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 60;

/** Chinese text is runs of high bytes, where a Western accent is a lone one among letters. */
function looksChinese(content: Buffer): boolean {
  const runs = content.toString('latin1').match(/[\x80-\xff]+/g) ?? [];
  return runs.some((run) => run.length >= 4) && !iconv.decode(content, 'gb18030').includes('\uFFFD');
}

function encodingOf(content: Buffer): string {
  const start = [...content.subarray(0, 200)];
  const zerosAt = (parity: number) =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if ((start[0] === 0xff && start[1] === 0xfe) || zerosAt(1) > start.length / 4) return 'utf16le';
  if ((start[0] === 0xfe && start[1] === 0xff) || zerosAt(0) > start.length / 4) return 'utf16be';
  if (isUtf8(content)) return 'utf8';
  return looksChinese(content) ? 'gb18030' : 'windows-1252';
}

/** The delimiter under which the most rows have the same, largest number of cells. A title line cannot sway it. */
function delimiterOf(text: string): string {
  function fit(delimiter: string): number {
    const widths = Papa.parse<string[]>(text, {
      delimiter,
      preview: SAMPLE_ROWS,
      skipEmptyLines: true,
    }).data.map((cells) => cells.length);
    return Math.max(
      0,
      ...widths.map((width) => (width - 1) * widths.filter((other) => other === width).length),
    );
  }
  return DELIMITERS.reduce((best, delimiter) => (fit(delimiter) > fit(best) ? delimiter : best));
}

/** `="0123"` and `'0123` are how spreadsheets are made to keep text as it is. */
const unwrap = (cell: string) =>
  cell
    .replace(/^\s*="(.*)"\s*$/, '$1')
    .replace(/^\s*"(.*)"\s*$/, '$1')
    .replace(/^'(?=[\d+=@-])/, '');

export function readCsv(content: Buffer): Workbook {
  const decoded = iconv
    .decode(content, encodingOf(content))
    .replace(/\r\r?\n?/g, '\n')
    .replace(/\cZ\s*$/, '');
  if (decoded.includes('\0')) throw new Unreadable('it is not text');
  // Excel's first line can name the delimiter.
  const [hint, named] = /^"?sep=(.)"?\n/i.exec(decoded) ?? [''];
  const text = decoded.slice(hint.length);
  const delimiter = named ?? delimiterOf(text);

  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const brokenQuote = errors.find((error) => error.type === 'Quotes');
  if (brokenQuote)
    throw new Unreadable(
      `row ${(brokenQuote.row ?? 0) + 1} has a quotation mark that is not closed properly`,
    );
  return { delimiter, sheets: [tidyRows(data.map((cells) => cells.map(unwrap)))] };
}
