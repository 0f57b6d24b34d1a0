import { refusals } from '#shared/contract/refusal';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import type { Cover } from './cover.js';
import { insertTrade } from './trades.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    covers: TableOf<Cover>;
  }
}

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

/** A fill joins the position in the transaction that records it. */
export async function saveCover(context: CommandContext, before: Cover | null, after: Cover): Promise<Cover> {
  const { id, pair, valueDate, baseMinor, counterMinor } = after;
  await (before
    ? context.tx.updateTable('covers').set(after).where('id', '=', id).execute()
    : context.tx.insertInto('covers').values(after).execute());
  if (baseMinor !== (before?.baseMinor ?? 0n)) {
    const legs = { pair, valueDate, baseMinor, counterMinor };
    await insertTrade(context, {
      ...legs,
      dealId: id,
      companyId: null,
      baseSpreadMinor: 0n,
      counterSpreadMinor: 0n,
    });
  }
  context.changed({
    type: `cover.${after.settled ? 'settled' : after.status}`,
    id,
    staffOnly: true,
    before,
    after,
  });
  return after;
}
