import Papa from 'papaparse';
import { decodeText } from '../decode.js';
import { tidyRows, Unreadable, type Workbook } from './table.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 60;
const MOST_MENDED = 50;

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

/** Gives the cells of a line whose quotation marks do not pair. */
type Mend = (line: string, delimiter: string, row: number) => string[];

function parse(text: string, delimiter: string, mend?: Mend): string[][] {
  const options = { delimiter, newline: '\n' } as const;
  let [rows, rest]: [string[][], string] = [[], text];
  for (let mended = 0; ; mended++) {
    const { data, errors } = Papa.parse<string[]>(rest, options);
    const brokenQuote = errors.find((error) => error.type === 'Quotes');
    if (!brokenQuote) return rows.concat(data);
    const { row = 0 } = brokenQuote;
    rows = rows.concat(data.slice(0, row));
    const start = mend && row > 0 ? Papa.parse(rest, { ...options, preview: row }).meta.cursor : 0;
    const end = rest.indexOf('\n', start);
    // A last line with no end was cut short.
    if (!mend || end < 0 || mended === MOST_MENDED)
      throw new Unreadable(`row ${rows.length + 1} has a quotation mark that is not closed properly`);
    rows.push(mend(rest.slice(start, end), delimiter, rows.length + 1));
    rest = rest.slice(end + 1);
  }
}

export function readCsv(content: Buffer, mend?: Mend): Workbook {
  const decoded = decodeText(content)
    .replace(/\r\r?\n?/g, '\n')
    .replace(/\cZ\s*$/, '');
  if (decoded.includes('\0')) throw new Unreadable('it is not text');
  // Excel's first line can name the delimiter.
  const [hint, named] = /^"?sep=(.)"?\n/i.exec(decoded) ?? [''];
  const text = decoded.slice(hint.length);
  const delimiter = named ?? delimiterOf(text);
  const data = parse(text, delimiter, mend);
  return { delimiter, sheets: [tidyRows(data.map((cells) => cells.map(unwrap)))] };
}
