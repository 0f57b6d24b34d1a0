import { randomUUID } from 'node:crypto';
import type { CommandContext } from '#gateway/platform/commands/context';
import { liveRequestOf } from './store.js';

/** Hands part of one owner's hold to another. The money stays reserved throughout, so nothing else can take it. */
export async function carveHold(
  context: CommandContext,
  fromOwnerId: string,
  to: { ownerKind: string; ownerId: string; minor: bigint },
): Promise<void> {
  const { tx, now } = context;
  const hold = await liveRequestOf(context, fromOwnerId);
  if (hold?.status !== 'reserved' || hold.minor < to.minor)
    throw new Error(`Too little is reserved for ${fromOwnerId}`);

  const { id, companyId, currency, dueDate, minor } = hold;
  await tx
    .updateTable('fundingRequests')
    .set(minor === to.minor ? { status: 'spent' } : { minor: minor - to.minor })
    .where('id', '=', id)
    .execute();
  await tx
    .insertInto('fundingRequests')
    .values({ ...to, id: randomUUID(), companyId, currency, dueDate, status: 'reserved', createdAt: now })
    .execute();
}
