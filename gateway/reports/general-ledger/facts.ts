// Reads what days of the general ledger are made from.
import { sql } from 'kysely';
import { BOOK_ACCOUNTS, isProfit } from '#shared/reports/chart';
import type { Period } from '#shared/reports/period';
import type { ClosingMarket } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import { accountSeen } from '../accounts-seen.js';
import { JOIN_JOURNAL, joinOrigin } from '../causes.js';
import { openDeals } from '../valuation/index.js';
import { bookedIn } from './first-day.js';
import { facts, movement, type Facts, type Movement } from './shapes.js';

/** Only these are told apart by the business behind them. */
const TRACED = BOOK_ACCOUNTS.filter((account) => account === 'position' || isProfit(account));

/** Of a journal `j`: the kind of deal that caused it, if one did. */
export const SOURCE_OF_JOURNAL = sql`case when j.cause_kind = 'cover' then 'cover' when j.cause_kind in ('conversion', 'option') then 'client' end`;

/** What a day close posts is made from these, and so is left out. */
async function movementsOf(context: ReadContext, period: Period): Promise<Movement[]> {
  const { day, isWithin } = await bookedIn(context, period);
  const { rows } = await sql<{ kind: string }>`
    with sides as (
      select ${day} as day, side.kind, t.currency, side.minor, j.cause_kind, j.cause_id
      from transfers as t ${JOIN_JOURNAL}
      cross join lateral (values (t.credit_kind, t.minor), (t.debit_kind, -t.minor)) as side (kind, minor)
      where ${isWithin} and j.cause_kind <> 'dayEnd'
    )
    select day, kind, currency, ${SOURCE_OF_JOURNAL} as source, origin.pair, origin.product, origin.dealer, sum(minor) as minor
    from sides as j ${joinOrigin('j')} where kind = any(${TRACED}::text[]) group by 1, 2, 3, 4, 5, 6, 7
    union all
    select day, kind, currency, null, null, null, null, sum(minor) from sides where kind <> all(${TRACED}::text[]) group by 1, 2, 3`.execute(
    context.tx,
  );
  return mapInTurns(rows, (row) => movement.parse({ ...row, account: accountSeen('staff', row.kind) }));
}

async function tradesOf(
  { tx }: ReadContext,
  markets: readonly ClosingMarket[],
  startsAt: string | undefined,
) {
  const [days, bounds] = [
    markets.map(({ day }) => day),
    [startsAt ?? '-infinity', ...markets.map(({ endsAt }) => endsAt)],
  ];
  const { rows } = await sql`
    select (${days}::date[])[width_bucket(created_at, ${bounds}::timestamptz[])] as day, value_date, pair,
      case when company_id is null then 'cover' else 'client' end as source, sum(base_minor) as base_minor, sum(counter_minor) as counter_minor,
      sum(base_spread_minor) as base_spread_minor, sum(counter_spread_minor) as counter_spread_minor
    from trades where created_at < ${bounds.at(-1)}::timestamptz
      and (created_at >= ${bounds[0]}::timestamptz or value_date >= ${days[0]}::date - 1)
    group by 1, 2, 3, 4 order by 1, 2, 3, 4`.execute(tx);
  return mapInTurns(rows, (row) => facts.shape.trades.element.parse(row));
}

/** For consecutive days. `startsAt` is when the day before ended, unless the books begin with these. */
export async function factsOf(
  context: ReadContext,
  markets: ClosingMarket[],
  startsAt: string | undefined,
): Promise<Facts> {
  const [from, to] = [markets[0]?.day ?? '', markets.at(-1)?.day ?? ''];
  return {
    markets,
    deals: await openDeals(context, markets),
    movements: await movementsOf(context, { from, to }),
    trades: await tradesOf(context, markets, startsAt),
  };
}
