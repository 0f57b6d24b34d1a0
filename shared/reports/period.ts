import type { z } from 'zod';
import { addDays, addMonths, lastDayOfMonth, type CalendarDate } from '../calendar/date.js';
import { date } from '../contract/fields.js';
import { rule } from '../contract/validation.js';

/** Days in the tenant's time zone. Both are included. */
export interface Period {
  readonly from: CalendarDate;
  readonly to: CalendarDate;
}

export const periodFields = { from: date, to: date };

export function checkPeriod({ from, to }: Period, context: z.RefinementCtx): void {
  if (to < from)
    context.addIssue({
      code: 'custom',
      path: ['to'],
      message: rule('The end cannot be before the start', '结束日期不能早于开始日期'),
    });
}

export const NAMED_PERIODS = [
  'today',
  'yesterday',
  'last7Days',
  'last30Days',
  'thisMonth',
  'lastMonth',
  'thisYear',
  'allTime',
] as const;
export type NamedPeriod = (typeof NAMED_PERIODS)[number];

/** The last 7 and 30 days end yesterday, so that reports on a schedule neither overlap nor leave a gap. */
export function periodNamed(name: NamedPeriod, today: CalendarDate): Period {
  const [yesterday, first] = [addDays(today, -1), `${today.slice(0, 8)}01`];
  return {
    today: { from: today, to: today },
    yesterday: { from: yesterday, to: yesterday },
    last7Days: { from: addDays(today, -7), to: yesterday },
    last30Days: { from: addDays(today, -30), to: yesterday },
    thisMonth: { from: first, to: today },
    lastMonth: { from: addMonths(first, -1), to: lastDayOfMonth(today, -1) },
    thisYear: { from: `${today.slice(0, 4)}-01-01`, to: today },
    allTime: { from: '1970-01-01', to: today },
  }[name];
}
