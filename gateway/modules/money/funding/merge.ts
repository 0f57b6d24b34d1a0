import type { CommandContext } from '#gateway/platform/commands/context';
import { liveRequestOf } from './store.js';

/** Adds one owner's hold to another's. The money stays reserved throughout. */
export async function mergeHold(
  context: CommandContext,
  fromOwnerId: string,
  intoOwnerId: string,
): Promise<void> {
  const [part, whole] = [
    await liveRequestOf(context, fromOwnerId),
    await liveRequestOf(context, intoOwnerId),
  ];
  if (part?.status !== 'reserved' || whole?.status !== 'reserved')
    throw new Error(`${fromOwnerId} and ${intoOwnerId} do not both hold money`);
  await context.tx
    .updateTable('fundingRequests')
    .set({ status: 'spent' })
    .where('id', '=', part.id)
    .execute();
  await context.tx
    .updateTable('fundingRequests')
    .set({ minor: whole.minor + part.minor })
    .where('id', '=', whole.id)
    .execute();
}
