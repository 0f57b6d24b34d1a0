import { randomUUID } from 'node:crypto';
import type { CallStatus, CallStep } from '#shared/modules/dealing/margin/contract';
import { describeMoney, money } from '#shared/money/money';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { newReference } from '#gateway/platform/records/reference';

/** A company has at most one live call, which grows with its loss. */
export interface MarginCall extends Tracked<CallStatus, CallStep> {
  readonly currency: string;
  readonly calledMinor: bigint;
  readonly paidMinor: bigint;
  readonly dueAt: Date;
}

export const LIVE = ['open', 'met'] as const;

export const { advance } = lifecycle<MarginCall>({
  raised: { from: ['open'] },
  increased: { from: LIVE, to: 'open' },
  partPaid: { from: ['open'] },
  met: { from: ['open'], to: 'met' },
  applied: { from: LIVE },
  released: { from: LIVE, to: 'released' },
  closedOut: { from: LIVE, to: 'closedOut' },
});

/** All in the tenant's base currency. */
export interface Standing {
  readonly companyId: string;
  readonly currency: string;
  readonly call: MarginCall | undefined;
  /** Negative for a gain. Undefined while a price is stale, when no call is raised, increased or released. */
  readonly lossMinor: bigint | undefined;
  readonly maxLossMinor: bigint;
  readonly collateralMinor: bigint;
  readonly availableMinor: bigint;
}

export interface MarginRules {
  readonly stepMinor: bigint;
  readonly releasePercent: number;
  /** The deadline of a call made now. */
  readonly dueAt: Date;
}

/** The collateral that this loss needs: 52,300 lost against a maximum of 50,000, in steps of 1,000, needs 3,000. */
export function requiredMinor(lossMinor: bigint, maxLossMinor: bigint, stepMinor: bigint): bigint {
  return lossMinor > maxLossMinor
    ? ((lossMinor - maxLossMinor + stepMinor - 1n) / stepMinor) * stepMinor
    : 0n;
}

/** The call as the market and the wallet leave it. It is the same object when nothing is to be done. */
export function reviewCall(
  standing: Standing,
  rules: MarginRules,
  occasion: Occasion,
): MarginCall | undefined {
  const { companyId, currency, lossMinor, maxLossMinor, collateralMinor, availableMinor } = standing;
  const step = (call: MarginCall, name: CallStep, minor: bigint) =>
    advance(call, name, occasion, describeMoney(money(currency, minor)));
  let { call } = standing;

  // Cancelling a losing deal draws on collateral, and what it took has done its job.
  if (call && collateralMinor < call.paidMinor) {
    const used = call.paidMinor - collateralMinor;
    call = {
      ...step(call, 'applied', used),
      calledMinor: call.calledMinor - used,
      paidMinor: collateralMinor,
    };
  }

  if (lossMinor !== undefined) {
    if (call && lossMinor * 100n <= maxLossMinor * BigInt(rules.releasePercent))
      return step(call, 'released', collateralMinor);
    const calledMinor = requiredMinor(lossMinor, maxLossMinor, rules.stepMinor);
    if (!call && calledMinor > 0n) {
      const identity = {
        id: randomUUID(),
        referenceNo: newReference('MC'),
        companyId,
        createdAt: occasion.now,
      };
      call = step(
        {
          ...identity,
          status: 'open',
          currency,
          calledMinor,
          paidMinor: 0n,
          dueAt: rules.dueAt,
          timeline: [],
        },
        'raised',
        calledMinor,
      );
    } else if (call && calledMinor > call.calledMinor) {
      // A deepening loss does not extend a deadline that is already running.
      call = {
        ...step(call, 'increased', calledMinor),
        calledMinor,
        dueAt: call.status === 'met' ? rules.dueAt : call.dueAt,
      };
    }
  }

  if (call?.status !== 'open' || availableMinor === 0n) return call;
  const outstanding = call.calledMinor - call.paidMinor;
  return availableMinor >= outstanding
    ? { ...step(call, 'met', outstanding), paidMinor: call.calledMinor }
    : { ...step(call, 'partPaid', availableMinor), paidMinor: call.paidMinor + availableMinor };
}

export const heldMinorOf = (call: MarginCall | undefined) =>
  call?.status === 'open' || call?.status === 'met' ? call.paidMinor : 0n;
