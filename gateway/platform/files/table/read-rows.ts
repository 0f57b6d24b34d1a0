import type { RefusalKind } from '#shared/contract/refusal';
import type { FileContent } from '../file.js';
import { decimalMarkOf, mayBeOneAmount, readAmount } from './amounts.js';
import { findLayout } from './columns.js';
import { namesOtherCurrency } from './currency-marks.js';
import { dateOrderOf, readDate, type DateOrder } from './dates.js';
import { readTable } from './read-table.js';
import { shownOf, textOf, type Cell } from './table.js';

/** A row as the file has it, with the first problem of each field. */
export interface ReadRow {
  readonly line: number;
  readonly values: Record<string, string>;
  readonly problems: Map<string, string>;
}

type Reading = { readonly value: string } | { readonly problem: string };

interface Column {
  readonly headings: readonly [string, ...string[]];
  readonly kind?: 'amount' | 'percent' | 'date';
  readonly required?: true;
}

interface Form {
  readonly fields: readonly (readonly [field: string, column: Column])[];
  readonly maxRows: number;
  /** For a file that cannot be used at all. It is given `name` and `cause`. */
  readonly refusal: RefusalKind;
  readonly dateOrder?: DateOrder;
  /** The currency that an amount must be in, from the fields before it. */
  readonly currencyOf: (field: string, values: ReadRow['values']) => string | undefined;
}

/** A spreadsheet holds 0.5% as 0.005. */
function withoutSign(cell: Cell): Cell {
  if (typeof cell === 'string') return cell.replace(/\s*%$/, '');
  return cell.shown?.endsWith('%') ? { number: cell.shown.slice(0, -1) } : cell;
}

const SCALE = /\b(bps?|basis|pips?|points|cents|thousands?|millions?|000s?)\b|(^|[\s$])(k|mn?)$|[千万]|基点/i;
const PERIOD = /day|week|month|year/i;

/** A column is found without the brackets of its heading, which may give a unit that changes every figure. */
function hasOtherUnit(heading: string, { kind, headings }: Column): boolean {
  if (kind !== 'amount' && kind !== 'percent') return false;
  const note = /\((.*)\)/.exec(heading.normalize('NFKC'))?.[1] ?? '';
  const [given, own] = [note, headings.join()].map((text) => PERIOD.exec(text)?.[0].toLowerCase());
  return SCALE.test(note) || Boolean(kind === 'amount' && given && own && given !== own);
}

function readCell(
  cell: Cell,
  { kind, required }: Column,
  mark: '.' | ',' | undefined,
  order: DateOrder | undefined,
): Reading {
  const text = textOf(cell);
  if (text === '') return required ? { problem: 'This is needed' } : { value: '' };
  if (/^\d([.,]\d+)?E\+\d+$/i.test(text))
    return {
      problem:
        'A spreadsheet turned this into scientific notation, and its digits are lost. Format the column as text and type it again',
    };
  if (kind === 'amount' || kind === 'percent') {
    const reading = readAmount(kind === 'percent' ? withoutSign(cell) : cell, mark);
    if ('amount' in reading) return { value: reading.amount };
    return {
      problem:
        reading.problem === 'ambiguous'
          ? 'The separator could mark thousands or decimals. Write it without grouping'
          : 'This is not a positive number',
    };
  }
  if (kind !== 'date') return { value: shownOf(cell) };
  const { date, isAmbiguous } = readDate(cell, order);
  if (isAmbiguous)
    return { problem: 'This could be day first or month first. Say which, or write it as YYYY-MM-DD' };
  return date ? { value: date } : { problem: 'This is not a date. Write it as YYYY-MM-DD' };
}

/** Reads one table whose rows each name a `client`, finding its columns by their headings. */
export async function readRows(
  files: readonly FileContent[],
  { fields, maxRows, refusal, dateOrder, currencyOf }: Form,
) {
  const [file, another] = files;
  const unusable = (cause: string) => refusal({ name: file?.name ?? '', cause });
  if (!file || another) throw unusable('upload one file at a time');
  const { sheets, delimiter } = await readTable(file, maxRows);
  const { columns, mapping, rows, sheetsWithHeader } = findLayout(
    sheets,
    Object.fromEntries(fields.map(([field, { headings }]) => [field, headings])),
  );
  const missing = fields.filter(([field, { required }]) => required && mapping[field] === undefined);
  if (rows.length === 0) throw unusable('it has no rows');
  if (missing.length > 0)
    throw unusable(
      `it needs exactly one column for each of: ${missing.map(([, { headings }]) => headings[0]).join(', ')}`,
    );
  if (sheetsWithHeader > 1)
    throw unusable('several of its sheets hold such a table. Save each as a file of its own');
  if (rows.length > maxRows || sheets.some((sheet) => sheet.length >= maxRows + 100))
    throw unusable(`it has more than ${maxRows} rows. Split it`);

  for (const [field, column] of fields) {
    const heading = columns[mapping[field] ?? -1] ?? '';
    if (hasOtherUnit(heading, column))
      throw unusable(
        `the column "${heading.slice(0, 60)}" is in another unit. Give percentages, whole amounts and the template's periods`,
      );
  }

  const cellsOf = (wanted: Column['kind']) =>
    fields
      .filter(([, column]) => column.kind === wanted)
      .flatMap(([field]) => rows.map(({ cells }) => cells[mapping[field] ?? -1] ?? ''));
  const amounts = [...cellsOf('amount'), ...cellsOf('percent').map(withoutSign)];
  const hasComma = amounts.some((cell) => typeof cell === 'string' && /,\d\d?$/.test(cell));
  const mark = decimalMarkOf(amounts) ?? (delimiter === ',' && !hasComma ? '.' : undefined);
  const order = dateOrder ?? dateOrderOf(cellsOf('date'));

  const figures = fields.flatMap(([field, { kind }]) => (kind && kind !== 'date' ? mapping[field] : []));
  // In a column of figures, only one such as `000` is out of place.
  const isSplit = (cells: readonly Cell[], at: number) =>
    delimiter === ',' &&
    mayBeOneAmount(cells[at], cells[at + 1]) &&
    (!figures.includes(at + 1) || /^0\d/.test(textOf(cells[at + 1])));

  const read = rows.map(({ line, cells }): ReadRow => {
    const row: ReadRow = { line, values: {}, problems: new Map() };
    for (const [field, column] of fields) {
      const at = mapping[field] ?? -1;
      const cell = cells[at] ?? '';
      const reading = readCell(cell, column, mark, order);
      const value = 'value' in reading ? reading.value : textOf(cell);
      row.values[field] = /currencyCode$/i.test(field) ? value.toUpperCase() : value;
      const currency = column.kind === 'amount' && cell !== '' && currencyOf(field, row.values);
      if ('problem' in reading) row.problems.set(field, reading.problem);
      else if (currency && namesOtherCurrency(cell, columns[at] ?? '', currency))
        row.problems.set(field, "The amount names a currency other than the row's");
      else if (column.kind === 'amount' && at + 1 < columns.length && isSplit(cells, at))
        row.problems.set(field, 'A comma may have split this over two cells. Write it with its decimals');
    }
    if (cells.slice(columns.length).some((cell) => cell !== ''))
      row.problems.set(
        'client',
        'The row has more cells than the header. A value with a comma in it needs quotation marks',
      );
    return row;
  });
  const used = Object.values(mapping);
  return {
    name: file.name,
    rows: read,
    unusedColumns: columns.filter((heading, index) => heading !== '' && !used.includes(index)),
  };
}
