import type { CalendarDate } from '#shared/calendar/date';
import { isShippedHoliday } from '#shared/calendar/holidays';
import { spotDate } from '#shared/calendar/value-date';
import { tradeDateAt } from '#shared/calendar/zone';
import type { Pair } from '#shared/money/pair';

export function spotDateAt(pair: Pair, now: Date): CalendarDate {
  return spotDate(pair, tradeDateAt(now), isShippedHoliday);
}
