import type { BodyOf } from '#shared/contract/endpoint';
import {
  defaultRefusals,
  type closeOutClient as closeOutCall,
  type CloseOutStatement,
} from '#shared/modules/dealing/margin/defaults';
import { boughtIn, soldIn } from '#shared/money/deal';
import { amountOf, Decimal, describeMoney, money, parseMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { negated } from '#shared/money/sums';
import { spotLegsOf, worthOf, type Holding } from '#streams/risk/holdings';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../../parties/clients/index.js';
import { closeOutConversion, type Conversion } from '../../conversions/index.js';
import { forwardFactorOf } from '../../hedging/index.js';
import { callInLoans } from '../../../money/credit/index.js';
import { isReserved } from '../../../money/funding/index.js';
import { walletsOf } from '../../../money/ledger/index.js';
import { forceCloseOut } from '../../options/index.js';
import { cancelOrdersOf } from '../../orders/index.js';
import { pricerOf, type Pricer } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance } from '../margin-call.js';
import { reviewCompany, saveCall } from '../review.js';
import { liveCallOf } from '../store.js';
import { planClosing, totalOf, type Defaulter } from './costs.js';
import { planSetOff, presentSetOff, presentSum, setOff } from './set-off.js';
import { issueStatement, standingOf } from './statement.js';

export async function previewClientCloseOut(context: ReadContext, companyId: string) {
  const company = await getCompany(context, companyId);
  const { conversions, options, owed, costs: deals } = await planClosing(context, company);
  const amounts = [
    ...[...owed, ...deals].map(negated),
    ...[...conversions, ...options.map(({ option }) => option)].map((deal) =>
      money(deal.marginCurrency, deal.marginMinor),
    ),
    ...(await walletsOf(context, companyId)).map((each) =>
      money(each.currency, each.available + each.collateral),
    ),
  ];
  const plan = planSetOff(
    amounts,
    company.status === 'frozen' ? { priceOf: () => undefined } : context.market,
  );
  const present = (cost: Money) => ({ currencyCode: cost.currency, cost: amountOf(cost) });
  return {
    ...present(await totalOf(context, deals)),
    deals: deals.map((deal) => ({ referenceNo: deal.referenceNo, ...present(deal) })),
    setOffs: plan.deals.map(presentSetOff),
    stillOwed: plan.stillOwed.map(presentSum),
  };
}

function holdingOf(pricer: Pricer, deal: Conversion) {
  const leg = (currency: string) =>
    amountOf(money(currency, currency === deal.buyCurrency ? deal.buyMinor : -deal.sellMinor));
  return {
    id: deal.id,
    referenceNo: deal.referenceNo,
    currencyPair: deal.pair,
    exchangeRate: deal.rate,
    settlementDate: deal.settlementDate,
    baseAmount: leg(baseOf(deal.pair)),
    counterAmount: leg(counterOf(deal.pair)),
    forwardFactor: forwardFactorOf(pricer, deal.pair, deal.settlementDate),
  };
}

async function closeDeals(context: CommandContext, company: Defaulter, reason: string) {
  const [pricer, { baseCurrency }] = [await pricerOf(context), await tenantOf(context)];
  const resultOf = (holding: Holding) =>
    worthOf(spotLegsOf(holding), context.market, baseCurrency)?.minor ?? 0n;
  const { conversions, options, costs } = await planClosing(context, company);
  // Gains come first, so that they are there to pay the losses.
  const deals = [...conversions.map((deal) => ({ ...holdingOf(pricer, deal), deal })), ...options].toSorted(
    (one, other) => Number(resultOf(other) - resultOf(one)),
  );
  const lines: CloseOutStatement['deals'] = [];
  for (const holding of deals) {
    const { id, referenceNo, currencyPair, settlementDate, exchangeRate } = holding;
    const lineOf = ({ marginCurrency, costMinor }: { marginCurrency: string; costMinor: bigint | null }) => ({
      ...{ referenceNo, currencyPair, settlementDate, exchangeRate },
      currencyCode: marginCurrency,
      cost: amountOf(money(marginCurrency, costMinor ?? 0n)),
    });
    if ('option' in holding) {
      const closed = await forceCloseOut(context, id, reason);
      lines.push({ ...lineOf(closed), sold: null, bought: null, closingRate: null, charges: null });
      // Money freed by one deal may just have paid for the next.
    } else if (holding.deal.funded || !(await isReserved(context, id))) {
      const passedMinor = costs.find((each) => each.id === id)?.passedMinor;
      const { closingRate, charges, ...closed } = await closeOutConversion(context, id, passedMinor);
      const [sold, bought] = [presentSum(soldIn(closed)), presentSum(boughtIn(closed))];
      lines.push({ ...lineOf(closed), sold, bought, closingRate, charges: amountOf(charges) });
    }
  }
  return lines;
}

/**
 * Closes every unfunded deal and live option at the market, or none, and sets the wallet off against what is then owed.
 * The company is reviewed first, so that money which has just arrived saves it. Returns the deals' references.
 */
export async function closeOutClient(
  context: CommandContext<User>,
  companyId: string,
  { reason, maxCost }: BodyOf<typeof closeOutCall>,
): Promise<string[]> {
  const { company, stoppedFor } = await reviewCompany(context, companyId);
  if (stoppedFor === null) throw defaultRefusals.notInDefault();
  const before = await standingOf(context, companyId);

  const deals = await closeDeals(context, { id: companyId, stoppedFor }, reason);
  if (maxCost !== undefined) {
    const total = await totalOf(
      context,
      deals.map(({ cost, currencyCode }) => parseMoney(cost, currencyCode)),
    );
    if (Decimal(amountOf(total)).gt(maxCost))
      throw defaultRefusals.defaultCostMoved({ amount: describeMoney(total) });
  }
  const call = stoppedFor !== 'unpaidLoss' && (await liveCallOf(context, companyId));
  if (call) await saveCall(context, company, call, advance(call, 'closedOut', context));
  if (stoppedFor === 'declared') {
    await callInLoans(context, companyId);
    await cancelOrdersOf(context, companyId, 'Closed out');
  }

  // Money that compliance has frozen is not the house's to deal in.
  const setOffs = company.status === 'frozen' ? [] : await setOff(context, companyId);
  if (stoppedFor === 'unpaidLoss' && setOffs.length === 0) throw defaultRefusals.notInDefault();

  const closed = deals.map(({ referenceNo }) => referenceNo);
  context.changed({
    type: 'company.closedOut',
    id: companyId,
    ownerId: companyId,
    after: { reason, closed },
  });
  await issueStatement(context, company, { cause: stoppedFor, before, deals, setOffs });
  await reviewCompany(context, companyId);
  return closed;
}
