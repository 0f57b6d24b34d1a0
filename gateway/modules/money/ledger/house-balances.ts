import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';

export interface HouseBalance {
  readonly kind: string;
  readonly currency: string;
  /** Credits less debits, so cash at the bank is negative. */
  readonly minor: bigint;
}

/** No command runs for this long, so nothing can still be posted before a moment this far back. */
const SETTLED_AFTER_MS = 3_600_000;

/**
 * The latest checkpoint plus what has been posted since. House accounts keep no running balance, because every
 * deal would queue for the same few rows.
 */
export async function houseBalances({ tx }: ReadContext, before?: Date): Promise<HouseBalance[]> {
  const end = before ?? 'infinity';
  const { rows } = await sql<{ kind: string; currency: string; minor: string }>`
    with latest as (select coalesce(max(as_of), '-infinity') as as_of from house_checkpoints where as_of <= ${end})
    select kind, currency, sum(minor) as minor from (
      select kind, currency, minor from house_checkpoints where as_of = (select as_of from latest)
      union all
      select kind, currency, minor from postings
      where company_id is null and posted_at >= (select as_of from latest) and posted_at < ${end}
    ) as parts group by kind, currency order by kind, currency`.execute(tx);
  return rows.map((row) => ({ ...row, minor: BigInt(row.minor) }));
}

/** Records the balances as at the last midnight (UTC) that is safely past. */
export async function checkpointHouse(context: CommandContext): Promise<void> {
  const settledMs = context.now.getTime() - SETTLED_AFTER_MS;
  const asOf = new Date(settledMs - (settledMs % DAY_MS));
  const rows = (await houseBalances(context, asOf)).map((balance) => ({ ...balance, asOf }));
  if (rows.length > 0)
    await context.tx
      .insertInto('houseCheckpoints')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}

/** A checkpoint only saves summing, so one that disagrees with the postings can go. Returns how many did. */
export async function rebuildCheckpoints(context: CommandContext): Promise<number> {
  const { rows } = await sql<{ asOf: Date }>`select as_of from discard_wrong_checkpoints() as as_of`.execute(
    context.tx,
  );
  await checkpointHouse(context);
  context.changed({
    type: 'checkpoint.rebuilt',
    id: context.tenantId,
    staffOnly: true,
    after: { discarded: rows.map(({ asOf }) => asOf) },
  });
  return rows.length;
}
