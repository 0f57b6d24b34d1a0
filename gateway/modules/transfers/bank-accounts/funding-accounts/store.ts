import { sql } from 'kysely';
import { fundingAccountRefusals } from '#shared/modules/transfers/bank-accounts/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import { openDebitsFrom } from '../questions.js';
import { LIVE, STAFF_ONLY_STEPS, type FundingAccount } from './funding-account.js';
import { watchers } from './proposals.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    fundingAccounts: TableOf<FundingAccount, 'timeline' | 'attachments'>;
  }
}

export const fundingAccounts = recordStore<FundingAccount>({
  table: 'fundingAccounts',
  topic: 'fundingAccount',
  jsonColumns: ['attachments'],
  staffOnlySteps: STAFF_ONLY_STEPS,
  proposals: watchers,
});

export function liveAccountsOf({ tx }: ReadContext, companyId: string): Promise<FundingAccount[]> {
  return tx
    .selectFrom('fundingAccounts')
    .selectAll()
    .where('companyId', '=', companyId)
    .where('status', 'in', LIVE)
    .orderBy('seq')
    .execute();
}

/** Refuses while a debit from it is waiting or uncleared, or a conversion counts on it. */
export async function requireUnused({ tx }: ReadContext, account: FundingAccount): Promise<void> {
  if (account.acceptedTerms === null) return;
  const { rows } = await sql`
    select from ${openDebitsFrom.rows(account.id)} as debits
    union all
    select from conversions where company_id = ${account.companyId} and settlement_type = 'directDebit'
      and status in ('pendingApproval', 'processing', 'overdue') and not funded and ${account.status === 'enabled'}
    limit 1`.execute(tx);
  if (rows.length > 0) throw fundingAccountRefusals.accountInUse();
}
