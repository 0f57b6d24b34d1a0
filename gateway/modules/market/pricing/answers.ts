import { sql } from 'kysely';
import { outdatedRows } from '#gateway/platform/db/prune';
import { workAhead } from '#gateway/platform/time/rewind';

export const answers = [
  outdatedRows.answer((before) => ({ table: 'quotes', where: sql`expires_at < ${before} and not booked` })),
  workAhead.answer((now) => [
    sql`update quotes set expires_at = ${now} where created_at > ${now}`,
    sql`delete from candles where start_ms > ${now.getTime()}`,
  ]),
];
