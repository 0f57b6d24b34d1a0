import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { givePaymentDetails as giveCall } from '#shared/modules/transfers/payments/contract';
import { listedPurposeCode } from '#shared/modules/transfers/payments/purpose-codes';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { giveTown } from '../../beneficiaries/index.js';
import { getChannel } from '../../channels/index.js';
import { misfitOn, tooLong, withTown } from '../carried.js';
import { lackingOf, refusalFor, unknownCode } from '../lacking.js';
import { tellOfMissingDetails } from '../notices.js';
import { advance, type Payment } from '../payment.js';
import { payments } from '../store.js';

/** It only fills gaps, and none of them decides where the money goes. So the payment keeps its approvals and its place. */
export async function givePaymentDetails(
  context: CommandContext<User>,
  id: string,
  { beneficiaryCity, payerCity, purposeCode: written, expectedVersion }: BodyOf<typeof giveCall>,
): Promise<Payment> {
  const { language } = context.actor;
  const before = await payments.lock(context, id, expectedVersion);
  const { companyId, beneficiaryId, payee, payer, channelId } = before;
  const channel = channelId && (await getChannel(context, channelId));
  const lacking = channel ? lackingOf(before, channel) : [];
  if (!channel || lacking.length === 0) throw refusals.wrongStatus({ reference: before.referenceNo });

  let { purposeCode } = before;
  if (written && lacking.includes('purposeCode')) {
    purposeCode = listedPurposeCode(payee, written) ?? null;
    if (!purposeCode) throw unknownCode(written, payee.countryCode, language);
  }
  const given = {
    ...before,
    purposeCode,
    payee: withTown(payee, beneficiaryCity),
    payer: withTown(payer, payerCity),
  };
  const [still] = lackingOf(given, channel);
  if (still) throw refusalFor(still, given, language);
  const misfit = misfitOn(channel, given, given.uetr !== null);
  if (misfit) throw tooLong(misfit, language);

  await giveTown(context, companyId, beneficiaryId, beneficiaryCity);
  const note = lacking.map((need) => ({ beneficiaryCity, payerCity, purposeCode })[need]).join(', ');
  return payments.update(context, before, advance(given, 'detailsGiven', context, note));
}

/** Not in System Processing, where the timing of a notice would show a hold. */
export async function askForMissingDetails(context: CommandContext, ids: readonly string[]): Promise<void> {
  const due = (await payments.getAll(context, ids)).filter(({ status }) =>
    ['scheduled', 'sending'].includes(status),
  );
  for (const channelId of new Set(due.flatMap((payment) => payment.channelId ?? []))) {
    const channel = await getChannel(context, channelId);
    for (const payment of due)
      if (payment.channelId === channelId && lackingOf(payment, channel).length > 0)
        await tellOfMissingDetails(context, payment);
  }
}
