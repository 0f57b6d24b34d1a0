import { sql } from 'kysely';
import { redating, workAhead } from '#gateway/platform/time/rewind';
import { givenUti } from '../../dealing/derivative-terms/index.js';

export const answers = [
  givenUti.answer(
    (dealId, role) =>
      sql`(select given_uti from derivative_trades where deal_id = ${dealId} and role = ${role} order by turn desc limit 1)`,
  ),
  // Days that a wrong clock ended are valued again when they do end.
  workAhead.answer((now) => [
    sql`delete from derivative_lines where is_daily and occurred_at > ${now} and status in ('due', 'excluded')`,
    sql`update derivative_days set valued_to = least(valued_to, (
      select (${now}::timestamptz at time zone time_zone)::date - 1 from tenants where id = tenant_id))`,
  ]),
  redating({ table: 'derivative_lines', columns: ['occurred_at'] }),
  redating({ table: 'derivative_trades', columns: ['opened_at', 'knocked_in_at', 'ended_at'] }),
  redating({ table: 'derivative_reports', columns: ['created_at'] }),
];
