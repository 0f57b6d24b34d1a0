// What must hold of the ledger before a day can be closed.
import { sql } from 'kysely';
import { WALLET_KINDS } from '../modules/money/ledger/index.js';
import { OWED_SQL } from '../modules/money/credit/index.js';
import { MONEY_IN_RECORD_CHECKS, MONEY_IN_SUM_CHECKS } from './verify-money-in.js';
import type { Check, Records, Sums } from './verify-scope.js';

const storedWallets = sql`
  select company_id, currency, kind, minor from balances,
  lateral (values ${sql.join(WALLET_KINDS.map((kind) => sql`(${sql.lit(kind)}, ${sql.ref(kind)})`))}) as wallet (kind, minor)`;

const balancesEqualPostings = ({ wallets }: Sums): Check => sql`
  select format('The %s %s balance of company %s is %s, but its postings sum to %s',
    kind, currency, company_id, coalesce(stored.minor, 0), coalesce(posted.minor, 0)) as problem
  from (${storedWallets}) as stored
  full join (
    select company_id, currency, kind, sum(minor) as minor from ${wallets} group by 1, 2, 3
  ) as posted using (company_id, currency, kind)
  where coalesce(stored.minor, 0) <> coalesce(posted.minor, 0)`;

const currenciesSumToZero = ({ house }: Sums): Check => sql`
  select format('The %s accounts sum to %s instead of zero', currency, sum(minor)) as problem
  from (
    select currency, minor from (${storedWallets}) as stored
    union all select currency, minor from ${house}
  ) as accounts group by currency having sum(minor) <> 0`;

const holdsEqualRequests: Check = sql`
  select format('Company %s has %s %s %s, but its funding requests hold %s',
    company_id, coalesce(stored.minor, 0), currency, kind, coalesce(held.minor, 0)) as problem
  from (select * from (${storedWallets}) as wallets where kind in ('reserved', 'frozen')) as stored
  full join (
    select company_id, currency, status as kind, sum(minor) as minor from (
      select company_id, currency, status, minor from funding_requests
      union all select company_id, currency, status, held_minor from wallet_holds
    ) as claims where status in ('reserved', 'frozen') group by 1, 2, 3
  ) as held using (company_id, currency, kind)
  where coalesce(stored.minor, 0) <> coalesce(held.minor, 0)`;

const requestsEqualOpenRecords: Check = sql`
  select format('%s needs %s, but its funding request is for %s',
    coalesce(reference_no, owner_id::text), coalesce(needed.minor, 0), coalesce(requested.minor, 0)) as problem
  from (
    select id as owner_id, reference_no, sell_minor as minor from conversions where status in ('processing', 'overdue')
    union all
    select id, reference_no, minor + fee_minor from payments
    where status in ('scheduled', 'screening', 'held', 'awaitingAuthorisation', 'sending', 'sentToBank')
    union all
    select id, reference_no, coalesce(returned_minor, minor + fee_minor) from payments
    where status in ('failed', 'returned') and id in (select owner_id from funding_requests where status = 'frozen')
    union all
    select (source ->> 'holdId')::uuid, reference_no, (source ->> 'minor')::bigint from payments, jsonb_array_elements(sources) as source
    where status in ('pendingApproval', 'awaitingFunds', 'overdue')
    union all
    select id, reference_no, minor from refunds where kind in ('refund', 'overpayment') and status in ('pendingApproval', 'returnInitiated')
    union all
    select hold_id, reference_no, sum(minor + fee_minor) from batch_items join batches on batches.id = batch_id
    where status = 'preparing' and payment_id is null group by 1, 2
  ) as needed
  full join (select owner_id, minor from funding_requests where status in ('open', 'reserved', 'frozen')) as requested using (owner_id)
  where needed.minor is distinct from requested.minor`;

const recordsEqualJournals = ({ has, postings }: Records): Check => sql`
  select format('conversion:%s:%s should move %s %s in the wallet, but its journal moves %s',
    cause_id, cause_step, coalesce(expected.minor, 0), currency, coalesce(posted.minor, 0)) as problem
  from (
    select id as cause_id, 'settled' as cause_step, sell_currency as currency, -sell_minor as minor from conversions where ${has('id')} and timeline @> '[{"step": "settled"}]'
    union all select id, 'settled', buy_currency, buy_minor from conversions where ${has('id')} and timeline @> '[{"step": "settled"}]'
    union all select fixed.id, 'restated', side.currency, side.minor
      from conversions as fixed join conversions as wrong on wrong.id = fixed.parent_id, lateral (values
        (fixed.sell_currency, wrong.sell_minor - fixed.sell_minor), (fixed.buy_currency, fixed.buy_minor - wrong.buy_minor)
      ) as side (currency, minor) where ${has('fixed.id')} and fixed.timeline @> '[{"step": "restated"}]'
    ) as expected
  full join (
    select cause_id, cause_step, currency, sum(minor) as minor from ${postings}
    where company_id is not null and cause_kind = 'conversion' and cause_step in ('settled', 'restated')
    group by 1, 2, 3
  ) as posted using (cause_id, cause_step, currency)
  where expected.minor is distinct from posted.minor`;

const voidsEqualJournals = ({ has, postings }: Records): Check => sql`
  select format('Voiding conversion %s should give the client %s %s, but its journals give %s',
    cause_id, coalesce(expected.minor, 0), currency, coalesce(posted.minor, 0)) as problem
  from (
    select id as cause_id, side.currency, side.minor
    from conversions, lateral (values (sell_currency, sell_minor), (buy_currency, -buy_minor)) as side (currency, minor)
    where ${has('id')} and status in ('amended', 'voided') and timeline @> '[{"step": "correctionApproved"}]'
      and (timeline @> '[{"step": "settled"}]' or timeline @> '[{"step": "restated"}]')
  ) as expected
  full join (
    select cause_id, currency, sum(minor) as minor from ${postings}
    where (company_id is not null or kind = 'receivable') and cause_kind = 'conversion' and cause_step in ('voided', 'reclaimed')
    group by 1, 2
  ) as posted using (cause_id, currency)
  where expected.minor is distinct from posted.minor`;

const paymentsEqualJournals = ({ has, postings }: Records): Check => sql`
  select format('%s should have moved %s %s in the wallet, but its journals move %s',
    coalesce(reference_no, payment_id::text), coalesce(expected.minor, 0), currency, coalesce(posted.minor, 0)) as problem
  from (
    select id as payment_id, reference_no, currency, coalesce(returned_minor, 0) - minor - fee_minor as minor
    from payments where ${has('id')} and status in ('completed', 'returned')
  ) as expected
  full join (
    select cause_id as payment_id, currency, sum(minor) as minor from ${postings}
    where company_id is not null and cause_kind = 'payment' group by 1, 2
  ) as posted using (payment_id, currency)
  where coalesce(expected.minor, 0) <> coalesce(posted.minor, 0)`;

const goodwillEqualsJournals = ({ has, postings }: Records): Check => sql`
  select format('%s should have given %s %s, but its journal gives %s',
    coalesce(reference_no, id::text), coalesce(expected.minor, 0), currency, coalesce(posted.minor, 0)) as problem
  from (select id, reference_no, currency, minor from goodwill_credits where ${has('id')} and status = 'completed') as expected
  full join (
    select cause_id as id, currency, -sum(minor) as minor from ${postings}
    where kind = 'goodwill' group by 1, 2
  ) as posted using (id, currency)
  where expected.minor is distinct from posted.minor`;

/** A line's amount has exactly its currency's decimals, so its digits are its minor units. */
const manualJournalsEqualPostings = ({ has, postings }: Records): Check => sql`
  select format('%s should have %s %s %s to %s, but its journal posts %s',
    coalesce((select reference_no from manual_journals as m where m.id = cause_id), cause_id::text),
    cause_step, coalesce(expected.minor, 0), currency, kind, coalesce(posted.minor, 0)) as problem
  from (
    select id as cause_id, step.name as cause_step, line ->> 'account' as kind, currency,
      sum(step.sign * replace(line ->> 'amount', '.', '')::numeric * case line ->> 'side' when 'credit' then 1 else -1 end) as minor
    from manual_journals, jsonb_array_elements(lines) as line, (values ('posted', 1), ('reversed', -1)) as step (name, sign)
    where ${has('id')} and status in ('posted', 'reversed') and (step.name = 'posted' or has_reversed_itself) group by 1, 2, 3, 4
  ) as expected
  full join (
    select cause_id, cause_step, kind, currency, sum(minor) as minor from ${postings}
    where cause_kind = 'manualJournal' group by 1, 2, 3, 4
  ) as posted using (cause_id, cause_step, kind, currency)
  where expected.minor is distinct from posted.minor`;

const marginEqualsForwards: Check = sql`
  select format('Company %s has %s %s of initial margin, but its conversions and options hold %s',
    company_id, coalesce(margin, 0), currency, coalesce(held.minor, 0)) as problem
  from balances
  full join (select company_id, margin_currency as currency, sum(margin_minor) as minor from (
    select company_id, margin_currency, margin_minor from conversions where margin_minor <> 0
    union all select company_id, margin_currency, margin_minor from options
  ) as holders group by 1, 2) as held
    using (company_id, currency)
  where coalesce(margin, 0) <> coalesce(held.minor, 0)`;

/** What is still owed of a debt that was written off. */
const offBooks = (debts: string) =>
  sql`coalesce((select written_off_minor - recovered_minor from impairments where impairments.id = ${sql.id(debts)}.id), 0)`;

const receivablesEqualPostings = ({ house }: Sums): Check => sql`
  select format('Clients owe %s %s, but the receivable account holds %s', coalesce(owed.minor, 0), currency, coalesce(posted.minor, 0)) as problem
  from (select currency, sum(owed_minor - ${offBooks('receivables')}) as minor from receivables group by 1) as owed
  full join (select currency, -sum(minor) as minor from ${house} where kind = 'receivable' group by 1) as posted using (currency)
  where coalesce(owed.minor, 0) <> coalesce(posted.minor, 0)`;

const loansEqualPostings = ({ has, postings }: Records): Check => sql`
  select format('%s owes %s, but its postings sum to %s and its statement to %s', reference_no, ${OWED_SQL}, posted.minor, stated.minor) as problem
  from loans
  left join (
    select cause_id as loan_id, -sum(minor) as minor from ${postings} where kind = 'loans' group by 1
  ) as posted on posted.loan_id = loans.id
  left join (select loan_id, sum(fee + penalty + interest + principal) as minor from loan_entries where ${has('loanId')} group by 1) as stated on stated.loan_id = loans.id
  where ${has('loans.id')} and (${OWED_SQL} - ${offBooks('loans')} is distinct from posted.minor or ${OWED_SQL} is distinct from stated.minor)`;

const provisionsEqualPostings = ({ house }: Sums): Check => sql`
  select format('%s %s is provided for debts, but the provision holds %s', coalesce(provided.minor, 0), currency, coalesce(posted.minor, 0)) as problem
  from (select currency, sum(provided_minor) as minor from impairments group by 1) as provided
  full join (select currency, sum(minor) as minor from ${house} where kind = 'debtProvision' group by 1) as posted using (currency)
  where coalesce(provided.minor, 0) <> coalesce(posted.minor, 0)`;

const coversEqualBooks = ({ has, postings }: Records): Check => sql`
  select format('Cover %s is for %s %s, but the position has %s and its postings sum to %s',
    reference_no, leg.minor, leg.currency, coalesce(leg.traded, 0), coalesce(posted.minor, 0)) as problem
  from covers
  left join (select deal_id, sum(base_minor) as base, sum(counter_minor) as counter from trades where ${has('dealId')} and company_id is null group by 1) as traded
    on traded.deal_id = covers.id
  cross join lateral (values (left(pair, 3), base_minor, traded.base), (right(pair, 3), counter_minor, traded.counter)) as leg (currency, minor, traded)
  left join (
    select cause_id, currency, -sum(minor) as minor from ${postings}
    where kind = 'provider' and cause_kind = 'cover' group by 1, 2
  ) as posted on (posted.cause_id, posted.currency) = (covers.id, leg.currency)
  where ${has('covers.id')} and (leg.minor <> coalesce(leg.traded, 0) or case when settled then leg.minor else 0 end <> coalesce(posted.minor, 0))`;

export const WRONG_CHECKPOINT = 'The checkpoint';

export const checkpointsEqualPostings: Check = sql`
  select format('%s of the house''s %s %s at %s is %s, but the postings before it sum to %s',
    ${sql.lit(WRONG_CHECKPOINT)}, kind, currency, as_of, minor, posted) as problem
  from wrong_checkpoints order by as_of desc`;

const collateralHasCalls: Check = sql`
  select format('Company %s has %s %s of collateral, but its margin call holds %s', company_id, collateral, currency, coalesce(paid_minor, 0)) as problem
  from balances left join (select * from margin_calls where status in ('open', 'met')) as calls using (company_id, currency)
  where collateral > coalesce(paid_minor, 0)`;

/** These read balances and what is open, so their cost does not grow with history. */
export const SUM_CHECKS: readonly ((sums: Sums) => Check)[] = [
  () => collateralHasCalls,
  balancesEqualPostings,
  currenciesSumToZero,
  () => holdsEqualRequests,
  () => requestsEqualOpenRecords,
  () => marginEqualsForwards,
  receivablesEqualPostings,
  provisionsEqualPostings,
  ...MONEY_IN_SUM_CHECKS,
];

/** Each table that these read needs a trigger which notes its changes in `unverified_records`. */
export const RECORD_CHECKS: readonly ((records: Records) => Check)[] = [
  recordsEqualJournals,
  voidsEqualJournals,
  paymentsEqualJournals,
  goodwillEqualsJournals,
  manualJournalsEqualPostings,
  loansEqualPostings,
  coversEqualBooks,
  ...MONEY_IN_RECORD_CHECKS,
];
