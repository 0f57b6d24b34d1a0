// The cash that open requests still need from clients, by day. It is kept as last counted, and triggers list each
// wallet that has changed since. A reader counts only those again, so it is exact and no deal waits for a total.
import { sql, type Expression } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import type { Schedule } from '#gateway/platform/jobs/job';

interface Awaited {
  readonly currency: string;
  readonly dueDate: CalendarDate;
  readonly minor: bigint;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    awaitedCash: TableOf<Awaited & { companyId: string }>;
    /** The sums of `awaitedCash`. */
    awaitedDays: TableOf<Awaited>;
    walletsToRecount: TableOf<{ companyId: string; currency: string }>;
  }
}

/** What these wallets now wait for, less what is kept for them. What a wallet already holds needs no new cash. */
const changesIn = (wallets: Expression<unknown>) => sql`(
  select w.company_id, w.currency, due_date, minor from (select distinct company_id, currency from ${wallets} as listed) as w,
  lateral (
    select due_date, greatest(0, least(minor, sum(minor) over (order by due_date, seq)
      - coalesce((select available from balances as b where (b.company_id, b.currency) = (w.company_id, w.currency)), 0))) as minor
    from funding_requests as r where (r.company_id, r.currency) = (w.company_id, w.currency) and status = 'open' and source_id is null
    union all
    select due_date, -minor from awaited_cash as a where (a.company_id, a.currency) = (w.company_id, w.currency)
  ) as parts)`;

export const awaitedByDay = sql<Awaited>`(
  select currency, due_date, sum(minor)::bigint as minor from (
    select currency, due_date, minor from awaited_days
    union all select currency, due_date, minor from ${changesIn(sql`wallets_to_recount`)} as changes
  ) as parts group by 1, 2 having sum(minor) <> 0)`;

async function recount({ tx, tenantId }: CommandContext): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`awaited ${tenantId}`}, 0))`.execute(tx);
  // One statement, so that it takes off the list exactly the changes that it sees.
  await sql`
    with taken as (delete from wallets_to_recount returning company_id, currency),
    changes as (
      select company_id, currency, due_date, sum(minor) as minor from ${changesIn(sql`taken`)} as c group by 1, 2, 3 having sum(minor) <> 0),
    saved as (
      insert into awaited_cash (company_id, currency, due_date, minor) select * from changes
      on conflict (company_id, currency, due_date) do update set minor = awaited_cash.minor + excluded.minor)
    insert into awaited_days (currency, due_date, minor) select currency, due_date, sum(minor) from changes group by 1, 2
    on conflict (tenant_id, currency, due_date) do update set minor = awaited_days.minor + excluded.minor`.execute(
    tx,
  );
  await sql`with met as (delete from awaited_cash where minor = 0) delete from awaited_days where minor = 0`.execute(
    tx,
  );
}

export const countAwaitedCash: Schedule = {
  name: 'count awaited cash',
  everyMs: 5000,
  async run(runner, tenantId) {
    const changed = await runner.read(tenantId, SYSTEM, ({ tx }) =>
      tx.selectFrom('walletsToRecount').select('seq').limit(1).executeTakeFirst(),
    );
    if (changed) await runner.runAsSystem(tenantId, 'count awaited cash', recount);
  },
};
