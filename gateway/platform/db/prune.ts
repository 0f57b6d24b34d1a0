// As the tables' owner, since the application's role may delete from none of these.
import { sql, type RawBuilder } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { question } from '../question.js';
import type { Sql } from './tables.js';

/** More than a feed ever resumes over, so a cursor from before the oldest brings a snapshot and never a gap. */
const COMMITS_KEPT = 10_000;
const KEPT_MS = 30 * DAY_MS;
const ROWS_PER_STATEMENT = 5000;

export const outdatedRows = question<[before: Date], { table: string; where: RawBuilder<unknown> }>(
  'which rows are outdated',
);

/** `readTo` selects the outbox positions of readers that keep their own place. */
export async function prune(
  owner: Sql,
  tenantId: string,
  now: Date,
  readTo: RawBuilder<unknown>,
): Promise<void> {
  async function repeat(statement: RawBuilder<unknown>): Promise<void> {
    while ((await statement.execute(owner)).numAffectedRows === BigInt(ROWS_PER_STATEMENT));
  }
  const some = (table: string, where: RawBuilder<unknown>) =>
    sql`ctid = any(array(select ctid from ${sql.table(table)} where tenant_id = ${tenantId} and ${where} limit ${ROWS_PER_STATEMENT}))`;

  const before = new Date(now.getTime() - KEPT_MS);
  const commits = {
    table: 'outbox',
    where: sql`position <= all (${readTo}) and position <= (
      select position from outbox where tenant_id = ${tenantId} and position is not null order by position desc offset ${COMMITS_KEPT} limit 1)`,
  };
  for (const { table, where } of [commits, ...outdatedRows.ask(before)])
    await repeat(sql`delete from ${sql.table(table)} where ${some(table, where)}`);
  // The key itself stays, or a program that replays an old request would pay again.
  const answered = some('idempotency_keys', sql`created_at < ${before} and reply is not null`);
  await repeat(sql`update idempotency_keys set reply = null where ${answered}`);
}
