import { randomUUID } from 'node:crypto';
import type { PayerAccount } from '#shared/modules/transfers/bank-accounts/fields';
import type { RefundKind, RefundStatus, RefundStep } from '#shared/modules/transfers/deposits/contract';
import type { Money } from '#shared/money/money';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, takenBy, type Tracked } from '#gateway/platform/records/lifecycle';
import { newReference } from '#gateway/platform/records/reference';

/** Money going back to the account that it came from. Its reference is the one that the bank gets. */
export interface Refund extends Tracked<RefundStatus, RefundStep>, Money {
  readonly kind: RefundKind;
  /** The deposit, or the line in suspense. */
  readonly sourceId: string;
  readonly sourceReferenceNo: string;
  readonly payerName: string;
  readonly payerAccount: PayerAccount | null;
  readonly reason: string;
  /** It goes through the connected bank, whose word alone ends it. */
  readonly byBank: boolean;
}

export const REFUND_PREFIX = 'RF';

export const { can, advance } = lifecycle<Refund>({
  requested: { from: ['pendingApproval'] },
  accountEntered: { from: ['pendingApproval'] },
  approved: { from: ['pendingApproval'], to: 'returnInitiated' },
  declined: { from: ['pendingApproval'], to: 'declined' },
  sent: { from: ['returnInitiated'] },
  returned: { from: ['returnInitiated'], to: 'returned' },
  failureReported: { from: ['returnInitiated'] },
  failed: { from: ['returnInitiated'], to: 'failed' },
});

interface Source {
  readonly id: string;
  readonly companyId: string;
  readonly referenceNo: string;
  readonly payerAccount: PayerAccount | null;
}

export function draftRefund(
  kind: RefundKind,
  source: Source,
  details: Money & { payerName: string; reason: string },
  occasion: Occasion,
): Refund {
  const { currency, minor, payerName, reason } = details;
  const refund: Refund = {
    id: randomUUID(),
    companyId: source.companyId,
    referenceNo: newReference(REFUND_PREFIX),
    status: 'pendingApproval',
    kind,
    sourceId: source.id,
    sourceReferenceNo: source.referenceNo,
    currency,
    minor,
    payerName,
    payerAccount: source.payerAccount,
    reason,
    byBank: false,
    timeline: [],
    createdAt: occasion.now,
  };
  return advance(refund, 'requested', occasion);
}

export function isFromWallet({ kind }: Refund): boolean {
  return kind === 'refund' || kind === 'overpayment';
}

/** An account that the bank reported stands. One that staff typed can be corrected. */
export function takesAccount(refund: Refund): boolean {
  return (
    can(refund, 'accountEntered') &&
    (refund.payerAccount === null || takenBy(refund, 'accountEntered').length > 0)
  );
}

/** Money that compliance rejected has nowhere else to go. */
export function isDeclinable(refund: Refund): boolean {
  return can(refund, 'declined') && refund.kind !== 'rejection';
}
