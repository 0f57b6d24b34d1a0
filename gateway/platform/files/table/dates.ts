import { addDays, type CalendarDate } from '#shared/calendar/date';
import { textOf, type Cell } from './table.js';

export type DateOrder = 'dayFirst' | 'monthFirst';

const MONTHS = [
  'january',
  'february',
  'march',
  'april',
  'may',
  'june',
  'july',
  'august',
  'september',
  'october',
  'november',
  'december',
];
const SPREADSHEET_EPOCH = '1899-12-30';

function dateFrom(year = '', month = '', day = ''): CalendarDate | undefined {
  const number = /^\d+$/.test(month) ? Number(month) : MONTHS.findIndex((name) => name.startsWith(month)) + 1;
  const date = `${year.padStart(4, '20')}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const parsed = new Date(`${date}T00:00:00Z`);
  return !Number.isNaN(parsed.getTime()) && parsed.toISOString().startsWith(date) ? date : undefined;
}

/** What the cell means in each order. Most spellings mean the same in both. */
function readingsOf(cell: Cell): Partial<Record<DateOrder, CalendarDate>> {
  const both = (date: CalendarDate | undefined) => ({ dayFirst: date, monthFirst: date });
  const text = textOf(cell)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[t ]\d{1,2}:\d\d.*$/, '')
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '');
  if (/^[4-6]\d{4}(\.\d+)?$/.test(text)) return both(addDays(SPREADSHEET_EPOCH, Math.floor(Number(text))));
  if (/^20\d{6}$/.test(text)) return both(dateFrom(text.slice(0, 4), text.slice(4, 6), text.slice(6)));

  const parts = text.split(/[\s/.,年月日-]+/).filter(Boolean);
  const [first = '', second = '', third = ''] = parts;
  if (parts.length !== 3 || !parts.every((part) => /^(\d\d?|\d{4}|[a-z]{3,})$/.test(part))) return {};
  if (/^\d{4}$/.test(first)) return both(dateFrom(first, second, third));
  if (!/^(\d\d|\d{4})$/.test(third)) return {};
  if (/^[a-z]/.test(second)) return both(dateFrom(third, second, first));
  if (/^[a-z]/.test(first)) return both(dateFrom(third, first, second));
  return { dayFirst: dateFrom(third, second, first), monthFirst: dateFrom(third, first, second) };
}

/** The order that the column's dates prove, such as by a day after the 12th, if they all prove the same one. */
export function dateOrderOf(cells: readonly Cell[]): DateOrder | undefined {
  const readings = [...new Set(cells.map(textOf))].map(readingsOf);
  const dayFirst = readings.some((reading) => reading.dayFirst && !reading.monthFirst);
  const monthFirst = readings.some((reading) => reading.monthFirst && !reading.dayFirst);
  return dayFirst === monthFirst ? undefined : dayFirst ? 'dayFirst' : 'monthFirst';
}

export interface DateReading {
  readonly date?: CalendarDate;
  /** It could be another date, and nothing says which. `date` is then the day-first one. */
  readonly isAmbiguous: boolean;
}

export function readDate(cell: Cell, order: DateOrder | undefined): DateReading {
  const readings = readingsOf(cell);
  if (order) return { date: readings[order], isAmbiguous: false };
  const { dayFirst, monthFirst } = readings;
  return {
    date: dayFirst ?? monthFirst,
    isAmbiguous: dayFirst !== undefined && monthFirst !== undefined && dayFirst !== monthFirst,
  };
}
