import type { CommandContext } from '#gateway/platform/commands/context';
import { saveCover } from '../cover-store.js';
import { newCover } from '../cover.js';
import { getProvider } from '../providers.js';
import { houseSideOf, type ClientTrade } from '../trades.js';

interface ProviderCover extends Omit<ClientTrade, 'id' | 'companyId'> {
  readonly dealId: string;
  readonly providerId: string;
}

/** Records a cover already dealt at `costRate`, which exactly offsets `recordTrade` of the same client's deal. */
export async function recordProviderCover(context: CommandContext, given: ProviderCover): Promise<void> {
  const { name: providerName } = await getProvider(context, given.providerId);
  const { pair, valueDate, baseMinor, counterMinor } = houseSideOf({ ...given, reverse: !given.reverse });
  if (baseMinor === 0n) return;
  const order = {
    origin: 'recorded',
    providerName,
    dealId: given.dealId,
    pair,
    valueDate,
    orderedMinor: baseMinor,
  } as const;
  await saveCover(context, null, {
    ...newCover(order, context),
    status: 'filled',
    baseMinor,
    counterMinor,
    rate: given.costRate,
  });
}
