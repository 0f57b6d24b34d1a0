// What a clock that was ahead has left in the books. It needs the tables' owner.
import { sql } from 'kysely';
import type { Sql } from '#gateway/platform/db/tables';
import { publish } from '#gateway/platform/outbox/publish';
import { journalName } from './cause.js';

/** What a tenant's books hold that is later than this time. */
export async function booksAfter(db: Sql, tenantId: string, now: Date) {
  const { rows } = await sql<Record<'journals' | 'days' | 'closedDays', number>>`
    select count(distinct journal_id)::int as journals, count(distinct posted_at::date)::int as days,
      (select count(*) from closed_days where tenant_id = ${tenantId} and reopened_by is null and ends_at > ${now})::int as closed_days
    from transfers where tenant_id = ${tenantId} and posted_at > ${now}`.execute(db);
  return rows[0] ?? { journals: 0, days: 0, closedDays: 0 };
}

/** Reopens the tenant's days that have not ended, and lists those and the journals that are about to be redated. */
export async function reopenDaysAhead(tx: Sql, tenantId: string, now: Date) {
  const reopened = await tx
    .updateTable('closedDays')
    .set({ reopenedBy: 'System', reason: 'It was closed while the clock was ahead' })
    .where('tenantId', '=', tenantId)
    .where('reopenedBy', 'is', null)
    .where('endsAt', '>', now)
    .returning(['id', 'day'])
    .execute();
  const events = reopened.map(({ id }) => ({ type: 'closedDay.reopened', id, staffOnly: true }));
  if (events.length > 0) await publish(tx, events, tenantId);
  const journals = await tx
    .selectFrom('journals')
    .selectAll()
    .where('tenantId', '=', tenantId)
    .where('postedAt', '>', now)
    .orderBy('seq')
    .execute();
  const redated = journals.map((journal) => ({ cause: journalName(journal), was: journal.postedAt }));
  return { reopened: reopened.map(({ day }) => day), redated };
}
