import { sql } from 'kysely';
import { workAhead } from '#gateway/platform/time/rewind';

export const answers = [workAhead.answer((now) => [sql`delete from profit_marks where at > ${now}`])];
