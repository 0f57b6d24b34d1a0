import type { CollectionAccount } from '#shared/deposits/contract';
import type { Money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { BankCredit } from '../banking/index.js';
import { STAFF_ONLY_STEPS, type Deposit } from './deposit.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    deposits: TableOf<Deposit, 'timeline' | 'attachments'>;
    bankCredits: TableOf<
      Omit<BankCredit, 'amount'> & Money & { id: string; depositId: string | null; createdAt: Date }
    >;
    collectionAccounts: TableOf<{ currency: string; details: CollectionAccount }, 'details'>;
  }
}

export const deposits = recordStore<Deposit>({
  table: 'deposits',
  topic: 'deposit',
  jsonColumns: ['attachments'],
  staffOnlySteps: STAFF_ONLY_STEPS,
});

/** The house's bank account into which clients pay this currency. */
export async function setCollectionAccount(
  context: CommandContext,
  currency: string,
  account: CollectionAccount,
): Promise<void> {
  const details = JSON.stringify(account);
  await context.tx
    .insertInto('collectionAccounts')
    .values({ currency, details })
    .onConflict((conflict) => conflict.columns(['tenantId', 'currency']).doUpdateSet({ details }))
    .execute();
  context.changed({ type: 'collectionAccount.changed', id: currency, after: account });
}
