import type { CalendarDate } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import { Decimal, money, parseMoney, roundMoney, type Money } from '#shared/money/money';
import {
  paymentRefusals,
  SYSTEM_PROCESSING,
  type ChargeType,
  type PaymentReason,
  type PaymentStatus,
  type PaymentStep,
} from '#shared/payments/contract';
import type { TenantSettings } from '#shared/tenants/settings';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, takenBy, type Tracked } from '#gateway/platform/records/lifecycle';
import type { BankInstruction } from '../banking/index.js';

export interface Payment extends Tracked<PaymentStatus, PaymentStep>, Money {
  readonly feeMinor: bigint;
  readonly returnedMinor: bigint | null;
  readonly beneficiaryId: string;
  /** A copy of the beneficiary, so that what was screened and authorised is what is paid. */
  readonly payee: BankInstruction['payee'];
  readonly conversionId: string | null;
  readonly batchId: string | null;
  readonly customerId: string | null;
  /** Null means as soon as possible. */
  readonly paymentDate: CalendarDate | null;
  readonly chargeType: ChargeType;
  readonly reason: PaymentReason;
  readonly reference: string | null;
  readonly invoiceNumber: string | null;
  readonly cancelRequested: boolean;
  readonly authorisersNeeded: number;
  readonly bankReference: string | null;
  readonly createdById: string;
  readonly createdBy: string;
}

export const { can, advance } = lifecycle<Payment>({
  created: { from: ['pendingApproval', 'awaitingFunds'] },
  approved: { from: ['pendingApproval'], to: 'awaitingFunds' },
  rejected: { from: ['pendingApproval'], to: 'rejected' },
  unbound: { from: ['pendingApproval', 'awaitingFunds'] },
  funded: { from: ['awaitingFunds'], to: 'screening' },
  scheduled: { from: ['screening'], to: 'scheduled' },
  due: { from: ['scheduled'], to: 'screening' },
  screened: { from: ['screening'], to: 'awaitingAuthorisation' },
  held: { from: ['screening', 'awaitingAuthorisation'], to: 'held' },
  passed: { from: ['held'], to: 'screening' },
  frozen: { from: ['held'] },
  authorised: { from: ['awaitingAuthorisation'] },
  cancelRequested: { from: SYSTEM_PROCESSING },
  cancelDeclined: { from: SYSTEM_PROCESSING },
  // Only compliance can end a hold.
  cancelled: {
    from: ['pendingApproval', 'awaitingFunds', 'scheduled', 'screening', 'awaitingAuthorisation'],
    to: 'cancelled',
  },
  stopped: { from: ['held', 'awaitingAuthorisation'], to: 'rejected' },
  released: { from: ['awaitingAuthorisation'], to: 'sending' },
  sentToBank: { from: ['sending'], to: 'sentToBank' },
  bankRefused: { from: ['sending', 'sentToBank'], to: 'failed' },
  // All that a client sees of `stopped` and of `bankRefused`, so that the two read alike.
  failed: { from: ['rejected', 'failed'] },
  completed: { from: ['sentToBank'], to: 'completed' },
  returned: { from: ['completed'], to: 'returned' },
});

export const totalOf = ({
  currency,
  minor,
  feeMinor,
}: Pick<Payment, 'currency' | 'minor' | 'feeMinor'>): Money => money(currency, minor + feeMinor);

export function feeMinorFor(currency: string, { paymentFees }: TenantSettings): bigint {
  return roundMoney(Decimal(paymentFees[currency] ?? 0), currency, 'down').minor;
}

export function authorisersNeededFor(audMinor: bigint, { authorisationRules }: TenantSettings): number {
  // An amount that rounds to no AUD at all still falls under a rule for "above 0".
  const applicable = authorisationRules.filter(
    (rule) => (audMinor || 1n) > parseMoney(rule.aboveAud, 'AUD').minor,
  );
  return Math.max(0, ...applicable.map((rule) => rule.authorisers));
}

/** A hold voids the authorisations given before it. */
export function authorisersOf(payment: Payment): (string | null)[] {
  const sinceHold = payment.timeline.slice(
    payment.timeline.findLastIndex((entry) => entry.step === 'held') + 1,
  );
  return takenBy({ ...payment, timeline: sinceHold }, 'authorised');
}

export function isOriginator(payment: Payment, userId: string | null): boolean {
  return payment.createdById === userId || takenBy(payment, 'approved').includes(userId);
}

export function authorise(payment: Payment, occasion: Occasion): Payment {
  const authorised = advance(payment, 'authorised', occasion);
  if (isOriginator(payment, occasion.actor.id)) throw paymentRefusals.creatorCannotAuthorise();
  if (authorisersOf(payment).includes(occasion.actor.id)) throw paymentRefusals.alreadyAuthorised();
  if (payment.cancelRequested) throw paymentRefusals.cancelRequestPending();
  return authorised;
}

export function isReadyToRelease(payment: Payment): boolean {
  return (
    can(payment, 'released') &&
    !payment.cancelRequested &&
    authorisersOf(payment).length >= payment.authorisersNeeded
  );
}

export function release(payment: Payment, occasion: Occasion): Payment {
  const attempt = takenBy(payment, 'released').length + 1;
  return { ...advance(payment, 'released', occasion), bankReference: `${payment.referenceNo}-${attempt}` };
}

/** In System Processing a client can only ask, whether the payment is held or merely slow. */
export function cancel(payment: Payment, occasion: Occasion, reason?: string): Payment {
  if (occasion.actor.kind !== 'client' || !can(payment, 'cancelRequested')) {
    return { ...advance(payment, 'cancelled', occasion, reason), cancelRequested: false };
  }
  if (payment.cancelRequested) throw refusals.wrongStatus({ reference: payment.referenceNo });
  return { ...advance(payment, 'cancelRequested', occasion, reason), cancelRequested: true };
}

export function declineCancel(payment: Payment, occasion: Occasion): Payment {
  if (!payment.cancelRequested) throw refusals.wrongStatus({ reference: payment.referenceNo });
  return { ...advance(payment, 'cancelDeclined', occasion), cancelRequested: false };
}

/** The reason stays on a step that only staff see. */
export function fail(
  payment: Payment,
  cause: 'stopped' | 'bankRefused',
  occasion: Occasion,
  reason: string,
): Payment {
  return {
    ...advance(advance(payment, cause, occasion, reason), 'failed', occasion),
    cancelRequested: false,
  };
}
