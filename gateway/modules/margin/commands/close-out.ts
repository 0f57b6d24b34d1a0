import { marginRefusals } from '#shared/margin/contract';
import { spotLegsOf, worthOf, type Holding } from '#streams/risk/holdings';
import type { CommandContext } from '#gateway/platform/commands/context';
import { closeOutConversion } from '../../conversions/index.js';
import { isReserved } from '../../funding/index.js';
import { forceCloseOut, optionHoldingsOf } from '../../options/index.js';
import { pricerOf } from '../../pricing/index.js';
import { tenantOf } from '../../tenants/index.js';
import { advance } from '../margin-call.js';
import { holdingOf, openDealsOf } from '../positions.js';
import { liveCallOf } from '../store.js';
import { reviewCompany, saveCall } from './review.js';

/**
 * Closes every unfunded deal and live option at the market, or none. The company is reviewed first, so that money which has
 * just arrived saves it. Returns the deals' references.
 */
export async function closeOutClient(
  context: CommandContext,
  companyId: string,
  reason: string,
): Promise<string[]> {
  const { company, stoppedFor } = await reviewCompany(context, companyId);
  if (stoppedFor !== 'overdueDeal' && stoppedFor !== 'unmetCall') throw marginRefusals.notInDefault();

  const [pricer, { baseCurrency }] = [await pricerOf(context), await tenantOf(context)];
  const resultOf = (holding: Holding) =>
    worthOf(spotLegsOf(holding), context.market, baseCurrency)?.minor ?? 0n;
  // Gains come first, so that they are there to pay the losses.
  const conversions = (await openDealsOf(context, companyId)).map((deal) => holdingOf(pricer, deal));
  const deals = [...conversions, ...(await optionHoldingsOf(context, companyId))].toSorted((one, other) =>
    Number(resultOf(other) - resultOf(one)),
  );
  const closed: string[] = [];
  for (const deal of deals) {
    const { id, referenceNo } = deal;
    // Money freed by one deal may just have paid for the next.
    if (await isReserved(context, id)) continue;
    await ('option' in deal ? forceCloseOut(context, id, reason) : closeOutConversion(context, id));
    closed.push(referenceNo);
  }

  context.changed({
    type: 'company.closedOut',
    id: companyId,
    ownerId: companyId,
    after: { reason, closed },
  });
  const call = await liveCallOf(context, companyId);
  if (call) await saveCall(context, company, call, advance(call, 'closedOut', context));
  await reviewCompany(context, companyId);
  return closed;
}
