import { DateTime } from 'luxon';
import { addDays, type CalendarDate } from './date.js';

const TRADE_DAY_ROLLS = { zone: 'America/New_York', hour: 17 };

const lastAsked = new Map<string, DateTime>();

/** To the second. Looking up a zone's offset is slow, and most callers ask about the present. */
export function timeIn(zone: string, moment: Date): DateTime {
  const [ms, last] = [Math.floor(moment.getTime() / 1000) * 1000, lastAsked.get(zone)];
  const time = last?.toMillis() === ms ? last : DateTime.fromMillis(ms, { zone });
  lastAsked.set(zone, time);
  return time;
}

export function dateIn(timeZone: string, moment: Date): CalendarDate {
  return timeIn(timeZone, moment).toFormat('yyyy-MM-dd');
}

/** The moment at which clocks in the zone show `time` (`HH:mm`) on that date. */
export function momentIn(timeZone: string, date: CalendarDate, time: string): Date {
  return DateTime.fromISO(`${date}T${time}`, { zone: timeZone }).toJSDate();
}

export function tradeDateAt(moment: Date): CalendarDate {
  const { zone, hour } = TRADE_DAY_ROLLS;
  const date = dateIn(zone, moment);
  return timeIn(zone, moment).hour < hour ? date : addDays(date, 1);
}

export const endOfTradeDate = (date: CalendarDate) =>
  momentIn(TRADE_DAY_ROLLS.zone, date, `${TRADE_DAY_ROLLS.hour}:00`);
