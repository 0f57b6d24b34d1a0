import { conversionRefusals, type AmendmentKind } from '#shared/conversions/contract';
import { Decimal } from '#shared/money/money';
import { pricingRefusals } from '#shared/pricing/contract';
import { directionOf, fixedIn } from '#shared/pricing/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { requestApproval } from '../../approvals/index.js';
import { staffRolesWith, usersWith } from '../../identity/index.js';
import { pricerOf } from '../../pricing/index.js';
import { tenantOf } from '../../tenants/index.js';
import { advance, requireStep, type Conversion } from '../conversion.js';
import { HRR_APPROVER } from '../hrr.js';
import { tellDeciders } from '../notices.js';
import { planCancel, type Plan } from '../plan.js';
import { getOffer, markUsed, presentOffer, type Offer, type Review } from '../previews.js';
import { conversions } from '../store.js';
import { carryOut } from './carry-out.js';
import { breachOf, pricingFor, requireAmendable, requireNonePending, reviewPlan } from './preview.js';
import { dropAmendment } from './settle.js';

export async function awaitDecisions(
  context: CommandContext<User>,
  conversion: Conversion,
  offer: Offer,
  review: Review,
  reason: string | null,
): Promise<Conversion> {
  const { actor } = context;
  const admins = await usersWith(context, 'RISK.CONVERSION:update', conversion.companyId);
  const roles = await staffRolesWith(context, HRR_APPROVER);
  const waiting = {
    ...advance(conversion, 'amendmentRequested', context, reason),
    amendment: {
      ...presentOffer(conversion, offer, review),
      requestedById: actor.id,
      requestedBy: actor.name,
      byStaff: actor.kind === 'staff',
      reason,
      hasOtherAdmin: admins.some((admin) => admin.id !== actor.id),
      hrrRoleIds: roles
        .filter((role) => review.hrr?.approverRoles.includes(role.name))
        .map((role) => role.id),
    },
  };
  const breach = await breachOf(context, conversion, offer.plan);
  if (breach) {
    const amount = fixedIn(offer.plan.parts[0] ?? conversion);
    await requestApproval(context, {
      kind: 'conversion',
      record: conversion,
      subject: conversion.pair,
      amount,
      breach,
    });
  }
  await tellDeciders(context, waiting);
  return waiting;
}

/**
 * As with a quote, nothing is dealt on a stale pair. A cancellation is also refused once the market has moved
 * against the house by more than the tolerance. A swap's legs move together, so it needs no such test.
 */
async function requireMarketNear(context: ReadContext, { kind, legs }: Plan): Promise<void> {
  const leg = legs.at(-1);
  if (!leg) return;
  const side = directionOf(leg.deal);
  const live = (await pricerOf(context)).costRate(leg.deal.pair, side, leg.valueDate);
  const againstHousePercent = Decimal(live.value)
    .div(leg.costRate)
    .minus(1)
    .times(side === 'sell' ? -100 : 100);
  if (kind === 'cancel' && againstHousePercent.gt((await tenantOf(context)).settings.quoteTolerancePercent))
    throw pricingRefusals.marketMoved();
}

interface Acceptance {
  readonly previewId: string;
  readonly reason?: string;
  readonly kind: AmendmentKind;
  /** Absent when the preview alone names the conversion. */
  readonly id?: string;
  readonly withSource?: boolean;
}

/** Carries a preview out, or starts it waiting for the decisions that it needs as things stand now. */
export async function acceptPreview(context: CommandContext<User>, input: Acceptance): Promise<Conversion> {
  const offer = await getOffer(context, input.previewId);
  const { plan, providerId, conversionId } = offer;
  const isSame =
    plan.kind === input.kind &&
    (input.id ?? conversionId) === conversionId &&
    (providerId !== null) === Boolean(input.withSource);
  if (!isSame) throw conversionRefusals.previewDiffers();

  const conversion = await conversions.lock(context, conversionId);
  if (!(await markUsed(context, offer.id))) throw conversionRefusals.previewUsed();
  if (context.now >= offer.expiresAt) throw conversionRefusals.previewExpired();
  await requireAmendable(context, conversion, plan.kind === 'cancel');
  requireNonePending(conversion);
  if (providerId === null) await requireMarketNear(context, plan);

  const reason = input.reason || null;
  const review = await reviewPlan(context, conversion, plan);
  const next =
    review.waitsFor.length > 0
      ? await awaitDecisions(context, conversion, offer, review, reason)
      : await carryOut(context, conversion, plan, { reason, providerId });
  return conversions.update(context, conversion, next);
}

/** Cancels at the market, with no preview, whatever is bound to it or waiting on it. */
export async function closeOutConversion(context: CommandContext, id: string): Promise<Conversion> {
  const conversion = await conversions.lock(context, id);
  requireStep(conversion, 'closedOut');
  const plan = planCancel(conversion, await pricingFor(context, conversion));
  const closed = await carryOut(context, await dropAmendment(context, conversion), plan, {
    step: 'closedOut',
  });
  return conversions.update(context, conversion, closed);
}
