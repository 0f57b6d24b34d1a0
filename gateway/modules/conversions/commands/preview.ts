import { tradeDateAt } from '#shared/calendar/zone';
import {
  conversionRefusals,
  type Gate,
  type HrrAssessment,
  type Preview,
} from '#shared/conversions/contract';
import { parseMoney } from '#shared/money/money';
import { pricingRefusals } from '#shared/pricing/contract';
import { directionOf } from '#shared/pricing/deal';
import { valueIn } from '#shared/pricing/market';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { lockActiveCompany } from '../../clients/index.js';
import { promisedMinor } from '../../funding/index.js';
import { walletOf } from '../../ledger/index.js';
import { audMinorOfDeal, companyTermsOf, userBreachOf, type Breach } from '../../limits/index.js';
import { marginOf, pricerOf, requireDealing } from '../../pricing/index.js';
import { tenantOf } from '../../tenants/index.js';
import { requireRiskAllowed } from '../added-risk.js';
import { holdsCredit, requireStep, type Conversion } from '../conversion.js';
import { assessRollover } from '../hrr.js';
import { latestDateFor } from '../limits.js';
import {
  divide,
  marginMinorOf,
  planCancel,
  planChange,
  totalMinorOf,
  type Change,
  type Plan,
  type Pricing,
} from '../plan.js';
import { presentOffer, saveOffer, type Review } from '../previews.js';
import { requireNearMarket, type Source } from '../source.js';
import { conversions } from '../store.js';
import { requireOwnMoney } from './fund.js';

export async function pricingFor(
  context: ReadContext,
  conversion: Conversion,
  source?: Source,
): Promise<Pricing> {
  const { pair, companyId, marginCurrency } = conversion;
  const { baseCurrency, settings } = await tenantOf(context);
  const pricer = await pricerOf(context);
  const fee = valueIn(marginCurrency, parseMoney(settings.amendmentFee, baseCurrency), context.market);
  if (!fee) throw pricingRefusals.rateUnavailable({ pair });
  return {
    today: tradeDateAt(context.now),
    spotDate: pricer.spotDate(pair),
    costOn: (side, date) => pricer.costRate(pair, side, date),
    sourceRate: source && { pair, value: source.costRate },
    marginPercent: await marginOf(context, companyId, 'change', pair),
    initialMarginPercent: (await companyTermsOf(context, companyId)).initialMarginPercent,
    feeMinor: fee.minor,
    passOnGains: settings.passOnCancellationGains,
  };
}

export async function requireUnbound(
  context: ReadContext,
  { id, referenceNo: reference }: Conversion,
): Promise<void> {
  if ((await promisedMinor(context, id)) > 0n) throw conversionRefusals.conversionBound({ reference });
}

/** Staff can still cancel for a company that may no longer deal, since that only lowers the risk. */
export async function requireAmendable(
  context: CommandContext,
  conversion: Conversion,
  isCancel: boolean,
): Promise<void> {
  requireStep(conversion, 'cancelled');
  await requireUnbound(context, conversion);
  if (!isCancel) requireOwnMoney(conversion);
  if (isCancel && context.actor.kind !== 'client') return;
  await lockActiveCompany(context, conversion.companyId);
  await requireDealing(context, conversion.companyId, conversion.pair);
}

export function requireNonePending({ amendment, referenceNo: reference }: Conversion): void {
  if (amendment) throw conversionRefusals.amendmentPending({ reference });
}

/** The member's single-conversion limit, if the amount being changed is above it. */
export async function breachOf(
  context: ReadContext<User>,
  conversion: Conversion,
  plan: Plan,
): Promise<Breach | undefined> {
  if (context.actor.kind !== 'client') return undefined;
  const audMinor = audMinorOfDeal(context, plan.parts[0] ?? conversion);
  const breach = await userBreachOf(context, { userId: context.actor.id, kind: 'conversion', audMinor });
  return breach?.limitKind === 'single' ? breach : undefined;
}

/** It would pass the company's tenor, or leave the client owing money. Staff may cancel at a loss without a check. */
async function needsCredit(context: ReadContext, conversion: Conversion, plan: Plan): Promise<boolean> {
  const { companyId, marginCurrency, marginMinor, funded, sellCurrency, sellMinor } = conversion;
  const [moved] = plan.parts;
  if (
    plan.rolls &&
    moved?.type === 'forward' &&
    moved.settlementDate > (await latestDateFor(context, companyId))
  )
    return true;

  const costMinor = totalMinorOf(plan.charges);
  if (costMinor <= 0n) return false;
  const { available, collateral } = await walletOf(context, companyId, marginCurrency);
  const freedMinor = funded && !holdsCredit(conversion) && sellCurrency === marginCurrency ? sellMinor : 0n;
  if (plan.kind === 'cancel')
    return context.actor.kind === 'client' && costMinor > marginMinor + collateral + available + freedMinor;
  return costMinor > available + freedMinor - (marginMinorOf(plan.parts) - marginMinor);
}

/** The decisions that the plan would wait for if this user accepted it now. */
export async function reviewPlan(
  context: ReadContext<User>,
  conversion: Conversion,
  plan: Plan,
): Promise<Review> {
  await requireRiskAllowed(context, conversion, plan);
  const [moved] = plan.parts;
  const hrr =
    plan.rolls && moved ? await assessRollover(context, conversion, plan.parts, moved.settlementDate) : null;
  const waitsFor: Gate[] = [];
  if (await breachOf(context, conversion, plan)) waitsFor.push('companyAdmin');
  if (await needsCredit(context, conversion, plan)) waitsFor.push('credit');
  if (hrr && hrr.riskLevel !== 'low') waitsFor.push('hrr');
  return { waitsFor, hrr };
}

/** Prices a change, or with `cancel` a cancellation. */
export async function previewAmendment(
  context: CommandContext<User>,
  id: string,
  change: Change | 'cancel',
  source?: Source,
): Promise<Preview> {
  const conversion = await conversions.lock(context, id);
  await requireAmendable(context, conversion, change === 'cancel');
  requireNonePending(conversion);
  if (change !== 'cancel' && change.settlementDate && change.settlementDate !== conversion.settlementDate)
    (await pricerOf(context)).requireOpen(conversion.pair, change.settlementDate);

  const pricing = await pricingFor(context, conversion, source);
  const plan =
    change === 'cancel' ? planCancel(conversion, pricing) : planChange(conversion, change, pricing);
  if (source) {
    const leg = plan.legs.at(-1);
    if (!leg) throw conversionRefusals.nothingToCover();
    requireNearMarket(source, pricing.costOn(directionOf(leg.deal), leg.valueDate));
  }
  const review = await reviewPlan(context, conversion, plan);
  return presentOffer(conversion, await saveOffer(context, conversion, plan, source?.providerId), review);
}

export async function checkRollover(
  context: ReadContext,
  id: string,
  { amount, settlementDate }: Change & { settlementDate: string },
): Promise<HrrAssessment> {
  const conversion = await conversions.get(context, id);
  requireStep(conversion, 'dateChanged');
  if (settlementDate <= conversion.settlementDate) throw conversionRefusals.nothingChanges();
  return assessRollover(
    context,
    conversion,
    amount ? divide(conversion, amount) : [conversion],
    settlementDate,
  );
}
