import type { CalendarDate } from '#shared/calendar/date';
import { isCalendarConfirmed, isShippedHoliday } from '#shared/calendar/holidays';
import { openFor, spotDate, valueDate } from '#shared/calendar/value-date';
import { tradeDateAt } from '#shared/calendar/zone';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import { pricingRefusals } from '#shared/pricing/contract';

export function spotDateAt(pair: Pair, now: Date): CalendarDate {
  return spotDate(pair, tradeDateAt(now), isShippedHoliday);
}

export function requireSettlementDate(pair: Pair, date: CalendarDate, now: Date): void {
  const [tradeDate, spot] = [tradeDateAt(now), spotDateAt(pair, now)];
  if (date < tradeDate) throw pricingRefusals.dateInPast({ date: tradeDate });
  if (!openFor(pair, isShippedHoliday)(date)) throw pricingRefusals.dateClosed({ date });
  if (date > spot) throw pricingRefusals.dateAfterSpot({ date: spot });
}

export function datesOfTenor(pair: Pair, tradeDate: CalendarDate, tenor: string) {
  const date = valueDate(pair, tradeDate, tenor, isShippedHoliday);
  return {
    valueDate: date,
    spotDate: spotDate(pair, tradeDate, isShippedHoliday),
    unconfirmedCalendars: [baseOf(pair), counterOf(pair)].filter(
      (currency) => !isCalendarConfirmed(currency, date),
    ),
  };
}
