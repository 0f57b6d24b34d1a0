import { sql } from 'kysely';
import { depositRefusals } from '#shared/modules/transfers/deposits/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import { creditedDeposit } from '../../compliance/monitoring/index.js';
import { wayOfPaying, type Paying } from '../../dealing/conversions/index.js';
import { openDebitsFrom } from '../bank-accounts/index.js';
import { requireDebitInTime } from './commands/debit.js';

async function requireInTime(
  context: ReadContext,
  { companyId, settlementType, amount, dueDate }: Paying,
): Promise<void> {
  const { currency } = amount;
  if (settlementType === 'payId' && currency !== 'AUD') throw depositRefusals.methodNotOffered({ currency });
  if (settlementType === 'directDebit') await requireDebitInTime(context, companyId, amount, dueDate);
}

export const answers = [
  wayOfPaying.answer(requireInTime),
  creditedDeposit.answer(
    (id) => sql`select id from deposits where id = ${id} and status in ('completed', 'returnInitiated')`,
  ),
  openDebitsFrom.answer(
    (accountId) => sql`
    select id from deposits where funding_account_id = ${accountId} and (status = 'pendingFund' or clears_on is not null)`,
  ),
];
