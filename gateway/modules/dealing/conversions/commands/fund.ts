import { refusals } from '#shared/contract/refusal';
import { conversionRefusals } from '#shared/modules/dealing/conversions/contract';
import { creditRefusals, previewDrawdown } from '#shared/modules/money/credit/contract';
import { describeMoney, money, type Money } from '#shared/money/money';
import { soldIn } from '#shared/money/deal';
import { may } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { costOfDrawdown, drawDown, planDrawdown, type DrawRequest } from '../../../money/credit/index.js';
import { requestFunds, reserveFunds } from '../../../money/funding/index.js';
import { availableMinor, post } from '../../../money/ledger/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance, fundingOpensOn, holdsCredit, type Conversion } from '../conversion.js';
import { marginTransferOf } from '../postings.js';
import { wayOfPaying } from '../questions.js';

/** Refuses a way of paying that could not bring this conversion's money in on time. */
export async function requirePayable(context: CommandContext, conversion: Conversion): Promise<void> {
  const { companyId, settlementType, settlementDate: dueDate } = conversion;
  await Promise.all(
    wayOfPaying.ask(context, { companyId, settlementType, amount: soldIn(conversion), dueDate }),
  );
}

function drawRequestOf(conversion: Conversion): DrawRequest {
  const { companyId, creditWeeks: tenorWeeks, settlesWhenFunded, settlementDate } = conversion;
  return {
    companyId,
    amount: soldIn(conversion),
    tenorWeeks,
    settlementDate: settlesWhenFunded ? null : settlementDate,
  };
}

/** Refuses, before anything waits for approval, a drawdown that this person or the facility could not make. */
export async function requireMayDraw(context: CommandContext, conversion: Conversion): Promise<void> {
  if (context.actor.kind !== 'system' && !may(context.actor, previewDrawdown.access))
    throw refusals.noPermission();
  await planDrawdown(context, drawRequestOf(conversion));
}

/** Undefined unless the credit facility pays for it. */
export async function creditCostOf(
  context: CommandContext,
  conversion: Conversion,
): Promise<Money | undefined> {
  return conversion.settlementType === 'creditFacility'
    ? costOfDrawdown(context, drawRequestOf(conversion))
    : undefined;
}

/** Borrows the sold amount and holds it, with nothing in between that could spend it. */
export async function fundByCredit(context: CommandContext, conversion: Conversion): Promise<Conversion> {
  await drawDown(context, conversion.id, drawRequestOf(conversion));
  await claimFunds(context, conversion, 'now');
  return { ...advance(conversion, 'funded', context), funded: true };
}

export function requireOwnMoney(conversion: Conversion): void {
  if (holdsCredit(conversion)) throw creditRefusals.creditAlreadyUsed({ reference: conversion.referenceNo });
}

/** Holds the sold amount now, or joins the queue for it. */
export async function claimFunds(
  context: CommandContext,
  conversion: Conversion,
  when: 'now' | 'later',
): Promise<void> {
  const { id: ownerId, companyId, priority, settlementDate: dueDate } = conversion;
  const claim = {
    companyId,
    ownerKind: 'conversion',
    ownerId,
    amount: soldIn(conversion),
    dueDate,
    priority,
  };
  if (when === 'now') return reserveFunds(context, claim);
  return requestFunds(context, { ...claim, opensOn: fundingOpensOn(conversion, await tenantOf(context)) });
}

/** Takes initial margin from the wallet or, when `minor` is negative, gives it back. */
export async function moveMargin(
  context: CommandContext,
  conversion: Conversion,
  step: 'marginTaken' | 'marginCarried' | 'marginReleased',
  minor: bigint,
): Promise<void> {
  const { id, companyId, marginCurrency } = conversion;
  if (minor > 0n && minor > (await availableMinor(context, companyId, marginCurrency)))
    throw conversionRefusals.initialMarginShort({ amount: describeMoney(money(marginCurrency, minor)) });
  await post(context, { kind: 'conversion', id, step }, [marginTransferOf(conversion, minor)]);
}
