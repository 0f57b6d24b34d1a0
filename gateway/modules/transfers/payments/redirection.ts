// Only an Admin sends somebody else's payment to another payee.
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import { amountOf } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { takenBy } from '#gateway/platform/records/lifecycle';
import { adminsOf } from '../../money/approvals/index.js';
import type { Payment } from './payment.js';

/** Whom the payment was for, if it must wait for an Admin once `byId` has amended it. It waits through later amendments too. */
export async function redirectionOf(
  context: ReadContext,
  payment: Payment,
  beneficiaryId: string,
  byId: string,
): Promise<Payment['redirectedFrom']> {
  const { payee, redirectedFrom } = payment;
  if (beneficiaryId === (redirectedFrom ?? payment).beneficiaryId) return null;
  if (!redirectedFrom && takenBy(payment, 'created').includes(byId)) return null;
  // An individual is the Admin of their own beneficiaries.
  const admins = await adminsOf(context, 'beneficiary', payment.companyId);
  if (admins.some(({ id }) => id === byId)) return null;
  return (
    redirectedFrom ?? {
      beneficiaryId: payment.beneficiaryId,
      name: payee.name,
      account: `${payee.bankName} ${maskAccountNumber(payee.accountNumber)}`.trim(),
      countryCode: payee.countryCode,
      amount: amountOf(payment),
    }
  );
}
