import { sql } from 'kysely';
import { redating, workAhead } from '#gateway/platform/time/rewind';

export const answers = [
  redating({ table: 'trades', columns: ['created_at'] }),
  redating({ table: 'covers', columns: ['created_at'] }),
  workAhead.answer((now) => [sql`delete from profit_marks where at > ${now}`]),
];
