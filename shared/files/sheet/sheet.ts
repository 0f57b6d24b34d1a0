import { z } from 'zod';

export const sheetFormat = z.enum(['csv', 'xlsx']);
export type SheetFormat = z.output<typeof sheetFormat>;

/** Rows below a CSV's table would be miscounted by a program that does not expect them. */
export const withSummary = z.boolean().optional().meta({
  description:
    'Ends a CSV with a blank line, its dates and its totals. An XLSX always has them, on its last sheet',
});

export type CellKind = 'text' | 'number' | 'date' | 'moment';

export interface SheetColumn {
  readonly header: string;
  readonly kind: CellKind;
}

/** Numbers are decimal strings, dates `YYYY-MM-DD`, and moments `YYYY-MM-DD HH:mm:ss` on the reader's clock. */
export type SheetRow = readonly (string | null)[];
export type SheetPages = AsyncIterable<readonly SheetRow[]> | Iterable<readonly SheetRow[]>;

/** Rows that say what a file is: a label, a text and a figure in each. They are asked for after the last page. */
export type SheetSummary = () => readonly SheetRow[] | Promise<readonly SheetRow[]>;
export const SUMMARY_KINDS = ['text', 'text', 'number'] as const;

export const isDecimal = (value: string) => /^-?\d+(\.\d+)?$/.test(value);

export const stampOf = (moment: Date, timeZone: string) => `${wallClockIn(timeZone)(moment)} ${timeZone}`;

/** Returns a function that writes a moment for a sheet. Swedish is the locale whose own format is ISO's. */
export function wallClockIn(timeZone: string | undefined): (moment: string | Date) => string {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return (moment) => format.format(new Date(moment));
}
