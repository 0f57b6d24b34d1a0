import { z } from 'zod';

export const sheetFormat = z.enum(['csv', 'xlsx']);
export type SheetFormat = z.output<typeof sheetFormat>;

export type CellKind = 'text' | 'number' | 'date' | 'moment';

export interface SheetColumn {
  readonly header: string;
  readonly kind: CellKind;
}

/** Numbers are decimal strings, dates `YYYY-MM-DD`, and moments `YYYY-MM-DD HH:mm:ss` on the reader's clock. */
export type SheetRow = readonly (string | null)[];
export type SheetPages = AsyncIterable<readonly SheetRow[]> | Iterable<readonly SheetRow[]>;

export const isDecimal = (value: string) => /^-?\d+(\.\d+)?$/.test(value);

/** Returns a function that writes a moment for a sheet. Swedish is the locale whose own format is ISO's. */
export function wallClockIn(timeZone: string | undefined): (moment: string | Date) => string {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return (moment) => format.format(new Date(moment));
}
