import { sql } from 'kysely';
import { redating, workAhead } from '#gateway/platform/time/rewind';
import { firstEntry } from '../../parties/tenants/index.js';

export const answers = [
  // A deal that has yet to settle has no journal, but each day's end values it.
  firstEntry.answer(() => sql`(select deal_id from trades limit 1)`),
  redating({ table: 'trades', columns: ['created_at'] }),
  redating({ table: 'covers', columns: ['created_at'] }),
  workAhead.answer((now) => [sql`delete from profit_marks where at > ${now}`]),
];
