import { partyAccount } from '#shared/modules/compliance/screening/party';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../../parties/clients/index.js';
import { freezeFunds } from '../../../money/funding/index.js';
import { latestAlertOn, monitorMovement } from '../../../compliance/monitoring/index.js';
import { releaseUnlessOwing } from '../debts.js';
import { advance, can, isFrozen, isReadyToRelease, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { failAndGiveBack } from './cancel.js';

/**
 * Holds the payment on a hit, else moves it on as far as its authorisations allow. This is the only way to the
 * bank, so a payment is screened against the list as it stands at that moment. With no list, it waits.
 */
export async function screenAndRelease(context: CommandContext, payment: Payment): Promise<Payment> {
  if (!can(payment, 'held')) return payment;
  const bySystem = { actor: SYSTEM, now: context.now };
  const company = await getCompany(context, payment.companyId);
  const { id, referenceNo, companyId, currency, minor, payee, payer, beneficiaryId } = payment;
  const { name, countryCode, dateOfBirth, identifier: idNumber } = payer;
  const verdict = await monitorMovement(context, {
    kind: 'payment',
    id,
    referenceNo,
    companyId,
    beneficiaryId,
    amount: { currency, minor },
    counterparty: { name: payee.name, countryCode: payee.countryCode, account: partyAccount.parse(payee) },
    otherParties: payment.customerId
      ? [
          {
            role: 'customer',
            name,
            countryCode,
            birthDate: dateOfBirth,
            idNumber,
            recordId: payment.customerId,
          },
        ]
      : [],
  });
  if (verdict === 'wait') return payment;
  if (verdict === 'held') return advance(payment, 'held', bySystem);
  const screened = can(payment, 'screened') ? advance(payment, 'screened', bySystem) : payment;
  return isReadyToRelease(screened) && company.status === 'active'
    ? releaseUnlessOwing(context, screened)
    : screened;
}

export async function screenPayment(context: CommandContext, id: string): Promise<void> {
  const payment = await payments.lock(context, id);
  const next = await screenAndRelease(context, payment);
  if (next !== payment) await payments.update(context, payment, next);
}

async function afterDecision(context: CommandContext, payment: Payment): Promise<Payment> {
  const alert = await latestAlertOn(context, payment.id);
  switch (alert.status) {
    case 'open':
      return payment;
    case 'passed':
      return screenAndRelease(context, advance(payment, 'passed', context, alert.referenceNo));
    case 'frozen':
      if (isFrozen(payment)) return payment;
      await freezeFunds(context, payment.id);
      return advance(payment, 'frozen', context, alert.referenceNo);
    case 'rejected':
    case 'released':
      return failAndGiveBack(context, payment, 'stopped', `Compliance decided ${alert.referenceNo}`);
  }
}

export async function applyAlertDecision(context: CommandContext, id: string): Promise<void> {
  const payment = await payments.lock(context, id);
  if (payment.status !== 'held') return;
  const next = await afterDecision(context, payment);
  if (next !== payment) await payments.update(context, payment, next);
}
