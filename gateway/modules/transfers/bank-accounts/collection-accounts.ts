import { randomUUID } from 'node:crypto';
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
import { whichOf } from '#gateway/platform/records/lifecycle';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { virtualAccountNumbered } from './virtual-accounts/store.js';

interface Proposal {
  readonly id: string;
  readonly byId: string;
  readonly by: string;
  readonly account: ReceivingDetails;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    collectionAccounts: Stored & {
      id: Generated<string>;
      currency: string;
      details: ColumnType<ReceivingDetails | null, string | undefined, string>;
      proposal: ColumnType<Proposal | null, string | null, string | null>;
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
const shownDetails = sql<ReceivingDetails>`coalesce(details, proposal -> 'account')`;

async function save(
  context: CommandContext,
  currency: string,
  values: { details?: string; proposal: string | null },
): Promise<string> {
  await versions.advance(context, currency);
  const { id } = await context.tx
    .insertInto('collectionAccounts')
    .values({ currency, ...values })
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
  const id = await save(context, currency, { details: JSON.stringify(account), proposal: null });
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
  const { id: byId, name: by } = context.actor;
  const proposal: Proposal = { id: randomUUID(), byId, by, account };
  const id = await save(context, currency, { proposal: JSON.stringify(proposal) });
  context.changed({ type: 'collectionAccount.proposed', id, after: { currency, ...account } });
  await notify(context, await usersWith(context, 'BUSINESS-CENTRE.DEPOSIT:update', null), {
    text: '{{name}} proposed an account to collect {{currency}}, which needs a second person',
    values: { name: by, currency },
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
  const { currency, proposal } = await context.tx
    .selectFrom('collectionAccounts')
    .select(['currency', 'proposal'])
    .where('id', '=', id)
    .forUpdate()
    .executeTakeFirstOrThrow(() => refusals.notFound());
  if (proposal?.id !== proposalId) throw refusals.changedSinceRead();
  if (!approve) {
    await save(context, currency, { proposal: null });
    context.changed({ type: 'collectionAccount.declined', id });
    return null;
  }
  if (proposal.byId === context.actor.id) throw contract.collectionAccountRefusals.accountEnteredByYou();
  await requireHouseNumber(context, proposal.account);
  await setCollectionAccount(context, currency, proposal.account);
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
      .select([shownDetails.as('shown'), versions.column('currency').as('version')])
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
        approve: decides && proposal.byId !== viewer.id,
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
