import type { BodyOf } from '#shared/contract/endpoint';
import { ledgerRefusals } from '#shared/modules/money/ledger/contract';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { CONFIRM_WITHIN_MS, confirmSendMoney, sendMoney } from '#shared/modules/transfers/payments/contract';
import { soldIn } from '#shared/money/deal';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { commandOn } from '#gateway/platform/http/route';
import { reaction } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import {
  bookConversion,
  closeOutConversion,
  getConversion,
  payFromWallet,
  UNSETTLED,
} from '../modules/dealing/conversions/index.js';
import { announceDeposit } from '../modules/transfers/deposits/index.js';
import {
  isReserved,
  lockActiveCompany,
  meetRequests,
  promisedMinor,
  requireDebtsCovered,
} from '../modules/money/funding/index.js';
import {
  confirmBooking,
  getPayment,
  openPayment,
  paymentRows,
  Planner,
} from '../modules/transfers/payments/index.js';
import { getQuote, mustPayAtOnce, requireTradingDay } from '../modules/market/pricing/index.js';

async function bookSendMoney(context: CommandContext<User>, { quoteId, ...terms }: BodyOf<typeof sendMoney>) {
  await requireTradingDay(context);
  const { id: companyId } = await lockActiveCompany(context, ownCompanyId(context.actor));
  const paysNext =
    quoteId !== undefined && (await mustPayAtOnce(context, await getQuote(context, companyId, quoteId)));
  const conversion = quoteId
    ? await bookConversion(context, { quoteId, settlementType: 'wireTransfer' }, { paysNext })
    : undefined;
  const amount = parseMoney(terms.amount, terms.currencyCode);
  const feeMinor = (await Planner.of(context, companyId)).feeMinorOf(amount);
  const toPay = conversion ? soldIn(conversion) : money(amount.currency, amount.minor + feeMinor);
  const payment = await openPayment(
    context,
    { ...terms, conversionIds: conversion ? [conversion.id] : [] },
    {
      confirmBy: new Date(context.now.getTime() + CONFIRM_WITHIN_MS),
      sendMoney: {
        amount: amountOf(toPay),
        currencyCode: toPay.currency,
        conversionId: conversion?.id ?? null,
        depositId: null,
      },
    },
  );
  if (!paysNext) return payment;
  const paid = await confirm(context, payment.id, { payWith: 'wallet' });
  await requireDebtsCovered(context, companyId);
  return paid;
}

function confirm(
  context: CommandContext<User>,
  id: string,
  { payWith, expectedVersion }: BodyOf<typeof confirmSendMoney>,
) {
  return confirmBooking(
    context,
    id,
    expectedVersion,
    async ({ amount, currencyCode, conversionId }, { companyId }) => {
      if (await isReserved(context, id)) return null;
      if (payWith === 'transfer') return (await announceDeposit(context, { amount, currencyCode })).id;

      if (conversionId) await payFromWallet(context, conversionId);
      else await meetRequests(context, companyId, currencyCode);
      if (!(await isReserved(context, id)))
        throw ledgerRefusals.insufficientBalance({ currency: currencyCode });
      return null;
    },
  );
}

/** The conversion was booked for this payment alone, so it ends with it. */
async function closeOutBooking(context: CommandContext, paymentId: string): Promise<void> {
  const { companyId, sendMoney: booking } = await getPayment(context, paymentId);
  if (!booking?.conversionId) return;
  await context.lockCompany(companyId);
  const { id, status } = await getConversion(context, booking.conversionId);
  if (UNSETTLED.some((each) => each === status) && (await promisedMinor(context, id)) === 0n)
    await closeOutConversion(context, id);
}

export const sendMoneyWorkflow: Module = {
  routes: [
    commandOn(paymentRows, sendMoney, (context, { body }) => bookSendMoney(context, body)),
    commandOn(paymentRows, confirmSendMoney, (context, { params, body }) =>
      confirm(context, params.id, body),
    ),
  ],
  jobs: [
    reaction(
      'close out a cancelled booking',
      ['payment.lapsed', 'payment.cancelled', 'payment.rejected'],
      closeOutBooking,
    ),
  ],
};
