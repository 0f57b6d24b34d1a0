import type {
  BatchStatus,
  BatchStep,
  BatchTotal,
  LeftOutRow,
} from '#shared/modules/transfers/batches/contract';
import { amountOf, money, type Money } from '#shared/money/money';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';

/** `completed` is not stored: it is `inProgress` once every payment has ended. */
export interface Batch extends Tracked<Exclude<BatchStatus, 'completed'>, BatchStep> {
  readonly fileName: string;
  readonly fingerprint: string;
  /** Each currency's money is held under its own id. */
  readonly totals: readonly (BatchTotal & { readonly holdId: string })[];
  readonly leftOutCount: number;
  readonly leftOut: LeftOutRow[];
  readonly createdById: string;
  readonly createdBy: string;
}

export const { can, advance } = lifecycle<Batch>({
  created: { from: ['pendingApproval'] },
  approved: { from: ['pendingApproval'] },
  rejected: { from: ['pendingApproval'], to: 'rejected' },
  withdrawn: { from: ['pendingApproval'], to: 'cancelled' },
  funded: { from: ['pendingApproval'], to: 'preparing' },
  prepared: { from: ['preparing'], to: 'inProgress' },
});

export function totalsOf(payments: readonly (Money & { feeMinor: bigint })[]): BatchTotal[] {
  return [...new Set(payments.map((payment) => payment.currency))].sort().map((currency) => {
    const own = payments.filter((payment) => payment.currency === currency);
    const [minor, feeMinor] = [
      own.reduce((sum, payment) => sum + payment.minor, 0n),
      own.reduce((sum, payment) => sum + payment.feeMinor, 0n),
    ];
    const show = (value: bigint) => amountOf(money(currency, value));
    return {
      currencyCode: currency,
      payments: own.length,
      amount: show(minor),
      fee: show(feeMinor),
      total: show(minor + feeMinor),
    };
  });
}
