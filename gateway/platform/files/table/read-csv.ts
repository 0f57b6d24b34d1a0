import Papa from 'papaparse';
import { decodeText } from '../decode.js';
import { tidyRows, Unreadable, type Workbook } from './table.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 60;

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
  const decoded = decodeText(content)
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
