// The figures that are kept running, against the records that they sum. Amounts are in minor units.
import { sql } from 'kysely';
import { awaitedByDay } from '../modules/money/funding/index.js';

const LEGS = sql`sum(base_minor), sum(counter_minor), sum(base_spread_minor), sum(counter_spread_minor)`;

const positionsEqualTrades = sql<{ problem: string }>`
  select format('The %s position for %s is kept as %s, but its trades sum to %s (trades, deals, legs and spreads)',
    pair, case when isfinite(value_date) then value_date::text else 'all dates' end,
    coalesce(kept.sums::text, 'nothing'), coalesce(traded.sums::text, 'nothing')) as problem
  from (select pair, value_date, array[sum(trades), sum(deals), ${LEGS}] as sums from trade_sums group by 1, 2) as kept
  full join (
    select pair, coalesce(value_date, '-infinity') as value_date, array[count(*), count(company_id), ${LEGS}] as sums
    from trades group by pair, rollup (trades.value_date)
  ) as traded using (pair, value_date)
  where kept.sums is distinct from traded.sums`;

const awaitedEqualsRequests = sql<{ problem: string }>`
  select format('The cash ladder awaits %s %s on %s, but the funding requests need %s',
    coalesce(kept.minor, 0), currency, due_date, coalesce(needed.minor, 0)) as problem
  from ${awaitedByDay} as kept
  full join (
    select currency, due_date, sum(minor) as minor from (
      select currency, due_date,
        least(minor, sum(minor) over (partition by company_id, currency order by due_date, r.seq) - coalesce(available, 0)) as minor
      from funding_requests as r left join balances using (company_id, currency) where status = 'open' and source_id is null
    ) as requests where minor > 0 group by 1, 2
  ) as needed using (currency, due_date)
  where kept.minor is distinct from needed.minor`;

const settledSumsEqualCovers = sql<{ problem: string }>`
  select format('The settled covers with %s are kept as %s %s, but they sum to %s',
    provider_name, coalesce(kept.minor, 0), currency, coalesce(covered.minor, 0)) as problem
  from (select provider_name, currency, sum(minor) as minor from settled_cover_sums group by 1, 2) as kept
  full join (
    select provider_name, leg.currency, sum(leg.minor) as minor
    from covers, lateral (values (left(pair, 3), base_minor), (right(pair, 3), counter_minor)) as leg (currency, minor)
    where settled group by 1, 2
  ) as covered using (provider_name, currency)
  where coalesce(kept.minor, 0) <> coalesce(covered.minor, 0)`;

export const RUNNING_SUM_CHECKS = [positionsEqualTrades, settledSumsEqualCovers, awaitedEqualsRequests];
