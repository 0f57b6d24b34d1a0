import { textOf, type TableRow } from './table.js';

/** For each field, the headings that mean it. */
export type Headings<Field extends string> = Readonly<Record<Field, readonly string[]>>;

/** For each field, the index of its column. */
export type Mapping<Field extends string> = Partial<Record<Field, number>>;

const HEADER_WITHIN_ROWS = 30;

const keyOf = (heading: string) =>
  heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\p{N}]/gu, '');

function columnsMeaning(row: TableRow, headings: readonly string[]): number[] {
  const keys = row.cells.map((cell) => keyOf(textOf(cell)));
  // The first heading of a field is its proper name, and beats the looser ones.
  const found = headings.map(keyOf).find((key) => keys.includes(key));
  return keys.flatMap((key, index) => (key === found ? [index] : []));
}

/** A field that two columns claim is left for the user to choose. */
function mappingOf<Field extends string>(row: TableRow, headings: Headings<Field>): Mapping<Field> {
  const entries = Object.entries<readonly string[]>(headings).map(
    ([field, names]) => [field, columnsMeaning(row, names)] as const,
  );
  return Object.fromEntries(
    entries.filter(([, columns]) => columns.length === 1).map(([field, [column]]) => [field, column]),
  ) as Mapping<Field>;
}

export interface Layout<Field extends string> {
  readonly columns: readonly string[];
  readonly mapping: Mapping<Field>;
  readonly rows: readonly TableRow[];
  /** How many of the sheets look like this kind of table. */
  readonly sheetsWithHeader: number;
}

function layoutOfSheet<Field extends string>(sheet: readonly TableRow[], headings: Headings<Field>) {
  const top = sheet.slice(0, HEADER_WITHIN_ROWS);
  const known = top.map((row) => Object.keys(mappingOf(row, headings)).length);
  const filled = top.map((row) => row.cells.filter((cell) => cell !== '').length);
  const isRecognised = Math.max(...known) >= 2;
  const at = isRecognised ? known.indexOf(Math.max(...known)) : filled.indexOf(Math.max(...filled));
  const header = sheet[at] ?? { line: 0, cells: [] };

  // A row with numbers in it is data, so a file with no header loses nothing.
  if (!isRecognised && header.cells.some((cell) => /\d\d/.test(textOf(cell)))) {
    return {
      isRecognised,
      columns: header.cells.map((cell, index) => `${index + 1}: ${textOf(cell)}`),
      mapping: {},
      rows: sheet.slice(at),
    };
  }
  const repeatsHeader = (row: TableRow) =>
    row.cells.every((cell, index) => textOf(cell) === textOf(header.cells[index]));
  return {
    isRecognised,
    columns: header.cells.map(textOf),
    mapping: mappingOf(header, headings),
    rows: sheet.slice(at + 1).filter((row) => !repeatsHeader(row)),
  };
}

/** Finds the sheet and the header row, below any title, and the column of each field. */
export function findLayout<Field extends string>(
  sheets: readonly (readonly TableRow[])[],
  headings: Headings<Field>,
): Layout<Field> {
  const layouts = sheets
    .map((sheet) => layoutOfSheet(sheet, headings))
    .filter((layout) => layout.rows.length > 0);
  const recognised = layouts.filter((layout) => layout.isRecognised);
  return {
    ...(recognised[0] ?? layouts[0] ?? { columns: [], mapping: {}, rows: [] }),
    sheetsWithHeader: recognised.length,
  };
}
