import { baseOf, counterOf, type Pair } from '../money/pair.js';
import { addDays, addMonths, isWeekend, lastDayOfMonth, sameMonth, type CalendarDate } from './date.js';

export type IsHoliday = (currency: string, date: CalendarDate) => boolean;
export type IsOpen = (date: CalendarDate) => boolean;

/** `SPOT`, or a count of weeks, months or years from spot. */
export const TENOR = /^(?:SPOT|([1-9]\d?)([WMY]))$/;

const MAX_CLOSED_DAYS = 366;

export function openIn(currencies: readonly string[], isHoliday: IsHoliday): IsOpen {
  return (date) => !isWeekend(date) && !currencies.some((currency) => isHoliday(currency, date));
}

/** Crosses settle through USD, so its holidays close every pair. */
export function openFor(pair: Pair, isHoliday: IsHoliday): IsOpen {
  return openIn([baseOf(pair), counterOf(pair), 'USD'], isHoliday);
}

/** The date itself if it is open, else the nearest open day in the direction of `step`. */
export function rollTo(isOpen: IsOpen, date: CalendarDate, step: 1 | -1 = 1): CalendarDate {
  for (let days = 0; days <= MAX_CLOSED_DAYS; days++) {
    const candidate = addDays(date, days * step);
    if (isOpen(candidate)) return candidate;
  }
  throw new RangeError(`No open day within a year of ${date}`);
}

export function addBusinessDays(isOpen: IsOpen, date: CalendarDate, days: number): CalendarDate {
  let result = date;
  for (let counted = 0; counted < days; counted++) result = rollTo(isOpen, addDays(result, 1));
  return result;
}

/**
 * Each currency counts its own two business days and the later one wins. USD is left out of the count,
 * because its holiday on T+1 is ignored: EURUSD dealt on 3 July settles on the 5th, despite the 4th.
 */
export function spotDate(pair: Pair, tradeDate: CalendarDate, isHoliday: IsHoliday): CalendarDate {
  const lagDays = pair === 'USDCAD' || pair === 'CADUSD' ? 1 : 2;
  const latest = [baseOf(pair), counterOf(pair)]
    .filter((currency) => currency !== 'USD')
    .map((currency) => addBusinessDays(openIn([currency], isHoliday), tradeDate, lagDays))
    .reduce((one, other) => (one > other ? one : other));
  return rollTo(openFor(pair, isHoliday), latest);
}

function modifiedFollowing(isOpen: IsOpen, date: CalendarDate): CalendarDate {
  const following = rollTo(isOpen, date);
  return sameMonth(following, date) ? following : rollTo(isOpen, date, -1);
}

export function valueDate(
  pair: Pair,
  tradeDate: CalendarDate,
  tenor: string,
  isHoliday: IsHoliday,
): CalendarDate {
  const match = TENOR.exec(tenor);
  if (!match) throw new RangeError(`${tenor} is not a tenor`);
  const spot = spotDate(pair, tradeDate, isHoliday);
  if (tenor === 'SPOT') return spot;

  const isOpen = openFor(pair, isHoliday);
  const count = Number(match[1]);
  if (match[2] === 'W') return modifiedFollowing(isOpen, addDays(spot, 7 * count));

  const months = match[2] === 'Y' ? 12 * count : count;
  const spotEndsItsMonth = !sameMonth(spot, addBusinessDays(isOpen, spot, 1));
  return spotEndsItsMonth
    ? rollTo(isOpen, lastDayOfMonth(spot, months), -1)
    : modifiedFollowing(isOpen, addMonths(spot, months));
}
