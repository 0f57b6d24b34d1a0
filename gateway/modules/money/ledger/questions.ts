import type { CalendarDate } from '#shared/calendar/date';
import { rowsQuestion } from '#gateway/platform/question';

/** None of these days, and no day before one, can be reopened. */
export const finalDays = rowsQuestion<{ day: CalendarDate }>('which days are closed for good', ['day']);
