import { groupBy } from 'es-toolkit/array';
import { partyAccount } from '#shared/modules/compliance/screening/party';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../../parties/clients/index.js';
import { freezeFunds } from '../../../money/funding/index.js';
import { latestAlertOn, monitorMovements, type Movement } from '../../../compliance/monitoring/index.js';
import { releaserFor } from '../debts.js';
import { advance, can, isFrozen, isReadyToRelease, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { failAndGiveBack } from './cancel.js';

function movementOf(payment: Payment): Movement {
  const { id, referenceNo, companyId, currency, minor, payee, payer, beneficiaryId } = payment;
  const { name, countryCode, dateOfBirth, identifier: idNumber } = payer;
  return {
    kind: 'payment',
    id,
    referenceNo,
    companyId,
    beneficiaryId,
    amount: { currency, minor },
    counterparty: {
      name: payee.name,
      countryCode: payee.countryCode,
      account: partyAccount.parse(payee),
      bankName: payee.bankName,
    },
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
  };
}

/**
 * Holds each payment on a hit, else moves it on as far as its authorisations allow, and gives them by id. This is the
 * only way to the bank, so a payment is screened against the list as it stands at that moment. With no list, it waits.
 */
export async function screenAndReleaseAll(
  context: CommandContext,
  given: readonly Payment[],
): Promise<Map<string, Payment>> {
  const next = new Map(given.map((payment) => [payment.id, payment]));
  const due = given.filter((payment) => can(payment, 'held'));
  for (const [companyId, own] of Object.entries(groupBy(due, (payment) => payment.companyId))) {
    const bySystem = { actor: SYSTEM, now: context.now };
    const company = await getCompany(context, companyId);
    const verdicts = await monitorMovements(context, companyId, own.map(movementOf));
    const ready: Payment[] = [];
    for (const payment of own) {
      const verdict = verdicts.get(payment.id);
      if (verdict === 'held') next.set(payment.id, advance(payment, 'held', bySystem));
      if (verdict !== 'clear') continue;
      const screened = can(payment, 'screened') ? advance(payment, 'screened', bySystem) : payment;
      next.set(payment.id, screened);
      if (isReadyToRelease(screened) && company.status === 'active') ready.push(screened);
    }
    if (ready.length === 0) continue;
    const release = await releaserFor(context, companyId);
    for (const payment of ready) next.set(payment.id, await release(payment));
  }
  return next;
}

export async function screenAndRelease(context: CommandContext, payment: Payment): Promise<Payment> {
  return (await screenAndReleaseAll(context, [payment])).get(payment.id) ?? payment;
}

export async function screenPayments(context: CommandContext, ids: readonly string[]): Promise<void> {
  const locked = await payments.lockAll(
    context,
    ids.map((id) => ({ id })),
  );
  const next = await screenAndReleaseAll(context, locked);
  await payments.updateAll(
    context,
    locked.map((before) => ({ before, after: next.get(before.id) ?? before })),
  );
}

export const screenPayment = (context: CommandContext, id: string) => screenPayments(context, [id]);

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
