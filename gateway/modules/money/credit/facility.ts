import { approvalRefusals } from '#shared/modules/money/approvals/contract';
import type { FacilityStatus, FacilityStep } from '#shared/modules/money/credit/contract';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';

/** A company has at most one, whose id is the company's. */
export interface Facility extends Tracked<FacilityStatus, FacilityStep> {
  readonly currency: string;
  readonly limitMinor: bigint;
  readonly interestPercent: string;
  readonly penaltyPercent: string;
  readonly marginPercent: string;
  readonly feeMinor: bigint;
  readonly maxTenorWeeks: number;
}

const ANY = ['active', 'frozen'] as const;

export const { advance } = lifecycle<Facility>({
  termsSet: { from: ANY },
  limitRequested: { from: ANY },
  limitApproved: { from: ANY },
  limitRejected: { from: ANY },
  frozen: { from: ['active'], to: 'frozen' },
  activated: { from: ['frozen'], to: 'active' },
});

/** For an approver who names no version, and so may have seen a request that another has since replaced. */
export function requireFirstRequest({ timeline, referenceNo }: Facility): void {
  const [latest, before] = timeline.filter(({ step }) => step.startsWith('limit')).reverse();
  if (latest?.step === 'limitRequested' && before?.step === 'limitRequested')
    throw approvalRefusals.requestChanged({ amount: latest.note ?? '', subject: referenceNo });
}
