/** A spreadsheet's own numbers are marked, because they are never subject to a decimal comma. */
export type Cell = string | NumberCell;

interface NumberCell {
  readonly number: string;
  readonly shown?: string;
  /** What its format writes beside it, such as `€`. */
  readonly unit?: string;
}

export interface TableRow {
  /** Counted from 1, as a spreadsheet shows it. */
  readonly line: number;
  readonly cells: readonly Cell[];
  /** Hidden, filtered out or struck through in its workbook. */
  readonly isHidden?: true;
}

/** A file's sheets, without their empty rows. A CSV file has one. */
export interface Workbook {
  readonly sheets: readonly (readonly TableRow[])[];
  /** In XLSX, one for each sheet. */
  readonly tabs?: readonly { readonly name: string; readonly isSkipped: boolean }[];
  readonly delimiter?: string;
}

export const textOf = (cell: Cell | undefined): string =>
  typeof cell === 'object' ? cell.number : (cell ?? '');

/** For an identifier, which a spreadsheet may hold as 62000 and show as `062-000`. */
export const shownOf = (cell: Cell | undefined): string =>
  (typeof cell === 'object' && cell.shown) || textOf(cell);

/** The reader's own explanation of why a file cannot be read. */
export class Unreadable extends Error {}

const MAX_COLUMNS = 200;

/** Trims every cell of spaces and invisible characters, and drops the rows that are left empty. */
export function tidyRows(rows: readonly (readonly Cell[])[], firstLine = 1): TableRow[] {
  const tidy = (cell: Cell) =>
    typeof cell === 'string'
      ? cell
          .replace(/[\u200B-\u200F\uFEFF]/g, '')
          .replace(/[\s\p{Cc}]+/gu, ' ')
          .trim()
          .normalize()
      : cell;
  return rows
    .map((cells, index) => ({ line: firstLine + index, cells: cells.slice(0, MAX_COLUMNS).map(tidy) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ''));
}
