// What a clock that was ahead has left in the future. Each module says how its own tables are put right.
import { sql, type RawBuilder } from 'kysely';
import type { Sql } from '../db/tables.js';
import { question } from '../question.js';
import { SKEW_MS } from './judge.js';

/** Nobody trades for longer on a clock that is days ahead. With more, it is the new time that is wrong. */
export const MOST_DAYS_AHEAD = 7;

/** The statements run as the tables' owner, since the application may change few of these. */
export const workAhead = question<[now: Date], RawBuilder<unknown>[]>('what work lies in the future');

/** People can sign in while the clock is in doubt, so this is asked even if no time that was believed has yet to come. */
export const signInsAhead = question<[now: Date], RawBuilder<unknown>[]>('what sign-ins lie in the future');

/** Another gateway's clock may be a little ahead of this one. */
export const soonAfter = (now: Date) => new Date(now.getTime() + 2 * SKEW_MS);

/** For times of things that have happened, and of retries that are due soon after. Each is brought back to now. */
export function redating({ table, columns }: { table: string; columns: readonly string[] }) {
  return workAhead.answer((now) =>
    columns.map(
      (name) => sql`update ${sql.table(table)} set ${sql.ref(name)} = ${now} where ${sql.ref(name)} > ${now}`,
    ),
  );
}

export async function rewind(owner: Sql, ahead: typeof workAhead, now: Date): Promise<void> {
  for (const statement of ahead.ask(now).flat()) await statement.execute(owner);
}
