import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { MOST_DAYS_AHEAD, redating, workAhead } from '#gateway/platform/time/rewind';

export const answers = [
  redating({ table: 'zai_accounts', columns: ['due_at'] }),
  redating({ table: 'zai_transactions', columns: ['due_at'] }),
  redating({ table: 'zai_searches', columns: ['due_at', 'started_at'] }),
  workAhead.answer((now) => [
    sql`update zai_searches set searched_to = ${new Date(now.getTime() - MOST_DAYS_AHEAD * DAY_MS)} where searched_to > ${now}`,
  ]),
];
