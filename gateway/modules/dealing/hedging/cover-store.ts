import { refusals } from '#shared/contract/refusal';
import { coverRefusals, type CoverChange } from '#shared/modules/dealing/hedging/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { proposalStore } from '#gateway/platform/proposals/store';
import { hasSameLegs, type Cover } from './cover.js';
import { insertTrade } from './trades.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    /** A trigger keeps it. A provider's sum in a currency may be spread over several rows. */
    settledCoverSums: TableOf<{ providerName: string; currency: string; legs: bigint; minor: string }>;
    covers: TableOf<Cover>;
  }
}

export const coverChanges = proposalStore<CoverChange>(['cover'], {
  refusals: { made: coverRefusals.ownCover },
});

export async function lockCover({ tx }: CommandContext, id: string): Promise<Cover> {
  const { tenantId, seq, ...cover } = await tx
    .selectFrom('covers')
    .selectAll()
    .where('id', '=', id)
    .forUpdate()
    .executeTakeFirstOrThrow(() => refusals.notFound());
  return cover;
}

/** Whether the desk counts this order as not filled, whatever its provider may yet say. */
export async function isCoverClosed(tx: CommandContext['tx'], referenceNo: string): Promise<boolean> {
  const cover = await tx
    .selectFrom('covers')
    .select('status')
    .where('referenceNo', '=', referenceNo)
    .executeTakeFirst();
  return cover?.status === 'rejected';
}

/** The cover, or both legs of its swap, the near one first. */
export async function lockLegs(context: CommandContext, id: string): Promise<Cover[]> {
  const { tx } = context;
  const swapId = tx.selectFrom('covers').select('swapId').where('id', '=', id);
  const swap = await tx
    .selectFrom('covers')
    .select('id')
    .where('swapId', '=', swapId)
    .orderBy('seq')
    .execute();
  const legs = [];
  for (const leg of swap.length > 0 ? swap : [{ id }]) legs.push(await lockCover(context, leg.id));
  return legs;
}

async function trade(context: CommandContext, cover: Cover, sign: bigint): Promise<void> {
  const { id: dealId, pair, valueDate, baseMinor, counterMinor } = cover;
  if (baseMinor === 0n) return;
  const legs = { pair, valueDate, baseMinor: sign * baseMinor, counterMinor: sign * counterMinor };
  await insertTrade(context, {
    ...legs,
    dealId,
    companyId: null,
    baseSpreadMinor: 0n,
    counterSpreadMinor: 0n,
  });
}

/** The position follows its legs, in the transaction that changes them. */
export async function saveCover(
  context: CommandContext,
  before: Cover | null,
  after: Cover,
  verb: string = after.status,
): Promise<Cover> {
  const { id } = after;
  await (before
    ? context.tx.updateTable('covers').set(after).where('id', '=', id).execute()
    : context.tx.insertInto('covers').values(after).execute());
  if (!before || !hasSameLegs(before, after)) {
    if (before) await trade(context, before, -1n);
    await trade(context, after, 1n);
  }
  context.changed({ type: `cover.${verb}`, id, staffOnly: true, before, after });
  return after;
}
