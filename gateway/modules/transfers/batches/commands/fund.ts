import { batchRefusals, type BatchTotal } from '#shared/modules/transfers/batches/contract';
import { tradeDateAt } from '#shared/calendar/zone';
import { parseMoney } from '#shared/money/money';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { bookConversion } from '../../../dealing/conversions/index.js';
import { requireDebtsCovered, reserveFunds } from '../../../money/funding/index.js';
import { audMinorOf, type LimitedItem } from '../../../money/limits/index.js';
import { advance, type Batch } from '../batch.js';

/** A batch is tested on its total. */
export function limitedItemOf(
  context: ReadContext,
  companyId: string,
  totals: readonly BatchTotal[],
  userId: string | null,
): LimitedItem {
  const audMinor = totals.reduce(
    (sum, { amount, currencyCode }) => sum + audMinorOf(context, parseMoney(amount, currencyCode)),
    0n,
  );
  const paysOut = totals.map(({ total, currencyCode }) => parseMoney(total, currencyCode));
  return { companyId, userId, kind: 'payment', audMinor, unsettled: false, paysOut };
}

/** Books the quotes from the wallet and holds every currency's total, or refuses and does neither. */
export async function fund(
  context: CommandContext<User>,
  batch: Batch,
  quoteIds: readonly string[] = [],
): Promise<Batch> {
  for (const quoteId of quoteIds) {
    const conversion = await bookConversion(context, {
      quoteId,
      settlementType: 'eWallet',
      comment: batch.referenceNo,
    });
    if (conversion.status === 'pendingApproval') throw batchRefusals.conversionAboveLimit();
  }
  for (const { holdId, total, currencyCode } of batch.totals) {
    await reserveFunds(context, {
      companyId: batch.companyId,
      ownerKind: 'batch',
      ownerId: holdId,
      amount: parseMoney(total, currencyCode),
      dueDate: tradeDateAt(context.now),
    });
  }
  await requireDebtsCovered(context, batch.companyId);
  return advance(batch, 'funded', context);
}
