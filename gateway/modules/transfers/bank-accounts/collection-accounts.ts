import { sql, type ColumnType, type Generated } from 'kysely';
import * as contract from '#shared/modules/transfers/bank-accounts/contract';
import type { ReceivingDetails } from '#shared/modules/transfers/bank-accounts/fields';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Stored } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { command, commandOn, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { proposalStore } from '#gateway/platform/proposals/store';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { virtualAccountNumbered } from './virtual-accounts/store.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    collectionAccounts: Stored & {
      id: Generated<string>;
      currency: string;
      details: ColumnType<ReceivingDetails | null, string | undefined, string>;
    };
  }
}

/** The house's bank account into which clients pay this currency. */
export async function collectionAccountFor(
  { tx }: ReadContext,
  currency: string,
): Promise<ReceivingDetails | undefined> {
  return (
    (
      await tx
        .selectFrom('collectionAccounts')
        .select('details')
        .where('currency', '=', currency)
        .executeTakeFirst()
    )?.details ?? undefined
  );
}

const versions = versionsOf('collectionAccount');
const proposedAccounts = proposalStore<{ readonly account: ReceivingDetails }>(['collectionAccount'], {
  refusals: { made: contract.collectionAccountRefusals.accountEnteredByYou },
});
const proposalColumn = proposedAccounts.column('collectionAccounts.id');
const shownDetails = sql<ReceivingDetails>`coalesce(details, ${proposalColumn} -> 'account')`;

async function save(context: CommandContext, currency: string, details?: string): Promise<string> {
  const values = { currency, details };
  await versions.advance(context, currency);
  const { id } = await context.tx
    .insertInto('collectionAccounts')
    .values(values)
    .onConflict((conflict) => conflict.columns(['tenantId', 'currency']).doUpdateSet(values))
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

export async function setCollectionAccount(
  context: CommandContext,
  currency: string,
  account: ReceivingDetails,
): Promise<void> {
  const before = await collectionAccountFor(context, currency);
  const id = await save(context, currency, JSON.stringify(account));
  await proposedAccounts.end(context, id, 'moot');
  context.changed({ type: 'collectionAccount.changed', id, before, after: account });
}

async function requireHouseNumber(context: ReadContext, { accountNumber }: ReceivingDetails): Promise<void> {
  if (await virtualAccountNumbered(context, accountNumber))
    throw contract.virtualAccountRefusals.accountNumberTaken();
}

/** Whoever alone could say where clients pay could divert their money. */
async function propose(
  context: CommandContext<User>,
  { currencyCode: currency, expectedVersion, ...account }: BodyOf<typeof contract.setCollectionAccount>,
): Promise<{ id: string }> {
  const version = await versions.advance(context, currency);
  const before = await context.tx
    .selectFrom('collectionAccounts')
    .select('id')
    .where('currency', '=', currency)
    .where(shownDetails, 'is not', null)
    .executeTakeFirst();
  requireVersion(expectedVersion, before ? version : ABSENT);
  await requireHouseNumber(context, account);
  const id = await save(context, currency);
  await proposedAccounts.propose(context, {
    subjectId: id,
    subjectVersion: version + 1,
    change: { account },
    summary: `Collect ${currency} at ${account.bankName}`,
    figures: {
      Name: account.accountName,
      'Bank code': account.routingNumber,
      Account: account.accountNumber,
      SWIFT: account.swiftCode,
      PayID: account.payId,
    },
  });
  context.changed({ type: 'collectionAccount.proposed', id, after: { currency, ...account } });
  await notify(context, await usersWith(context, 'BUSINESS-CENTRE.DEPOSIT:update', null), {
    text: '{{name}} proposed an account to collect {{currency}}, which needs a second person',
    values: { name: context.actor.name, currency },
    link: { kind: 'collectionAccount', id },
    urgent: true,
    byMail: true,
  });
  return { id };
}

async function decide(
  context: CommandContext<User>,
  id: string,
  { proposalId, approve }: BodyOf<typeof contract.decideCollectionAccount>,
): Promise<null> {
  const { currency } = await context.tx
    .selectFrom('collectionAccounts')
    .select('currency')
    .where('id', '=', id)
    .forUpdate()
    .executeTakeFirstOrThrow(() => refusals.notFound());
  await proposedAccounts.get(context, id, proposalId);
  if (!approve) {
    await proposedAccounts.end(context, id, 'rejected');
    await save(context, currency);
    context.changed({ type: 'collectionAccount.declined', id });
    return null;
  }
  const { account } = await proposedAccounts.approve(context, id);
  await requireHouseNumber(context, account);
  await setCollectionAccount(context, currency, account);
  return null;
}

const rows = feedSource({
  feed: contract.collectionAccountsFeed,
  scope: 'tenant',
  topics: ['collectionAccount'],
  sorts: { staff: { currencyCode: 'currency' } },
  query: (tx) =>
    tx
      .selectFrom('collectionAccounts')
      .selectAll()
      .select([
        shownDetails.as('shown'),
        proposalColumn.as('proposal'),
        versions.column('currency').as('version'),
      ])
      .where(shownDetails, 'is not', null),
  present({ id, currency, details, proposal, shown, version }, viewer) {
    const decides = proposal !== null && may(viewer, contract.decideCollectionAccount.access);
    return {
      id,
      currencyCode: currency,
      ...shown,
      isInUse: details !== null,
      version,
      proposal,
      allowedActions: whichOf({
        edit: may(viewer, contract.setCollectionAccount.access),
        approve: decides && mayApprove(proposal, viewer),
        decline: decides,
      }),
    };
  },
});

export const collectionAccountsPart: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listCollectionAccounts),
    commandOn(rows, contract.setCollectionAccount, (context, { body }) => propose(context, body)),
    command(contract.decideCollectionAccount, (context, { params, body }) =>
      decide(context, params.id, body),
    ),
  ],
};
