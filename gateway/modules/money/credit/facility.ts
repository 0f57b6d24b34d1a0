import { approvalRefusals } from '#shared/modules/money/approvals/contract';
import {
  creditRefusals,
  type FacilityStatus,
  type FacilityStep,
} from '#shared/modules/money/credit/contract';
import { refusals } from '#shared/contract/refusal';
import { describeMoney, money } from '#shared/money/money';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, takenBy, type Tracked } from '#gateway/platform/records/lifecycle';

/** A company has at most one, whose id is the company's. */
export interface Facility extends Tracked<FacilityStatus, FacilityStep> {
  readonly currency: string;
  readonly limitMinor: bigint;
  /** A higher limit that waits for a second person. */
  readonly requestedMinor: bigint | null;
  readonly interestPercent: string;
  readonly penaltyPercent: string;
  readonly marginPercent: string;
  readonly feeMinor: bigint;
  readonly maxTenorWeeks: number;
}

const ANY = ['active', 'frozen'] as const;

export const { can, advance } = lifecycle<Facility>({
  termsSet: { from: ANY },
  limitRequested: { from: ANY },
  limitApproved: { from: ANY },
  limitRejected: { from: ANY },
  frozen: { from: ['active'], to: 'frozen' },
  activated: { from: ['frozen'], to: 'active' },
});

export const requesterOf = (facility: Facility) => takenBy(facility, 'limitRequested').at(-1);

/** A limit lets a client spend money that it does not have, so one person can only lower it. */
export function withLimit(facility: Facility, minor: bigint, occasion: Occasion): Facility {
  if (minor <= facility.limitMinor) return { ...facility, limitMinor: minor, requestedMinor: null };
  if (minor === facility.requestedMinor) return facility;
  const note = describeMoney(money(facility.currency, minor));
  return { ...advance(facility, 'limitRequested', occasion, note), requestedMinor: minor };
}

/** For an approver who names no version, and so may have seen a request that another has since replaced. */
export function requireFirstRequest({ timeline, referenceNo }: Facility): void {
  const [latest, before] = timeline.filter(({ step }) => step.startsWith('limit')).reverse();
  if (latest?.step === 'limitRequested' && before?.step === 'limitRequested')
    throw approvalRefusals.requestChanged({ amount: latest.note ?? '', subject: referenceNo });
}

export function decideLimit(
  facility: Facility,
  approved: boolean,
  occasion: Occasion,
  reason?: string,
): Facility {
  const { requestedMinor, referenceNo: reference } = facility;
  if (requestedMinor === null) throw refusals.wrongStatus({ reference });
  if (!approved) return { ...advance(facility, 'limitRejected', occasion, reason), requestedMinor: null };
  if (requesterOf(facility) === occasion.actor.id) throw creditRefusals.limitRequestedByYou();
  return {
    ...advance(facility, 'limitApproved', occasion, reason),
    limitMinor: requestedMinor,
    requestedMinor: null,
  };
}
