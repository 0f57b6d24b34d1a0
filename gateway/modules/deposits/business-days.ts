import type { CalendarDate } from '#shared/calendar/date';
import { addBusinessDays, openIn, rollTo } from '#shared/calendar/value-date';
import { dateIn } from '#shared/calendar/zone';
import type { ReadContext } from '#gateway/platform/commands/context';
import { calendarOf } from '../pricing/index.js';
import { tenantOf } from '../tenants/index.js';

export async function todayOf(context: ReadContext): Promise<CalendarDate> {
  return dateIn((await tenantOf(context)).timeZone, context.now);
}

/** Counts from today or, when the currency's banks are shut today, from the next day that they open. */
export async function businessDaysOn(
  context: ReadContext,
  currency: string,
  days: number,
): Promise<CalendarDate> {
  const isOpen = openIn([currency], (await calendarOf(context)).isHoliday);
  return addBusinessDays(isOpen, rollTo(isOpen, await todayOf(context)), days);
}
