import { sql } from 'kysely';
import { redating } from '#gateway/platform/time/rewind';
import { dealWithId } from '../../money/funding/index.js';

export const answers = [
  dealWithId.answer(
    (id) => sql`select id, 'option', reference_no, quotation_id from options where id = ${id}`,
  ),
  redating({ table: 'options', columns: ['created_at', 'ended_at'] }),
  redating({ table: 'option_marks', columns: ['marked_at'] }),
];
