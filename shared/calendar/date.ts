/** A calendar day as `YYYY-MM-DD`. It has no time zone, and two compare correctly as strings. */
export type CalendarDate = string;

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const midnightUtc = (date: CalendarDate) => new Date(`${date}T00:00:00Z`);
const dateAt = (utcMs: number): CalendarDate => new Date(utcMs).toISOString().slice(0, 10);

export function addDays(date: CalendarDate, days: number): CalendarDate {
  return dateAt(midnightUtc(date).getTime() + days * DAY_MS);
}

export function lastDayOfMonth(date: CalendarDate, monthsLater = 0): CalendarDate {
  const day = midnightUtc(date);
  return dateAt(Date.UTC(day.getUTCFullYear(), day.getUTCMonth() + monthsLater + 1, 0));
}

/** 31 January plus one month is the last day of February. */
export function addMonths(date: CalendarDate, months: number): CalendarDate {
  const last = lastDayOfMonth(date, months);
  const sameDay = last.slice(0, 8) + date.slice(8);
  return sameDay < last ? sameDay : last;
}

export function sameMonth(one: CalendarDate, other: CalendarDate): boolean {
  return one.slice(0, 7) === other.slice(0, 7);
}

export function isWeekend(date: CalendarDate): boolean {
  return midnightUtc(date).getUTCDay() % 6 === 0;
}

export function daysBetween(from: CalendarDate, to: CalendarDate): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

/** Both ends are included. */
export function daysFrom(from: CalendarDate, to: CalendarDate): CalendarDate[] {
  return Array.from({ length: Math.max(0, daysBetween(from, to) + 1) }, (_, index) => addDays(from, index));
}
