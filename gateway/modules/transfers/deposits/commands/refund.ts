// A refund, from the asking to its approval.
import { clientRefusals } from '#shared/modules/parties/clients/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type * as calls from '#shared/modules/transfers/deposits/contract';
import { depositRefusals } from '#shared/modules/transfers/deposits/contract';
import { describeMoney, money } from '#shared/money/money';
import { restoreRefusals } from '#shared/modules/transfers/restores/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getCompany, type Company } from '../../../parties/clients/index.js';
import { requireDebtsCovered, requireNotStopped, reserveFunds } from '../../../money/funding/index.js';
import { availableMinor } from '../../../money/ledger/index.js';
import { restoredItem } from '../../restores/index.js';
import { todayOf } from '../../../parties/tenants/index.js';
import { advance as advanceDeposit, overpaidMinorOf, type Deposit } from '../deposit.js';
import { enteredAmount } from '../entered-amount.js';
import { tellSettlement } from '../notices.js';
import { dishonours, requestedRefunds } from '../proposals.js';
import { advance, draftRefund, isDeclinable, isFromWallet, takesAccount, type Refund } from '../refund.js';
import { deposits, pendingRefundOf, refunds } from '../store.js';
import { lockVisible } from './announce.js';
import { unclearedMinor } from './debit.js';
import { mayLeave } from './screen-refund.js';
import { putBack } from './refund-outcome.js';

async function requireRefundable(
  context: ReadContext,
  companyId: string,
  fromWallet: boolean,
): Promise<Company> {
  const company = await getCompany(context, companyId);
  if (company.status === 'frozen') throw clientRefusals.companyNotActive();
  if (fromWallet) await requireNotStopped(context, company);
  return company;
}

async function clearedMinorFor(
  context: ReadContext,
  { companyId, currency, clearsOn }: Deposit,
): Promise<bigint> {
  const cleared =
    (await availableMinor(context, companyId, currency)) -
    (await unclearedMinor(context, companyId, currency));
  return clearsOn === null && cleared > 0n ? cleared : 0n;
}

export async function requestRefund(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.requestRefund>,
): Promise<Refund> {
  const deposit = await lockVisible(context, id, input.expectedVersion);
  const { companyId, currency } = deposit;
  const amount = enteredAmount(context, input.amount, currency);
  const requested = advanceDeposit(deposit, 'refundRequested', context, describeMoney(amount));
  const company = await requireRefundable(context, companyId, true);
  if (await pendingRefundOf(context, id)) throw depositRefusals.refundInProgress();

  const overpaidMinor = overpaidMinorOf(deposit);
  const mostMinor = context.actor.kind === 'client' ? overpaidMinor : deposit.minor - deposit.refundedMinor;
  if (amount.minor > mostMinor)
    throw depositRefusals.refundTooLarge({ amount: describeMoney(money(currency, mostMinor)) });
  const clearedMinor = await clearedMinorFor(context, deposit);
  if (amount.minor > clearedMinor)
    throw depositRefusals.notCleared({ amount: describeMoney(money(currency, clearedMinor)) });

  await requireDebtsCovered(context, companyId, [amount]);

  const details = { ...amount, payerName: deposit.payerName ?? company.name, reason: input.reason };
  const refund = await refunds.insert(
    context,
    draftRefund(amount.minor <= overpaidMinor ? 'overpayment' : 'refund', deposit, details, context),
  );
  await reserveFunds(context, {
    companyId,
    ownerKind: 'refund',
    ownerId: refund.id,
    amount,
    dueDate: await todayOf(context),
  });
  await deposits.update(context, deposit, requested);
  await tellSettlement(context, 'The refund {{reference}} ({{amount}}) needs approval', refund, 'refund');
  return refund;
}

export async function enterRefundAccount(
  context: CommandContext,
  id: string,
  { expectedVersion, ...payerAccount }: BodyOf<typeof calls.enterRefundAccount>,
): Promise<Refund> {
  const refund = await refunds.lock(context, id, expectedVersion);
  const next = { ...advance(refund, 'accountEntered', context), payerAccount };
  if (!takesAccount(refund)) throw depositRefusals.payerAccountKnown();
  return refunds.update(context, refund, next);
}

async function initiateFromDeposit(context: CommandContext, refund: Refund): Promise<void> {
  await requireRefundable(context, refund.companyId, isFromWallet(refund));
  const deposit = await deposits.get(context, refund.sourceId);
  if (!(await mayLeave(context, refund))) throw depositRefusals.underReview();
  if (deposit.clearsOn !== null)
    throw depositRefusals.notCleared({ amount: describeMoney(money(deposit.currency, 0n)) });
  if (!isFromWallet(refund)) {
    await dishonours.end(context, deposit.id, 'moot');
    return;
  }
  await requireDebtsCovered(context, refund.companyId);
  const mostMinor = deposit.minor - deposit.refundedMinor;
  if (refund.minor > mostMinor)
    throw depositRefusals.refundTooLarge({ amount: describeMoney(money(deposit.currency, mostMinor)) });
  await deposits.update(context, deposit, advanceDeposit(deposit, 'refundInitiated', context));
}

export async function approveRefund(
  context: CommandContext,
  id: string,
  { byBank, expectedVersion }: { byBank: boolean; expectedVersion?: number },
): Promise<Refund> {
  const refund = await refunds.lock(context, id, expectedVersion);
  const approved = { ...advance(refund, 'approved', context), byBank };
  await requestedRefunds.approve(context, id);
  if (refund.payerAccount === null) throw depositRefusals.payerAccountUnknown();
  // One that the bank is known to have is approved so that its outcome can be recorded, and its account is withheld.
  if (!byBank && (await restoredItem(context, id))?.atBank === false)
    throw restoreRefusals.comparisonNeeded({ reference: refund.referenceNo });
  if (refund.kind !== 'suspense') await initiateFromDeposit(context, refund);
  else if (!(await mayLeave(context, refund))) throw depositRefusals.payerNotCleared();
  return refunds.update(context, refund, approved);
}

export async function declineRefund(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.declineRefund>,
): Promise<Refund> {
  const refund = await refunds.lock(context, id, input.expectedVersion);
  if (!isDeclinable(refund)) throw refusals.wrongStatus({ reference: refund.referenceNo });
  const declined = await refunds.update(context, refund, advance(refund, 'declined', context, input.reason));
  await putBack(context, declined);
  return declined;
}
