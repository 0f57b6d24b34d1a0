import { timeIn } from '#shared/calendar/zone';
import { dealingRefusals } from '#shared/modules/market/pricing/market-settings';
import type { TradingHours } from '#shared/modules/market/pricing/settings';

/** A session that runs past midnight belongs to the day on which it opened. */
export function requireTradingHours(
  { weekdays, opens, closes, nonTradingDays }: TradingHours,
  timeZone: string,
  now: Date,
): void {
  const local = timeIn(timeZone, now);
  const time = local.toFormat('HH:mm');
  const isOvernight = closes < opens;
  const day = isOvernight && time < closes ? local.minus({ days: 1 }) : local;
  if (!weekdays.includes(day.weekday) || nonTradingDays.includes(day.toFormat('yyyy-MM-dd')))
    throw dealingRefusals.nonTradingDay();

  const isOpen =
    opens === closes || (isOvernight ? time >= opens || time < closes : time >= opens && time < closes);
  if (!isOpen) throw dealingRefusals.outsideTradingHours({ opens, closes, timeZone });
}
