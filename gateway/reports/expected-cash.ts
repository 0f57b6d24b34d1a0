// All the cash that is expected to move, with the bank account that it will use.
import { sql } from 'kysely';
import { INCOMING_KINDS } from '#shared/modules/transfers/cash/contract';
import { OWED_SQL } from '../modules/money/credit/index.js';
import { awaitedByDay } from '../modules/money/funding/index.js';
import { houseLedger } from '../modules/money/ledger/index.js';
import { collectingAccountIn } from '../modules/transfers/bank-accounts/index.js';
import { defaultAccountIn } from '../modules/transfers/capital-accounts/index.js';
import { IS_COLLATERAL } from '../modules/transfers/cash/index.js';
import { payingAccounts } from '../modules/transfers/channels/index.js';
import { REFUNDING_ACCOUNT } from './account-funds.js';

/** Each gives a currency, minor units and a day. No day means today. It comes to the account that collects it. */
const EXPECTED = {
  'Clients paying for deals and payments': sql`select currency, minor, due_date from ${awaitedByDay} as a`,
  // Arrears are not counted on. The wallet goes to deals and payments first, so only what they leave is set against loans.
  'Loan repayments': sql`
    select currency, least(${OWED_SQL}, sum(${OWED_SQL}) over (partition by company_id order by due_date, l.seq) - greatest(0,
      coalesce((select available from balances as b where (b.company_id, b.currency) = (l.company_id, l.currency)), 0)
      - (select coalesce(sum(minor), 0) from funding_requests as r where (r.company_id, r.currency, r.status) = (l.company_id, l.currency, 'open') and source_id is null)
    )), due_date from loans as l where status = 'active'`,
  'Options, if the market stays where it is': sql`
    select terms ->> 'sellCurrencyCode', due_minor, delivery_date from option_marks join options on options.id = option_id`,
  'Other announced deposits': sql`
    select currency, sum(minor) - (
      select coalesce(sum(minor), 0) from funding_requests as r where (r.company_id, r.currency, status) = (d.company_id, d.currency, 'open') and source_id is null
    ), null::date from deposits as d where status = 'pendingFund' and arrived_minor is null group by company_id, currency`,
};

const SIGNED = sql`case when kind = any(${[...INCOMING_KINDS]}::text[]) then minor else -minor end`;

/** Each gives a currency, signed minor units, a day and an account. No account means the default. */
const OWED = {
  Payments: sql`
    select currency, -minor, send_date, case when is_sent then due.account_id else p.account_id end from (
      select channel_id, account_id, currency, send_date, status = 'sentToBank' as is_sent, sum(minor) as minor from payments
      where status in ('awaitingFunds', 'overdue', 'scheduled', 'screening', 'held', 'awaitingAuthorisation', 'sending', 'sentToBank')
      group by 1, 2, 3, 4, 5
    ) as due left join (select * from ${payingAccounts} as every_channel offset 0) as p using (channel_id, currency)`,
  Refunds: sql`select currency, -minor, null::date, ${REFUNDING_ACCOUNT} from refunds where status in ('pendingApproval', 'returnInitiated')`,
  // The ledger has the net of all that is already due.
  'Liquidity providers': sql`
    select currency, -minor, null::date, null::uuid from ${houseLedger()} as h where kind = 'provider'
    union all
    select leg.currency, sum(leg.minor), value_date, null
    from covers, lateral (values (left(pair, 3), base_minor), (right(pair, 3), counter_minor)) as leg (currency, minor)
    where not settled and base_minor <> 0 group by 1, 3, provider_name`,
  'Collateral with providers': sql`select currency, ${SIGNED}, value_date, account_id from cash_transfers
    where status = 'scheduled' and ${IS_COLLATERAL}`,
  'Pay-ins and pay-outs': sql`select currency, ${SIGNED}, value_date, account_id from cash_transfers
    where status = 'scheduled' and to_account_id is null and provider_name is null`,
};

/** These change no currency's total. A provider's settlement, once arranged, takes its claim off the default account. */
const BETWEEN_ACCOUNTS = sql`
  select case when to_account_id is null then 'Liquidity providers' else 'Transfers' end, currency, side.signed, value_date, side.id, true
  from cash_transfers as t, lateral (values (account_id, ${SIGNED}), (to_account_id, -${SIGNED})) as side (id, signed)
  where status = 'scheduled' and (to_account_id is not null
    or kind in ('toProvider', 'fromProvider') and account_id is distinct from ${defaultAccountIn(sql`t.currency`)})`;

const sources = [
  ...Object.entries(EXPECTED).map(
    // Finding an account is dear, so it is done for each currency and not for each day.
    ([source, query]) => sql`
      select ${sql.lit(source)}, currency, due.minor, due.day, account_id, false from (
        select currency, ${collectingAccountIn(sql`f.currency`)} as account_id, array_agg(minor) as minors, array_agg(day) as days from (
          select currency, sum(minor) as minor, day from (${query}) as e (currency, minor, day) where minor > 0 group by 1, 3
        ) as f group by f.currency
      ) as c, unnest(minors, days) as due (minor, day)`,
  ),
  ...Object.entries(OWED).map(
    ([source, query]) =>
      sql`select ${sql.lit(source)}, f.*, false from (${query}) as f (currency, minor, day, account_id) where minor <> 0`,
  ),
  BETWEEN_ACCOUNTS,
];

export const expectedFlows = sql`(
  select source, currency, minor, day, coalesce(account_id, ${defaultAccountIn(sql`flow.currency`)}) as account_id, is_internal
  from (${sql.join(sources, sql` union all `)}) as flow (source, currency, minor, day, account_id, is_internal))`;
