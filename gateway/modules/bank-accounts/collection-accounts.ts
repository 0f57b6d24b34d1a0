import type { Generated } from 'kysely';
import * as contract from '#shared/bank-accounts/contract';
import type { ReceivingDetails } from '#shared/bank-accounts/fields';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { commandOn, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { usersWith } from '../identity/index.js';
import { notify } from '../notifications/index.js';
import { virtualAccountNumbered } from './virtual-accounts/store.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    collectionAccounts: TableOf<
      { id: Generated<string>; currency: string; details: ReceivingDetails },
      'details'
    >;
  }
}

/** The house's bank account into which clients pay this currency. */
export async function collectionAccountFor(
  { tx }: ReadContext,
  currency: string,
): Promise<ReceivingDetails | undefined> {
  return (
    await tx
      .selectFrom('collectionAccounts')
      .select('details')
      .where('currency', '=', currency)
      .executeTakeFirst()
  )?.details;
}

export async function setCollectionAccount(
  context: CommandContext,
  currency: string,
  account: ReceivingDetails,
): Promise<{ id: string }> {
  const before = await collectionAccountFor(context, currency);
  const details = JSON.stringify(account);
  const { id } = await context.tx
    .insertInto('collectionAccounts')
    .values({ currency, details })
    .onConflict((conflict) => conflict.columns(['tenantId', 'currency']).doUpdateSet({ details }))
    .returning('id')
    .executeTakeFirstOrThrow();
  context.changed({ type: 'collectionAccount.changed', id, before, after: account });
  // Whoever can change where clients pay could divert their money, so others must hear of it.
  if (before)
    await notify(context, await usersWith(context, 'BUSINESS-CENTRE.DEPOSIT:update', null), {
      text: '{{name}} changed the account that collects {{currency}}',
      values: { name: context.actor.name, currency },
      link: { kind: 'collectionAccount', id },
      urgent: true,
      byMail: true,
    });
  return { id };
}

const rows = feedSource({
  feed: contract.collectionAccountsFeed,
  scope: 'tenant',
  topics: ['collectionAccount'],
  sorts: { staff: { currencyCode: 'currency' } },
  query: (tx) => tx.selectFrom('collectionAccounts').selectAll(),
  present: ({ id, currency, details }) => ({ id, currencyCode: currency, ...details }),
});

export const collectionAccountsPart: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listCollectionAccounts),
    commandOn(
      rows,
      contract.setCollectionAccount,
      async (context, { body: { currencyCode, ...account } }) => {
        if (await virtualAccountNumbered(context, account.accountNumber))
          throw contract.virtualAccountRefusals.accountNumberTaken();
        return setCollectionAccount(context, currencyCode, account);
      },
    ),
  ],
};
