import { chunk } from 'es-toolkit/array';
import { sql } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { amountOf, money, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { Period } from '#shared/reports/period';
import { getRevenue, REVENUE_PARTS, type RevenueGroup, type RevenuePart } from '#shared/reports/revenue';
import { wordsOf } from '#shared/text/words';
import type { ReadContext } from '#gateway/platform/commands/context';
import { read } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { houseBalances } from '../modules/money/ledger/index.js';
import { tenantOf } from '../modules/parties/tenants/index.js';
import { JOIN_JOURNAL, joinOrigin } from './causes.js';
import { bookedIn } from './general-ledger/index.js';
import { shared } from './sums.js';
import { closingMarkets, Valuer } from './valuation/index.js';
import type { Check } from './verify-scope.js';

const partOf = (account: string) =>
  sql`case ${sql.ref(account)} when 'globalRevenue' then 'spreadGlobal' when 'feeRevenue' then 'fees' when 'interestRevenue' then 'interest' else 'spread' end`;

/** Each posting to a revenue account, with the business that earned it. A transfer between two of them is two rows. */
export const revenuePostings = sql`(
  select t.seq * 2 + side.place as seq, t.posted_at, t.value_date, t.currency, side.kind as account, side.minor, origin.*, companies.name as client_name,
    ${partOf('side.kind')} as part
  from transfers as t
  cross join lateral (values (0, t.credit_kind, t.minor), (1, t.debit_kind, -t.minor)) as side (place, kind, minor)
  ${JOIN_JOURNAL} ${joinOrigin('j')}
  left join companies on companies.id = origin.client_id
  where side.kind like '%Revenue' and (t.credit_kind like '%Revenue' or t.debit_kind like '%Revenue'))`;

const GROUPS = {
  day: { id: sql`value_date::text`, none: '', show: String },
  client: { id: sql`client_id::text`, none: 'No client', show: String },
  dealer: { id: sql`dealer`, none: 'Clients online', show: String },
  pair: { id: sql`pair`, none: 'No pair', show: (pair: string) => `${baseOf(pair)}/${counterOf(pair)}` },
  product: { id: sql`product`, none: 'Other', show: wordsOf },
} satisfies Record<RevenueGroup, object>;

interface Earning extends Money {
  readonly day: CalendarDate;
  readonly id: string | null;
  readonly clientName: string | null;
  readonly part: RevenuePart;
  readonly account: string;
}

function partsOf(earnings: readonly Earning[], currency: string) {
  const sum = (some: readonly Earning[]) =>
    amountOf(
      money(
        currency,
        some.reduce((total, { minor }) => total + minor, 0n),
      ),
    );
  const parts = REVENUE_PARTS.map((part) => [part, sum(earnings.filter((each) => each.part === part))]);
  return { ...(Object.fromEntries(parts) as Record<RevenuePart, string>), total: sum(earnings) };
}

function grouped(earnings: readonly Earning[], keyOf: (earning: Earning) => string): [string, Earning[]][] {
  const groups = new Map<string, Earning[]>();
  for (const earning of earnings) {
    const key = keyOf(earning);
    if (!groups.get(key)?.push(earning)) groups.set(key, [earning]);
  }
  return [...groups];
}

/** What each kept day of the general ledger earned, by all but client. */
const KEPT_REVENUE = sql`(
  select day, currency, account, pair, product, dealer, minor from book_days,
    jsonb_to_recordset(revenue) as earned (currency text, account text, pair text, product text, dealer text, minor numeric))`;

/** Days are read as they were kept, if all up to the last kept one were. The rest are read from their postings. */
async function earningsIn(context: ReadContext, { from, to }: Period, by: RevenueGroup) {
  const { rows } = await sql<{ last: CalendarDate | null }>`
    select max(day) as last from book_days where day between ${from} and ${to} having every(revenue is not null)`.execute(
    context.tx,
  );
  const last = (by !== 'client' && rows[0]?.last) || addDays(from, -1);
  const { day, isWithin } = await bookedIn(context, { from: addDays(last, 1), to });
  return sql`(
    select ${day} as day, value_date, client_id, client_name, pair, product, dealer, currency, account, part, minor
    from ${revenuePostings} as t where ${isWithin}
    union all
    select day, day, null, null, pair, product, dealer, currency, account, ${partOf('account')}, minor
    from ${KEPT_REVENUE} as kept where day between ${from} and ${last})`;
}

const DAYS_PER_CHECK = 7;

export async function keptRevenueChecks(context: ReadContext): Promise<Check[]> {
  const kept = await context.tx
    .selectFrom('bookDays')
    .select('day')
    .where('revenue', 'is not', null)
    .orderBy('day')
    .execute();
  const checks: Check[] = [];
  for (const days of chunk(
    kept.map(({ day }) => day),
    DAYS_PER_CHECK,
  )) {
    const { day, isWithin } = await bookedIn(context, { from: days[0] ?? '', to: days.at(-1) ?? '' });
    checks.push(sql`
      select format('%s is kept with %s %s of %s, but its postings sum to %s', day, coalesce(kept.minor, 0), currency, account, coalesce(posted.minor, 0)) as problem
      from (select day, currency, account, sum(minor) as minor from ${KEPT_REVENUE} as k where day = any(${days}::date[]) group by 1, 2, 3) as kept
      full join (
        select ${day} as day, currency, kind as account, sum(minor) as minor from postings as t where ${isWithin} and kind like '%Revenue' group by 1, 2, 3
      ) as posted using (day, currency, account)
      where coalesce(kept.minor, 0) <> coalesce(posted.minor, 0) and day in (select day from book_days where revenue is not null)`);
  }
  return checks;
}

async function revenueOf(context: ReadContext, period: Period, by: RevenueGroup) {
  const { baseCurrency } = await tenantOf(context);
  const [{ from, to }, group] = [period, GROUPS[by]];
  const { rows } = await sql<Omit<Earning, 'minor'> & { minor: string }>`
    select day, ${group.id} as id, currency, part, account, min(client_name) as client_name, sum(minor) as minor
    from ${await earningsIn(context, period, by)} as t group by 1, 2, 3, 4, 5 order by 1, 2, 3, 5`.execute(
    context.tx,
  );
  const posted = rows.map((row) => ({ ...row, minor: BigInt(row.minor) }));

  const [first, last] = [posted[0]?.day, posted.at(-1)?.day];
  const markets = first && last ? await closingMarkets(context, { from: first, to: last }) : [];
  const valuers = new Map(markets.map((market) => [market.day, new Valuer(market)]));
  const hasRate = ({ day, currency }: Earning) => valuers.get(day)?.hasRate(currency);
  // As in the general ledger, a day's total is what is rounded, so that every grouping comes to the same.
  const valued = shared(
    posted.filter(hasRate),
    ({ day, currency, account }) => day + currency + account,
    (earning) => valuers.get(earning.day)?.worthOf(earning) ?? 0n,
  ).map((earning) => ({ ...earning, currency: baseCurrency, minor: earning.baseMinor }));
  const unpriced = new Set(posted.filter((each) => !hasRate(each)).map(({ currency }) => currency));

  const [opening, closing] = [
    await houseBalances(context, addDays(from, -1)),
    await houseBalances(context, to),
  ];
  const earned = (balances: typeof opening, currency: string) =>
    balances.reduce(
      (sum, each) => (each.currency === currency && each.kind.endsWith('Revenue') ? sum + each.minor : sum),
      0n,
    );
  const nameOf = (id: string, [first]: Earning[]) =>
    id === '' ? group.none : by === 'client' ? (first?.clientName ?? '') : group.show(id);

  return {
    total: partsOf(valued, baseCurrency),
    groups: grouped(valued, (each) => each.id ?? '')
      .map(([id, earnings]) => ({
        id: id || 'none',
        name: nameOf(id, earnings),
        ...partsOf(earnings, baseCurrency),
      }))
      .sort((one, other) =>
        by === 'day' ? other.id.localeCompare(one.id) : Number(other.total) - Number(one.total),
      ),
    days: grouped(valued, (each) => each.day).map(([day, earnings]) => ({
      day,
      total: partsOf(earnings, baseCurrency).total,
    })),
    unpriced: [...unpriced],
    currencies: grouped(posted, (each) => each.currency)
      .map(([currency, earnings]) => ({
        currencyCode: currency,
        ...partsOf(earnings, currency),
        ledger: amountOf(money(currency, earned(closing, currency) - earned(opening, currency))),
      }))
      .sort((one, other) => one.currencyCode.localeCompare(other.currencyCode)),
  };
}

export const revenueReport: Module = {
  routes: [read(getRevenue, (context, { query }) => revenueOf(context, query, query.by))],
};
