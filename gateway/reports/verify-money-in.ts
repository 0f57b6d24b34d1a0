import { sql } from 'kysely';
import { IN_SUSPENSE } from '#shared/modules/transfers/deposits/contract';
import type { Check, Records, Sums } from './verify-scope.js';

const depositsEqualJournals = ({ has, postings }: Records): Check => sql`
  select format('%s:%s:%s should move %s %s for the client, but its journal moves %s',
    cause_kind, cause_id, cause_step, coalesce(expected.minor, 0), currency, coalesce(posted.minor, 0)) as problem
  from (
    select 'deposit' as cause_kind, id as cause_id, 'credited' as cause_step, currency, minor - adjusted_minor as minor from deposits where ${has('id')} and timeline @> '[{"step": "credited"}]'
    union all select 'deposit', id, 'adjusted', currency, adjusted_minor from deposits where ${has('id')} and adjusted_minor <> 0
    union all select 'deposit', id, 'dishonoured', currency, -minor from deposits where ${has('id')} and status = 'dishonoured' and timeline @> '[{"step": "credited"}]'
    union all select 'refund', id, 'returned', currency, -minor from refunds where ${has('id')} and status = 'returned' and kind in ('refund', 'overpayment')
  ) as expected
  full join (
    select cause_kind, cause_id, cause_step, currency, sum(minor) as minor from ${postings}
    where (company_id is not null or kind = 'receivable') and cause_kind in ('deposit', 'refund') group by 1, 2, 3, 4
  ) as posted using (cause_kind, cause_id, cause_step, currency)
  where expected.minor is distinct from posted.minor`;

const waitingMoneyEqualsRecords = ({ house }: Sums): Check => sql`
  select format('The house''s %s account holds %s %s, but its records sum to %s',
    kind, coalesce(posted.minor, 0), currency, coalesce(recorded.minor, 0)) as problem
  from (
    select kind, currency, sum(minor) as minor from (
      select 'suspense' as kind, currency, minor from bank_credits where status <> 'matched' and status = any(${IN_SUSPENSE})
      union all select 'heldDeposits', currency, arrived_minor from deposits where review in ('waiting', 'held')
      union all select 'heldDeposits', currency, minor from refunds where kind = 'rejection' and status in ('pendingApproval', 'returnInitiated')
      union all select 'frozenDeposits', currency, arrived_minor from deposits where review = 'frozen'
    ) as parts group by 1, 2
  ) as recorded
  full join (
    select kind, currency, sum(minor) as minor from ${house} where kind in ('suspense', 'heldDeposits', 'frozenDeposits') group by 1, 2
  ) as posted using (kind, currency)
  where coalesce(recorded.minor, 0) <> coalesce(posted.minor, 0)`;

const refundsEqualDeposits = ({ has }: Records): Check => sql`
  select format('%s shows %s as refunded, but its refunds sum to %s', reference_no, refunded_minor, coalesce(returned.minor, 0)) as problem
  from deposits left join (
    select source_id as id, sum(minor) as minor from refunds where ${has('sourceId')} and status = 'returned' and kind in ('refund', 'overpayment') group by 1
  ) as returned using (id)
  where ${has('deposits.id')} and refunded_minor <> coalesce(returned.minor, 0)`;

const debitFilesEqualDebits = ({ has }: Records): Check => sql`
  select format('%s collects %s, but its debits sum to %s', reference_no, total_minor, coalesce(filed.minor, 0)) as problem
  from debit_files left join (select debit_file_id as id, sum(minor) as minor from deposits where ${has('debitFileId')} group by 1) as filed using (id)
  where ${has('debitFiles.id')} and total_minor <> coalesce(filed.minor, 0)`;

const runningBalancesEqualWallets = ({ entries }: Sums): Check => sql`
  select format('The %s transactions of company %s sum to %s and end at %s, but its wallet holds %s',
    currency, company_id, coalesce(entries.minor, 0), coalesce(closing, 0), total) as problem
  from (
    select company_id, currency, available + reserved + frozen + margin + collateral as total, (
      select balance_minor from wallet_entries as e where (e.company_id, e.currency) = (b.company_id, b.currency) order by seq desc limit 1
    ) as closing from balances as b offset 0
  ) as wallets
  left join (select company_id, currency, sum(minor) as minor from ${entries} group by 1, 2) as entries using (company_id, currency)
  where total <> coalesce(entries.minor, 0) or total <> coalesce(closing, 0)`;

export const MONEY_IN_SUM_CHECKS = [waitingMoneyEqualsRecords, runningBalancesEqualWallets];
export const MONEY_IN_RECORD_CHECKS = [depositsEqualJournals, refundsEqualDeposits, debitFilesEqualDebits];
