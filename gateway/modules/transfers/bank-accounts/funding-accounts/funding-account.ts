import type {
  FundingAccountStatus,
  FundingAccountStep,
} from '#shared/modules/transfers/bank-accounts/contract';
import type { PayerAccount } from '#shared/modules/transfers/bank-accounts/fields';
import type { PayeeCheckResult } from '#shared/modules/transfers/beneficiaries/contract';
import type { Attachment } from '#shared/files/contract';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';

/** A client's own bank account. With accepted terms, it is also a direct debit mandate. */
export interface FundingAccount extends Tracked<FundingAccountStatus, FundingAccountStep>, PayerAccount {
  readonly countryCode: string;
  readonly currency: string;
  readonly bankName: string;
  readonly accountName: string;
  readonly isDefault: boolean;
  readonly acceptedTerms: string | null;
  readonly copStatus: PayeeCheckResult;
  readonly earlyReleaseMinor: bigint;
  readonly consecutiveDishonours: number;
  readonly attachments: readonly Attachment[];
}

export const LIVE: readonly FundingAccountStatus[] = ['pending', 'verified', 'enabled', 'disabled'];

export const STAFF_ONLY_STEPS: readonly FundingAccountStep[] = ['limitProposed'];

export const { can, advance } = lifecycle<FundingAccount>({
  applied: { from: ['pending'] },
  edited: { from: LIVE, to: 'pending' },
  termsAccepted: { from: ['pending', 'enabled'], to: 'pending' },
  attached: { from: ['pending'] },
  nameChecked: { from: LIVE },
  verified: { from: ['pending'], to: 'verified' },
  enabled: { from: ['verified', 'disabled'], to: 'enabled' },
  disabled: { from: ['enabled'], to: 'disabled' },
  suspended: { from: ['enabled', 'disabled'], to: 'disabled' },
  cancelled: { from: LIVE, to: 'cancelled' },
  rejected: { from: ['pending', 'verified'], to: 'rejected' },
  madeDefault: { from: ['enabled'] },
  noLongerDefault: { from: LIVE },
  limitProposed: { from: LIVE },
  limitSet: { from: LIVE },
  dishonoured: { from: LIVE },
  honoured: { from: LIVE },
});

const latest = ({ timeline }: FundingAccount, steps: readonly FundingAccountStep[]) =>
  timeline.findLast(({ step }) => steps.includes(step));

/** As opposed to by staff, or by dishonours. */
export function wasDisabledByClient(account: FundingAccount): boolean {
  return account.status === 'disabled' && latest(account, ['disabled', 'suspended'])?.byKind === 'client';
}
