import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import {
  conversionRefusals,
  type correctConversion as correctCall,
} from '#shared/modules/dealing/conversions/contract';
import { homeIn } from '#shared/modules/dealing/conversions/home-side';
import { amountOf, Decimal, fitsCurrency } from '#shared/money/money';
import { rateDecimals } from '#shared/money/pair';
import { fixedIn } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { dealAt, pricerOf } from '../../../market/pricing/index.js';
import { isUnsettled, requireStep, type Conversion } from '../conversion.js';
import { NO_CHARGES, partOf, redate, type Part, type Plan } from '../plan.js';
import { saveOffer } from '../previews.js';
import { reviewPlan } from '../review.js';
import { conversions } from '../store.js';
import { awaitDecisions } from './amend.js';
import { requireOwnMoney } from './fund.js';
import { pricingFor, requireNonePending, requireUnbound } from './preview.js';

type Correction = BodyOf<typeof correctCall>;

/** The deal with the right amount and rate, and margin in proportion. Undefined if both were right already. */
function repriced(conversion: Conversion, input: Correction): Part | undefined {
  const { pair, fixedSide, sellCurrency, buyCurrency } = conversion;
  const fixed = fixedIn(conversion);
  const { amount = amountOf(fixed), exchangeRate = conversion.rate } = input;
  const decimals = rateDecimals(pair);
  if (!fitsCurrency(amount, fixed.currency))
    throw conversionRefusals.amountTooPrecise({ currency: fixed.currency });
  if (!Decimal(exchangeRate).round(decimals).eq(exchangeRate))
    throw conversionRefusals.rateTooPrecise({ decimals });
  if (Decimal(amount).eq(amountOf(fixed)) && Decimal(exchangeRate).eq(conversion.rate)) return undefined;

  const request = { sellCurrencyCode: sellCurrency, buyCurrencyCode: buyCurrency, fixedSide, amount };
  const part = {
    ...partOf(conversion),
    ...dealAt(request, { pair, value: Decimal(exchangeRate).toFixed(decimals) }),
  };
  return { ...part, marginMinor: (conversion.marginMinor * homeIn(part).minor) / homeIn(conversion).minor };
}

async function correctedPart(
  context: CommandContext,
  conversion: Conversion,
  input: Correction,
): Promise<Part> {
  const { settlementDate: date = conversion.settlementDate } = input;
  const part = repriced(conversion, input);
  if (date === conversion.settlementDate) {
    if (!part) throw conversionRefusals.nothingChanges();
    return part;
  }
  if (!isUnsettled(conversion)) throw refusals.wrongStatus({ reference: conversion.referenceNo });
  (await pricerOf(context)).requireOpen(conversion.pair, date);
  const moved = redate(part ?? partOf(conversion), date, await pricingFor(context, conversion));
  const { type, startDate } = conversion;
  return startDate !== null && startDate < date ? { ...moved, type, startDate } : moved;
}

/** A later date at the same rate is a rollover whatever its cause, so it goes through the matrix as well. */
export async function correctConversion(
  context: CommandContext<User>,
  id: string,
  input: Correction,
): Promise<Conversion> {
  const conversion = await conversions.lock(context, id, input.expectedVersion);
  requireStep(conversion, 'corrected');
  requireOwnMoney(conversion);
  requireNonePending(conversion);
  await requireUnbound(context, conversion);

  const part = await correctedPart(context, conversion, input);
  const rolls = part.settlementDate > conversion.settlementDate;

  const plan: Plan = { kind: 'correction', parts: [part], charges: NO_CHARGES, legs: [], rolls };
  const review = await reviewPlan(context, conversion, plan);
  const offer = await saveOffer(context, conversion, plan);
  return conversions.update(
    context,
    conversion,
    await awaitDecisions(context, conversion, offer, review, input.reason),
  );
}
