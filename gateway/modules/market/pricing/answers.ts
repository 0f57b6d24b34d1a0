import { sql } from 'kysely';
import { outdatedRows } from '#gateway/platform/db/prune';
import { redating, workAhead } from '#gateway/platform/time/rewind';
import { blockStartOf } from './record/block.js';

const QUOTES_KEPT = sql`interval '7 years'`;

export const answers = [
  // One that was booked stays with its deal.
  outdatedRows.answer((before) => ({
    table: 'quotes',
    where: sql`created_at < ${before}::timestamptz - ${QUOTES_KEPT} and not booked`,
  })),
  redating({ table: 'tenor_history', columns: ['changed_at'] }),
  workAhead.answer((now) => [
    sql`update quotes set expires_at = ${now} where created_at > ${now}`,
    sql`delete from candles where start_ms > ${now.getTime()}`,
    sql`delete from market_blocks where start_ms >= ${blockStartOf(now.getTime())} and last_ms > ${now.getTime()}`,
  ]),
];
