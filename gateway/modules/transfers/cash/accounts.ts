import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import * as contract from '#shared/modules/transfers/cash/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { amountOf, money } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { databaseFault } from '#gateway/platform/db/pool';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { versionsOf } from '#gateway/platform/records/versions';

export interface CapitalAccount {
  readonly id: string;
  readonly name: string;
  readonly bankName: string;
  readonly accountNumber: string;
  readonly currency: string;
  readonly purpose: (typeof contract.ACCOUNT_PURPOSES)[number];
  readonly active: boolean;
  readonly balanceMinor: bigint;
  readonly balanceDate: CalendarDate | null;
  readonly columns: Record<string, string>;
  readonly dateOrder: 'dayFirst' | 'monthFirst' | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    capitalAccounts: TableOf<CapitalAccount, 'columns'>;
  }
}

/** A statement's balance does not move it. */
export const accountVersions = versionsOf('capitalAccount');

export const bareNumber = (number: string) => number.toUpperCase().replace(/[^A-Z0-9]/g, '');

export function capitalAccounts({ tx }: ReadContext): Promise<CapitalAccount[]> {
  return tx.selectFrom('capitalAccounts').selectAll().orderBy('seq').execute();
}

export function getCapitalAccount({ tx }: ReadContext, id: string): Promise<CapitalAccount> {
  return tx
    .selectFrom('capitalAccounts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());
}

export async function openCapitalAccount(
  context: CommandContext,
  { currencyCode: currency, accountNumber, ...details }: BodyOf<typeof contract.createCapitalAccount>,
): Promise<CapitalAccount> {
  const account = {
    ...details,
    id: randomUUID(),
    currency,
    accountNumber: bareNumber(accountNumber),
    active: true,
    balanceMinor: 0n,
    balanceDate: null,
    columns: {},
    dateOrder: null,
  };
  await context.tx
    .insertInto('capitalAccounts')
    .values({ ...account, columns: '{}' })
    .execute()
    .catch((error: unknown) => {
      throw databaseFault(error).constraint === 'capital_account_numbers'
        ? contract.cashRefusals.accountExists()
        : error;
    });
  context.changed({ type: 'capitalAccount.opened', id: account.id, staffOnly: true, after: account });
  return account;
}

export async function changeCapitalAccount(
  context: CommandContext,
  id: string,
  changes:
    | Omit<BodyOf<typeof contract.updateCapitalAccount>, 'expectedVersion'>
    | Pick<CapitalAccount, 'balanceMinor' | 'balanceDate'>,
): Promise<{ id: string }> {
  const before = await getCapitalAccount(context, id);
  const { columns: given, ...rest } = { columns: undefined, ...changes };
  const columns =
    given && JSON.stringify(Object.fromEntries(Object.entries(given).filter(([, heading]) => heading)));
  await context.tx
    .updateTable('capitalAccounts')
    .set({ id, ...rest, columns })
    .where('id', '=', id)
    .execute();
  context.changed({
    type: 'capitalAccount.changed',
    id,
    staffOnly: true,
    before,
    after: { ...before, ...changes },
  });
  return { id };
}

export const accountRows = feedSource({
  feed: contract.capitalAccountsFeed,
  scope: 'tenant',
  topics: ['capitalAccount'],
  query: (tx) =>
    tx
      .selectFrom('capitalAccounts')
      .selectAll()
      .select(accountVersions.column('capitalAccounts.id').as('version')),
  present: (account) => ({
    ...account,
    currencyCode: account.currency,
    balance: amountOf(money(account.currency, account.balanceMinor)),
  }),
});
