import { sql } from 'kysely';
import { signInsAhead, soonAfter } from '#gateway/platform/time/rewind';
import { strongFactors } from '../identity/index.js';

const stepAt = (time: Date) => Math.floor(time.getTime() / 30_000);

export const answers = [
  strongFactors.answer(
    (userId) => sql`select factor from second_factors where user_id = ${userId} and factor <> 'email'`,
  ),
  signInsAhead.answer((now) => [
    sql`update attempts set at = ${now} where at > ${soonAfter(now)}`,
    sql`delete from challenges where expires_at > ${soonAfter(now)}::timestamptz + interval '1 hour'`,
    sql`update second_factors set last_step = ${stepAt(now)} where last_step > ${stepAt(soonAfter(now))}`,
  ]),
];
