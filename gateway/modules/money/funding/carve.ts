import { randomUUID } from 'node:crypto';
import type { CommandContext } from '#gateway/platform/commands/context';
import { insertAll } from '#gateway/platform/db/sets';
import { liveRequestOf } from './store.js';

/** Hands parts of one owner's hold to others. The money stays reserved throughout, so nothing else can take it. */
export async function carveHold(
  context: CommandContext,
  fromOwnerId: string,
  parts: readonly { ownerKind: string; ownerId: string; minor: bigint }[],
): Promise<void> {
  const { tx, now } = context;
  const takenMinor = parts.reduce((sum, part) => sum + part.minor, 0n);
  const hold = await liveRequestOf(context, fromOwnerId);
  if (hold?.status !== 'reserved' || hold.minor < takenMinor)
    throw new Error(`Too little is reserved for ${fromOwnerId}`);

  const { id, companyId, currency, dueDate, minor } = hold;
  await tx
    .updateTable('fundingRequests')
    .set(minor === takenMinor ? { status: 'spent' } : { minor: minor - takenMinor })
    .where('id', '=', id)
    .execute();
  const shared = { companyId, currency, dueDate, status: 'reserved', createdAt: now };
  const rows = parts.map((part) => ({ ...part, ...shared, id: randomUUID() }));
  await insertAll(tx, { table: 'fundingRequests', rows });
}
