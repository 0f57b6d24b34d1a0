import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import type { Hit } from '#shared/monitoring/contract';
import type { addToWatchlist as addCall } from '#shared/screening/contract';
import type { EntityType } from '#shared/screening/party';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

export interface WatchlistEntry {
  readonly id: string;
  readonly name: string;
  readonly entityType: EntityType;
  readonly countryCode: string | null;
  readonly note: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    watchlistEntries: TableOf<WatchlistEntry>;
    clearances: TableOf<{ companyId: string; partyName: string; entryId: string; listedName: string }>;
  }
}

export const LIST_CHANGED = 'watchlist.changed';

export async function addToWatchlist(
  context: CommandContext,
  input: BodyOf<typeof addCall>,
): Promise<WatchlistEntry> {
  const entry = {
    ...input,
    id: randomUUID(),
    countryCode: input.countryCode ?? null,
    note: input.note || null,
    createdAt: context.now,
  };
  await context.tx.insertInto('watchlistEntries').values(entry).execute();
  context.changed({ type: LIST_CHANGED, id: entry.id, staffOnly: true, after: entry });
  return entry;
}

export async function copyClearances(
  { tx }: CommandContext,
  fromId: string,
  companyId: string,
): Promise<void> {
  const rows = await tx
    .selectFrom('clearances')
    .select(['partyName', 'entryId', 'listedName'])
    .where('companyId', '=', fromId)
    .execute();
  if (rows.length === 0) return;
  await tx
    .insertInto('clearances')
    .values(rows.map((row) => ({ ...row, companyId })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Remembers false positives, so that the same client paying the same name does not alert again. */
export async function clearHits(
  { tx }: CommandContext,
  companyId: string,
  hits: readonly Hit[],
): Promise<void> {
  const rows = hits.map(({ partyName, entryId, listedName }) => ({
    companyId,
    partyName,
    entryId,
    listedName,
  }));
  await tx
    .insertInto('clearances')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
