import { randomUUID } from 'node:crypto';
import { coverRefusals, providersFeed } from '#shared/modules/dealing/hedging/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';

/** A counterparty with which the desk deals by voice or on that party's own screen. */
interface Provider {
  readonly id: string;
  readonly name: string;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    providers: TableOf<Provider>;
  }
}

export async function addProvider(context: CommandContext, name: string): Promise<Provider> {
  const provider = await context.tx
    .insertInto('providers')
    .values({ id: randomUUID(), name })
    .onConflict((conflict) => conflict.doNothing())
    .returning(['id', 'name'])
    .executeTakeFirst();
  if (!provider) throw coverRefusals.providerExists();
  context.changed({ type: 'provider.added', id: provider.id, staffOnly: true, after: provider });
  return provider;
}

export async function getProvider({ tx }: ReadContext, id: string): Promise<Provider> {
  const provider = await tx.selectFrom('providers').selectAll().where('id', '=', id).executeTakeFirst();
  if (!provider) throw coverRefusals.unknownProvider();
  return provider;
}

export const providerRows = feedSource({
  feed: providersFeed,
  scope: 'tenant',
  topics: ['provider'],
  sorts: { staff: { name: 'name' } },
  query: (tx) => tx.selectFrom('providers').selectAll(),
  present: (provider) => provider,
});
