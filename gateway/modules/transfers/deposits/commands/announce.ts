import { sees } from '#shared/access/sight';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import * as calls from '#shared/modules/transfers/deposits/contract';
import { CLIENT_METHODS, depositRefusals } from '#shared/modules/transfers/deposits/contract';
import { describeMoney, parseMoney } from '#shared/money/money';
import { companyActedFor } from '#gateway/platform/acting-for';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { withAttachments } from '#gateway/platform/files/attach';
import type { FileContent } from '#gateway/platform/files/file';
import { collectionAccountFor, mandateOf, ownPayIdOf } from '../../bank-accounts/index.js';
import { lockOpenCompany, requireInReach } from '../../../parties/clients/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { businessDaysOn } from '../business-days.js';
import { advance, can, isChangeable, type Deposit } from '../deposit.js';
import { enteredAmount } from '../entered-amount.js';
import { tellClient } from '../notices.js';
import { deposits, draftDeposit } from '../store.js';
import { requestDebit, requireFitsDebitFile } from './debit.js';

export async function methodsFor(context: ReadContext, companyId: string, currency: string) {
  const account = await collectionAccountFor(context, currency);
  if (!account) return [];
  const offered = {
    wireTransfer: true,
    rtgsTransfer: currency === (await tenantOf(context)).baseCurrency,
    payId: currency === 'AUD' && Boolean(account.payId || (await ownPayIdOf(context, companyId))),
    directDebit: (await mandateOf(context, companyId, currency)) !== undefined,
  };
  return CLIENT_METHODS.filter((method) => offered[method]);
}

export async function announceDeposit(
  context: CommandContext,
  input: BodyOf<typeof calls.announceDeposit>,
): Promise<Deposit> {
  const { currencyCode: currency, method = 'wireTransfer' } = input;
  const { id: companyId } = await lockOpenCompany(context, await companyActedFor(context, input.companyId));
  await requireInReach(context, calls.announceDeposit.access, companyId);
  const amount = parseMoney(input.amount, currency);
  if (method === 'directDebit') return requestDebit(context, companyId, amount, null);

  const methods = await methodsFor(context, companyId, currency);
  if (methods.length === 0) throw depositRefusals.noCollectionAccount({ currency });
  if (!methods.includes(method)) throw depositRefusals.methodNotOffered({ currency });
  const deposit = {
    ...advance(draftDeposit(companyId, amount, method, context.now), 'announced', context),
    announcedMinor: amount.minor,
    isVisible: true,
    remindOn: await businessDaysOn(context, currency, (await tenantOf(context)).settings.depositReminderDays),
  };
  if (context.actor.kind === 'staff') await tellClient(context, deposit, 'createdForYou');
  return deposits.insert(context, deposit);
}

/** A deposit that the client has not been shown is absent to it, and to staff outside settlement and compliance. */
export async function lockVisible(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Deposit> {
  const { isVisible, companyId } = await deposits.get(context, id);
  if (!isVisible && !sees(context.actor, 'settlement')) throw refusals.notFound();
  await requireInReach(context, calls.editDeposit.access, companyId);
  return deposits.lock(context, id, expectedVersion);
}

async function lockChangeable(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Deposit> {
  const deposit = await lockVisible(context, id, expectedVersion);
  if (!isChangeable(deposit)) throw refusals.wrongStatus({ reference: deposit.referenceNo });
  return deposit;
}

export async function editDeposit(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.editDeposit>,
): Promise<Deposit> {
  const deposit = await lockChangeable(context, id, input.expectedVersion);
  const amount = enteredAmount(context, input.amount, deposit.currency);
  const next = {
    ...advance(deposit, 'edited', context, describeMoney(amount)),
    minor: amount.minor,
    announcedMinor: deposit.announcedMinor === null ? null : amount.minor,
  };
  if (deposit.method === 'directDebit') {
    requireFitsDebitFile(amount);
    if (context.actor.kind === 'staff') await tellClient(context, next, 'debitPlanned');
  }
  return deposits.update(context, deposit, next);
}

export async function attachToDeposit(
  context: CommandContext,
  id: string,
  files: readonly FileContent[],
): Promise<Deposit> {
  const deposit = await lockVisible(context, id);
  return deposits.update(
    context,
    deposit,
    await withAttachments(context, advance(deposit, 'attached', context), files),
  );
}

export async function cancelDeposit(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.cancelDeposit>,
): Promise<Deposit> {
  const deposit = await lockChangeable(context, id, input.expectedVersion);
  return deposits.update(context, deposit, advance(deposit, 'cancelled', context, input.reason));
}

/** A held deposit is reminded of too, or the silence would tip the client off. */
export async function remindOfDeposit(context: CommandContext, id: string): Promise<void> {
  const deposit = await deposits.lock(context, id);
  if (!can(deposit, 'reminded') || deposit.remindOn === null) return;
  await tellClient(context, deposit, 'reminded');
  await deposits.update(context, deposit, { ...advance(deposit, 'reminded', context), remindOn: null });
}
