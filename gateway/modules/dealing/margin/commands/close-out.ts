import type { BodyOf } from '#shared/contract/endpoint';
import { marginRefusals, type closeOutClient as closeOutCall } from '#shared/modules/dealing/margin/contract';
import { amountOf, Decimal, describeMoney, money, type Money } from '#shared/money/money';
import { pairOf } from '#shared/money/pair';
import { pricingRefusals } from '#shared/modules/market/pricing/contract';
import { valueIn } from '#shared/money/market';
import { spotLegsOf, worthOf, type Holding } from '#streams/risk/holdings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../../parties/clients/index.js';
import { closeOutConversion, closeOutCostOf } from '../../conversions/index.js';
import { isReserved } from '../../../money/funding/index.js';
import { forceCloseOut, optionHoldingsOf, planCloseOut } from '../../options/index.js';
import { pricerOf } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance } from '../margin-call.js';
import { holdingOf, openDealsOf } from '../positions.js';
import { liveCallOf } from '../store.js';
import { reviewCompany, saveCall } from './review.js';

async function totalOf(context: ReadContext, costs: readonly Money[]): Promise<Money> {
  const { baseCurrency } = await tenantOf(context);
  let minor = 0n;
  for (const cost of costs) {
    const worth = valueIn(baseCurrency, cost, context.market);
    if (!worth) throw pricingRefusals.rateUnavailable({ pair: pairOf(baseCurrency, cost.currency) });
    minor += worth.minor;
  }
  return money(baseCurrency, minor);
}

export async function previewClientCloseOut(context: ReadContext, companyId: string) {
  await getCompany(context, companyId);
  const deals = [];
  for (const deal of await openDealsOf(context, companyId))
    deals.push({ referenceNo: deal.referenceNo, ...(await closeOutCostOf(context, deal)) });
  for (const { referenceNo, option } of await optionHoldingsOf(context, companyId))
    deals.push({ referenceNo, ...(await planCloseOut(context, option)).cost });
  const present = (cost: Money) => ({ currencyCode: cost.currency, cost: amountOf(cost) });
  return {
    ...present(await totalOf(context, deals)),
    deals: deals.map((deal) => ({ referenceNo: deal.referenceNo, ...present(deal) })),
  };
}

/**
 * Closes every unfunded deal and live option at the market, or none. The company is reviewed first, so that money which has
 * just arrived saves it. Returns the deals' references.
 */
export async function closeOutClient(
  context: CommandContext,
  companyId: string,
  { reason, maxCost }: BodyOf<typeof closeOutCall>,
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
  const costs: Money[] = [];
  for (const deal of deals) {
    const { id, referenceNo } = deal;
    // Money freed by one deal may just have paid for the next.
    if (await isReserved(context, id)) continue;
    const { marginCurrency, costMinor } = await ('option' in deal
      ? forceCloseOut(context, id, reason)
      : closeOutConversion(context, id));
    closed.push(referenceNo);
    costs.push(money(marginCurrency, costMinor ?? 0n));
  }
  if (maxCost !== undefined) {
    const total = await totalOf(context, costs);
    if (Decimal(amountOf(total)).gt(maxCost))
      throw marginRefusals.defaultCostMoved({ amount: describeMoney(total) });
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
