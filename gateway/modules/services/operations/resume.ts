// What is put right when the clock is believed again. As the tables' owner, since the application may change few of these.
import { sql, type RawBuilder } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { operationsRefusals } from '#shared/modules/services/operations/contract';
import { writeAudit } from '#gateway/platform/commands/audit';
import type { Sql } from '#gateway/platform/db/tables';
import type { Resume } from '#gateway/platform/time/clock-guard';
import { SKEW_MS } from '#gateway/platform/time/judge';
import { listTenants } from '../../parties/tenants/index.js';

/** Nobody trades for longer on a clock that is days ahead. With more, it is the new time that is wrong. */
const MOST_DAYS_AHEAD = 7;

/** Times of things that have happened, and of retries that are due soon after. Each is brought back to now. */
const TIMES = {
  journals: ['posted_at'],
  transfers: ['posted_at'],
  wallet_entries: ['created_at'],
  book_entries: ['posted_at'],
  option_marks: ['marked_at'],
  lists: ['attempted_at', 'checked_at'],
  fix_sessions: ['started_at'],
  connections: ['last_success_at', 'announced_at'],
  bank_inbox: ['due_at'],
  zai_accounts: ['due_at'],
  zai_transactions: ['due_at'],
  zai_searches: ['due_at', 'started_at'],
  accounting_links: ['refreshing_until', 'paused_until'],
  accounting_feeds: ['due_at'],
  webhook_deliveries: ['next_at'],
};

const runAll = async (tx: Sql, statements: readonly RawBuilder<unknown>[]) => {
  for (const statement of statements) await statement.execute(tx);
};

/** People can sign in while the clock is in doubt. Another gateway's clock may be a little ahead of this one. */
function rewindSignIns(tx: Sql, now: Date): Promise<void> {
  const soon = new Date(now.getTime() + 2 * SKEW_MS);
  const step = Math.floor(now.getTime() / 30_000);
  return runAll(tx, [
    sql`update sessions set expires_at = expires_at - (created_at - ${now}), created_at = ${now} where created_at > ${soon}`,
    sql`update attempts set at = ${now} where at > ${soon}`,
    sql`delete from challenges where expires_at > ${soon}::timestamptz + interval '1 hour'`,
    sql`update second_factors set last_step = ${step} where last_step > ${step + (2 * SKEW_MS) / 30_000}`,
  ]);
}

/** What a tenant's books hold that is later than this time. */
export async function booksAfter(db: Sql, tenantId: string, now: Date) {
  const { rows } = await sql<Record<'journals' | 'days' | 'closedDays', number>>`
    select count(distinct journal_id)::int as journals, count(distinct posted_at::date)::int as days,
      (select count(*) from closed_days where tenant_id = ${tenantId} and reopened_by is null and ends_at > ${now})::int as closed_days
    from transfers where tenant_id = ${tenantId} and posted_at > ${now}`.execute(db);
  return rows[0] ?? { journals: 0, days: 0, closedDays: 0 };
}

/** Reopens the tenant's days that have not ended, and gives what its audit log keeps of all that `rewindBooks` changes. */
async function reopenAndList(tx: Sql, tenantId: string, now: Date) {
  const { days } = await booksAfter(tx, tenantId, now);
  if (days > MOST_DAYS_AHEAD) throw operationsRefusals.booksFarAhead({ days });
  const reopened = await tx
    .updateTable('closedDays')
    .set({ reopenedBy: 'System', reason: 'It was closed while the clock was ahead' })
    .where('tenantId', '=', tenantId)
    .where('reopenedBy', 'is', null)
    .where('endsAt', '>', now)
    .returning(['id', 'day'])
    .execute();
  const events = reopened.map(({ id }) => ({ type: 'closedDay.reopened', id, staffOnly: true }));
  if (events.length > 0)
    await tx
      .insertInto('outbox')
      .values({ tenantId, events: JSON.stringify(events) })
      .execute();
  const redated = await tx
    .selectFrom('journals')
    .select(['cause', 'postedAt as was'])
    .where('tenantId', '=', tenantId)
    .where('postedAt', '>', now)
    .orderBy('seq')
    .execute();
  return { reopened: reopened.map(({ day }) => day), redated };
}

/** A journal cannot have been posted later than now. Left there, it would follow the journals that spend its money. */
function rewindBooks(tx: Sql, now: Date): Promise<void> {
  const redate = Object.entries(TIMES).flatMap(([table, columns]) =>
    columns.map(
      (name) => sql`update ${sql.table(table)} set ${sql.ref(name)} = ${now} where ${sql.ref(name)} > ${now}`,
    ),
  );
  return runAll(tx, [
    ...redate,
    sql`update zai_searches set searched_to = ${new Date(now.getTime() - MOST_DAYS_AHEAD * DAY_MS)} where searched_to > ${now}`,
    sql`update quotes set expires_at = ${now} where created_at > ${now}`,
    sql`update conversion_previews set expires_at = ${now} where created_at > ${now}`,
    sql`update payments set confirm_by = confirm_by - (created_at - ${now}) where created_at > ${now} and confirm_by is not null`,
    sql`delete from house_checkpoints where as_of > ${now}`,
    sql`delete from profit_marks where at > ${now}`,
    sql`delete from candles where start_ms > ${now.getTime()}`,
  ]);
}

export const resume: Resume = async (tx, { actor, action, now, wentBackFrom, doubt }) => {
  for (const { id } of await listTenants(tx)) {
    const changes = wentBackFrom && (await reopenAndList(tx, id, now));
    await sql`select set_config('crossrate.tenant', ${id}, true)`.execute(tx);
    await writeAudit(tx, {
      at: now,
      actor,
      action,
      outcome: 'done',
      details: { ...doubt, wentBackFrom, ...changes },
    });
  }
  if (wentBackFrom) await rewindBooks(tx, now);
  await rewindSignIns(tx, now);
};
