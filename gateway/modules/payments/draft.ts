import { randomUUID } from 'node:crypto';
import { dateIn } from '#shared/calendar/zone';
import type { Money } from '#shared/money/money';
import type { PaymentPurpose } from '#shared/payments/contract';
import type { Occasion } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import type { Beneficiary } from '../beneficiaries/index.js';
import { advance, type Payment } from './payment.js';

export interface Order extends Money {
  readonly feeMinor: bigint;
  readonly beneficiary: Beneficiary;
  readonly purpose: PaymentPurpose;
}

type Origin = Pick<Payment, 'conversionId' | 'batchId' | 'authorisersNeeded' | 'createdById' | 'createdBy'>;

/** A payment with nothing yet on its timeline. */
export function draftOf(
  { currency, minor, feeMinor, beneficiary, purpose }: Order,
  origin: Origin,
  now: Date,
): Payment {
  const { companyId, method, name, countryCode, bankName, bankCode, branchCode, accountNumber } = beneficiary;
  const address = [beneficiary.address, beneficiary.city, beneficiary.postcode].filter(Boolean).join(', ');
  return {
    ...origin,
    id: randomUUID(),
    companyId,
    referenceNo: newReference('PY'),
    status: 'awaitingFunds',
    currency,
    minor,
    feeMinor,
    returnedMinor: null,
    customerId: null,
    beneficiaryId: beneficiary.id,
    payee: { method, name, address, countryCode, bankName, bankCode, branchCode, accountNumber },
    reason: purpose.reason,
    reference: purpose.reference || null,
    invoiceNumber: purpose.invoiceNumber || null,
    paymentDate: purpose.paymentDate ?? null,
    chargeType: purpose.chargeType ?? 'SHA',
    cancelRequested: false,
    bankReference: null,
    timeline: [],
    createdAt: now,
  };
}

/** A payment for a later day waits before screening, so that it is screened on the day, and waiting reveals nothing. */
export function markFunded(payment: Payment, timeZone: string, occasion: Occasion): Payment {
  const funded = advance(payment, 'funded', occasion);
  return (payment.paymentDate ?? '') > dateIn(timeZone, occasion.now)
    ? advance(funded, 'scheduled', occasion)
    : funded;
}
