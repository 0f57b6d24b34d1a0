import { sql } from 'kysely';
import { outdatedRows } from '#gateway/platform/db/prune';
import { redating, workAhead } from '#gateway/platform/time/rewind';
import { dealWithId } from '../../money/funding/index.js';

export const answers = [
  dealWithId.answer(
    (id) => sql`select id, 'conversion', reference_no, family_id from conversions where id = ${id}`,
  ),
  outdatedRows.answer((before) => ({
    table: 'conversion_previews',
    where: sql`expires_at < ${before} and not used`,
  })),
  redating({ table: 'conversions', columns: ['dealt_at', 'ended_at'] }),
  workAhead.answer((now) => [
    sql`update conversion_previews set expires_at = ${now} where created_at > ${now}`,
  ]),
];
