import type { CalendarDate } from '#shared/calendar/date';
import { addBusinessDays, openIn, rollTo } from '#shared/calendar/value-date';
import type { ReadContext } from '#gateway/platform/commands/context';
import { calendarOf } from '../../market/pricing/index.js';
import { todayOf } from '../../parties/tenants/index.js';

/** Counts from today or, when the currency's banks are shut today, from the next day that they open. */
export async function businessDaysOn(
  context: ReadContext,
  currency: string,
  days: number,
): Promise<CalendarDate> {
  const isOpen = openIn([currency], (await calendarOf(context)).isHoliday);
  return addBusinessDays(isOpen, rollTo(isOpen, await todayOf(context)), days);
}
