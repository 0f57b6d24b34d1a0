import { sql } from 'kysely';
import { signInsAhead, soonAfter } from '#gateway/platform/time/rewind';
import { employees } from '../clients/index.js';

export const answers = [
  employees.answer(
    () => sql`
    select users.id, users.name, email, roles.name, active from users left join roles on roles.id = users.role_id`,
  ),
  signInsAhead.answer((now) => [
    sql`update sessions set expires_at = expires_at - (created_at - ${now}), created_at = ${now} where created_at > ${soonAfter(now)}`,
  ]),
];
