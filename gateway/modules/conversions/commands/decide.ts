import { refusals } from '#shared/contract/refusal';
import { conversionRefusals, type Gate } from '#shared/conversions/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decideApproval, withdrawApproval } from '../../approvals/index.js';
import { pricerOf } from '../../pricing/index.js';
import { advance, type Amendment, type Conversion } from '../conversion.js';
import { tellDeciders, tellRequester } from '../notices.js';
import { planCancel } from '../plan.js';
import { getOffer } from '../previews.js';
import { conversions } from '../store.js';
import { carryOut } from './carry-out.js';
import { pricingFor, requireAmendable, requireUnbound } from './preview.js';

/** With a reason, it is a rejection. */
export interface Decision {
  readonly reason?: string;
  readonly expectedVersion?: number;
}

/** A split or a date change keeps the price that was accepted. A cancellation holds no rate, and closes at the market. */
async function complete(
  context: CommandContext,
  conversion: Conversion,
  { id, reason }: Amendment,
): Promise<Conversion> {
  const { plan, providerId } = await getOffer(context, id);
  if (plan.kind === 'correction') await requireUnbound(context, conversion);
  else await requireAmendable(context, conversion, plan.kind === 'cancel');
  if (plan.kind === 'cancel')
    return carryOut(context, conversion, planCancel(conversion, await pricingFor(context, conversion)), {
      reason,
    });

  const [moved] = plan.parts;
  if (moved && moved.settlementDate !== conversion.settlementDate)
    (await pricerOf(context)).requireOpen(conversion.pair, moved.settlementDate);
  return carryOut(context, conversion, plan, { reason, providerId });
}

export async function decideAmendment(
  context: CommandContext<User>,
  id: string,
  gate: Gate,
  { reason, expectedVersion }: Decision,
): Promise<Conversion> {
  const { actor } = context;
  const conversion = await conversions.lock(context, id, expectedVersion);
  const { amendment } = conversion;
  if (amendment?.waitsFor[0] !== gate) throw refusals.wrongStatus({ reference: conversion.referenceNo });

  const outcome = reason === undefined ? 'approved' : 'rejected';
  if (gate === 'companyAdmin') await decideApproval(context, id, outcome);
  else if (amendment.requestedById === actor.id) throw conversionRefusals.secondPersonNeeded();
  else if (gate === 'hrr' && !amendment.hrrRoleIds.includes(actor.roleId))
    throw conversionRefusals.roleCannotApprove();

  if (outcome === 'rejected') {
    if (gate !== 'companyAdmin') await tellRequester(context, conversion, amendment);
    return conversions.update(context, conversion, {
      ...advance(conversion, 'amendmentRejected', context, reason),
      amendment: null,
    });
  }
  const waitsFor = amendment.waitsFor.slice(1);
  const approved = {
    ...advance(conversion, 'amendmentApproved', context),
    amendment: { ...amendment, waitsFor },
  };
  await tellDeciders(context, approved);
  return conversions.update(
    context,
    conversion,
    waitsFor.length > 0 ? approved : await complete(context, approved, amendment),
  );
}

/** A client cannot withdraw a correction, which is the provider's own. */
export function mayWithdraw(user: User, amendment: Amendment): boolean {
  return user.kind === 'staff' || amendment.kind !== 'correction';
}

export async function withdrawAmendment(
  context: CommandContext<User>,
  conversion: Conversion,
  amendment: Amendment,
): Promise<Conversion> {
  if (!mayWithdraw(context.actor, amendment)) throw refusals.noPermission();
  await withdrawApproval(context, conversion.id);
  return conversions.update(context, conversion, {
    ...advance(conversion, 'amendmentWithdrawn', context),
    amendment: null,
  });
}
