import { sql, type RawBuilder } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import type { Schedule } from '#gateway/platform/jobs/job';
import type { Platform } from '#gateway/platform/module';

/** More than a feed ever resumes over, so a cursor from before the oldest brings a snapshot and never a gap. */
const COMMITS_KEPT = 10_000;
const KEPT_MS = 30 * DAY_MS;
const ROWS_PER_STATEMENT = 5000;

/** As the tables' owner, since the application's role may delete from none of these. */
export function pruning({ database: { owner }, clock }: Platform): Schedule {
  async function repeat(statement: RawBuilder<unknown>): Promise<void> {
    while ((await statement.execute(owner)).numAffectedRows === BigInt(ROWS_PER_STATEMENT));
  }

  async function run(_: unknown, tenantId: string): Promise<void> {
    const before = new Date(clock.now().getTime() - KEPT_MS);
    const outdated = {
      outbox: sql`position <= (select position from outbox where tenant_id = ${tenantId} and position is not null order by position desc offset ${COMMITS_KEPT} limit 1)
        and position <= all (select position from webhooks where tenant_id = ${tenantId} and removed_at is null)`,
      quotes: sql`expires_at < ${before} and not booked`,
      conversion_previews: sql`expires_at < ${before} and not used`,
    };
    for (const [name, condition] of Object.entries(outdated)) {
      const table = sql.table(name);
      const prune = sql`delete from ${table} where ctid = any(array(select ctid from ${table} where tenant_id = ${tenantId} and ${condition} limit ${ROWS_PER_STATEMENT}))`;
      await repeat(prune);
    }
    // The key itself stays, or a program that replays an old request would pay again.
    await repeat(sql`update idempotency_keys set reply = null where ctid = any(array(select ctid from idempotency_keys
      where tenant_id = ${tenantId} and created_at < ${before} and reply is not null limit ${ROWS_PER_STATEMENT}))`);
  }
  return { name: 'prune', everyMs: 3_600_000, run };
}
