import { DateTime } from 'luxon';
import { addDays, type CalendarDate } from './date.js';

const TRADE_DAY_ROLLS = { zone: 'America/New_York', hour: 17 };

export function dateIn(timeZone: string, moment: Date): CalendarDate {
  return DateTime.fromJSDate(moment, { zone: timeZone }).toFormat('yyyy-MM-dd');
}

/** The moment at which clocks in the zone show `time` (`HH:mm`) on that date. */
export function momentIn(timeZone: string, date: CalendarDate, time: string): Date {
  return DateTime.fromISO(`${date}T${time}`, { zone: timeZone }).toJSDate();
}

export function tradeDateAt(moment: Date): CalendarDate {
  const { zone, hour } = TRADE_DAY_ROLLS;
  const date = dateIn(zone, moment);
  return DateTime.fromJSDate(moment, { zone }).hour < hour ? date : addDays(date, 1);
}

export const endOfTradeDate = (date: CalendarDate) =>
  momentIn(TRADE_DAY_ROLLS.zone, date, `${TRADE_DAY_ROLLS.hour}:00`);
