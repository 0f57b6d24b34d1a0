import { describeMoney, money } from '#shared/money/money';
import { baseOf } from '#shared/money/pair';
import { valueIn } from '#shared/money/market';
import type { CommandContext } from '#gateway/platform/commands/context';
import { pricerOf } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { shouldCover } from '../back-to-back.js';
import { coverModeOf } from '../cover-modes.js';
import { saveCover } from '../cover-store.js';
import { newCover } from '../cover.js';
import type { Liquidity } from '../liquidity.js';
import { isDust } from '../netting.js';
import { alertDesk } from '../notices.js';

/**
 * Covers the net of what one command did to each pair. So a split, or a deal booked with its source, needs no
 * cover, and a cancellation is covered like a deal the other way.
 */
export async function autoCover(
  context: CommandContext,
  liquidity: Liquidity | undefined,
  batchId: string,
): Promise<void> {
  const { tx, market } = context;
  if (await tx.selectFrom('covers').select('id').where('batchId', '=', batchId).executeTakeFirst()) return;
  const { settings, timeZone } = await tenantOf(context);
  const batch = await tx
    .selectFrom('trades')
    .selectAll()
    .where('batchId', '=', batchId)
    .orderBy(({ fn }) => fn('abs', ['baseMinor']), 'desc')
    .execute();

  for (const pair of new Set(batch.map((trade) => trade.pair))) {
    const trades = batch.filter((trade) => trade.pair === pair);
    const net = money(
      baseOf(pair),
      trades.reduce((total, trade) => total + trade.baseMinor, 0n),
    );
    const cause = trades.find((trade) => trade.companyId !== null && trade.baseMinor * net.minor > 0n);
    if (!cause?.companyId || isDust(net.minor, cause.baseMinor)) continue;

    const candidate = {
      mode: await coverModeOf(context, cause.companyId),
      usd: valueIn('USD', net, market),
      bookedAt: cause.createdAt,
    };
    if (!shouldCover(settings.backToBack, timeZone, candidate)) continue;
    const providerName = liquidity?.providersOf(context.tenantId)[0]?.name;
    if (!providerName) {
      const text = 'A deal of {{amount}} in {{pair}} is to be covered, but no provider is connected';
      await alertDesk(context, {
        text,
        values: { amount: describeMoney(net), pair },
        link: { kind: 'position', id: cause.dealId },
      });
      continue;
    }

    const pricer = await pricerOf(context);
    const canMatchDate = cause.valueDate >= pricer.tradeDate && pricer.isOpen(pair, cause.valueDate);
    const valueDate = canMatchDate ? cause.valueDate : pricer.spotDate(pair);
    const order = {
      origin: 'automatic',
      providerName,
      dealId: cause.dealId,
      batchId,
    } as const;
    await saveCover(
      context,
      null,
      newCover({ ...order, pair, valueDate, orderedMinor: -net.minor }, context),
    );
  }
}
