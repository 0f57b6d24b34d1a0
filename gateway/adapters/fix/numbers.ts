import { sql } from 'kysely';
import type { Sql } from '#gateway/platform/db/tables';
import { redating } from '#gateway/platform/time/rewind';
import type { Numbers } from './engine.js';
import { hasResetSince, sessionIdOf, type FixSettings } from './settings.js';

interface StoredNumbers extends Numbers {
  readonly id: string;
  readonly resets: number;
  readonly startedAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    fixSessions: StoredNumbers;
  }
}

export const answers = [redating({ table: 'fix_sessions', columns: ['started_at'] })];

export async function loadNumbers(owner: Sql, settings: FixSettings, now: Date): Promise<StoredNumbers> {
  const id = sessionIdOf(settings);
  const known = await owner.selectFrom('fixSessions').selectAll().where('id', '=', id).executeTakeFirst();
  if (known && !hasResetSince(settings.reset, known.startedAt, now)) return known;
  return { id, nextOut: 1, nextIn: 1, resets: known ? known.resets + 1 : 0, startedAt: now };
}

/** Between resets the numbers only rise, so the last write of a leader that has been replaced does no harm. */
export async function saveNumbers(owner: Sql, row: StoredNumbers): Promise<void> {
  const rising = (column: string, value: number) =>
    sql<number>`greatest(${value}, case when fix_sessions.resets = ${row.resets} then ${sql.ref(`fixSessions.${column}`)} end)`;
  await owner
    .insertInto('fixSessions')
    .values(row)
    .onConflict((conflict) =>
      conflict
        .column('id')
        .doUpdateSet({
          ...row,
          nextOut: rising('nextOut', row.nextOut),
          nextIn: rising('nextIn', row.nextIn),
        })
        .where('fixSessions.resets', '<=', row.resets),
    )
    .execute();
}
