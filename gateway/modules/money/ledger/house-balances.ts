import { sql, type RawBuilder } from 'kysely';
import { DAY_MS, type CalendarDate } from '#shared/calendar/date';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { startOf } from '#gateway/platform/feeds/ranges';
import { WALLET_KINDS } from './accounts.js';
import { valuedBefore } from './value-dates.js';

export interface HouseBalance {
  readonly kind: string;
  readonly currency: string;
  /** Credits less debits, so cash at the bank is negative. */
  readonly minor: bigint;
}

/** No command runs for this long, so nothing can still be posted before a moment this far back. */
export const SETTLED_AFTER_MS = 3_600_000;

/** In a checkpoint's key, which cannot hold null. */
const NO_ACCOUNT = sql`'00000000-0000-0000-0000-000000000000'::uuid`;

const IS_HOUSE = sql`kind not in (${sql.join(WALLET_KINDS.map((kind) => sql.lit(kind)))})`;

const START = sql`(select as_of from latest)`;

/** The latest checkpoint up to a moment, plus postings since. It has a row for each bank account, and one for all wallets of a kind. */
const summed = (upTo: unknown, since: RawBuilder<unknown>) => sql<
  HouseBalance & { accountId: string | null }
>`(
  with latest as (select coalesce(max(as_of), '-infinity') as as_of from house_checkpoints where as_of <= ${upTo})
  select kind, currency, account_id, sum(minor) as minor from (
    select kind, currency, nullif(account_id, ${NO_ACCOUNT}) as account_id, minor from house_checkpoints where as_of = ${START}
    union all ${since}
  ) as parts group by kind, currency, account_id)`;

const recordedBefore = (moment: Date | 'infinity') =>
  summed(
    moment,
    sql`select kind, currency, account_id, minor from postings where posted_at >= ${START} and posted_at < ${moment}`,
  );

/** House accounts keep no running balance, because every deal would queue for the same few rows. */
export const houseLedger = () =>
  sql<
    HouseBalance & { accountId: string | null }
  >`(select * from ${recordedBefore('infinity')} as every_account where ${IS_HOUSE})`;

/**
 * Nothing is dated ahead, so all that a checkpoint of a day earlier holds is valued before the moment, even if the time
 * zone has changed. What was recorded after that is of the days in between, or else was dated back, which has an index.
 */
function valuedUpTo(moment: RawBuilder<unknown>, isValued: RawBuilder<unknown>) {
  const dayIn = (at: RawBuilder<unknown>) => sql`(${at} at time zone 'UTC' - interval '12 hours')::date`;
  const since = sql`select kind, currency, account_id, minor from postings as p where posted_at >= ${START} and ${isValued}`;
  return summed(
    sql`${moment} - interval '24 hours'`,
    sql`${since} and value_date >= ${dayIn(START)}
      union all ${since} and value_date < ${dayIn(START)} and value_date < ${dayIn(sql`posted_at`)}`,
  );
}

/** Every account as it stands, or by value date before a moment. */
export const wholeLedger = (before?: string) =>
  before ? valuedUpTo(sql`${before}::timestamptz`, valuedBefore('p', before)) : recordedBefore('infinity');

/** As they stand, or at the end of a past day by value date. */
export async function houseBalances({ tx }: ReadContext, day?: CalendarDate): Promise<HouseBalance[]> {
  const ledger = day
    ? valuedUpTo(sql`${startOf(day)} + interval '22 hours'`, sql`value_date <= ${day}`)
    : wholeLedger();
  const { rows } = await sql<{ kind: string; currency: string; minor: string }>`
    select kind, currency, sum(minor) as minor from ${ledger} as h where ${IS_HOUSE}
    group by kind, currency order by kind, currency`.execute(tx);
  return rows.map((row) => ({ ...row, minor: BigInt(row.minor) }));
}

/** The moments of the checkpoints that were made after these marks, or that a transfer after them could have outdated. */
export async function checkpointsAfter(
  { tx }: ReadContext,
  { checkpointSeq, transferSeq }: Record<'checkpointSeq' | 'transferSeq', bigint>,
): Promise<string[]> {
  // The offsets keep the planner from walking all history in the order of time.
  const first = sql`least(
    (select min(as_of) from (select as_of from house_checkpoints where seq > ${checkpointSeq} offset 0) as made),
    (select min(posted_at) from (select posted_at from transfers where seq > ${transferSeq} offset 0) as posted))`;
  const { rows } = await sql<{ moment: string }>`
    select as_of::text as moment from house_checkpoints ${checkpointSeq > 0n ? sql`where as_of >= ${first}` : sql``}
    group by as_of order by as_of`.execute(tx);
  return rows.map(({ moment }) => moment);
}

/** Whether each of these checkpoints is the one before it plus the postings in between. */
export async function followFromPostings({ tx }: ReadContext, moments: readonly string[]): Promise<boolean> {
  const { rows } = await sql`
    select from unnest(${moments}::timestamptz[]) as moment,
      lateral (select coalesce(max(as_of), '-infinity') as previous from house_checkpoints where as_of < moment) as earlier,
      lateral (
        select from (
          select kind, currency, account_id, minor from house_checkpoints where as_of = moment
          union all select kind, currency, account_id, -minor from house_checkpoints where as_of = previous
          union all select kind, currency, coalesce(account_id, ${NO_ACCOUNT}), -minor from postings where posted_at >= previous and posted_at < moment
        ) as parts group by kind, currency, account_id having sum(minor) <> 0
      ) as wrong limit 1`.execute(tx);
  return rows.length === 0;
}

/** Records the balances as at the last midnight (UTC) that is safely past. */
export async function checkpointHouse(context: CommandContext): Promise<void> {
  const settledMs = context.now.getTime() - SETTLED_AFTER_MS;
  const asOf = new Date(settledMs - (settledMs % DAY_MS));
  await sql`
    insert into house_checkpoints (as_of, kind, currency, account_id, minor)
    select ${asOf}::timestamptz, kind, currency, coalesce(account_id, ${NO_ACCOUNT}), minor from ${recordedBefore(asOf)} as h
    on conflict do nothing`.execute(context.tx);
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
