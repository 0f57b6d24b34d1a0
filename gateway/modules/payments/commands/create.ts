import { addDays } from '#shared/calendar/date';
import { dateIn, tradeDateAt } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { amountOf, describeMoney, money, parseMoney } from '#shared/money/money';
import {
  MAX_SCHEDULE_DAYS,
  paymentRefusals,
  type createPayment as createCall,
} from '#shared/payments/contract';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { requestApproval } from '../../approvals/index.js';
import { getBeneficiary } from '../../beneficiaries/index.js';
import { lockActiveCompany } from '../../clients/index.js';
import { getConversion, UNSETTLED } from '../../conversions/index.js';
import { isReserved, promisedMinor, requestFunds, reserveFunds } from '../../funding/index.js';
import {
  audMinorOf,
  claimLimits,
  requireCompanyLimits,
  userBreachOf,
  type LimitedItem,
} from '../../limits/index.js';
import { tenantOf } from '../../tenants/index.js';
import { draftOf, markFunded } from '../draft.js';
import { advance, authorisersNeededFor, feeMinorFor, totalOf, type Payment } from '../payment.js';
import { payments } from '../store.js';

type Input = BodyOf<typeof createCall>;

export function limitedItemOf(
  context: ReadContext,
  payment: Pick<Payment, 'companyId' | 'currency' | 'minor'>,
  userId: string | null,
): LimitedItem {
  return {
    companyId: payment.companyId,
    userId,
    kind: 'payment',
    audMinor: audMinorOf(context, payment),
    unsettled: false,
  };
}

function claimOf(payment: Payment, now: Date) {
  return {
    companyId: payment.companyId,
    ownerKind: 'payment',
    ownerId: payment.id,
    amount: totalOf(payment),
    dueDate: tradeDateAt(now),
  };
}

async function bindToConversion(
  context: CommandContext,
  payment: Payment,
  conversionId: string,
): Promise<void> {
  const { currency } = payment;
  const conversion = await getConversion(context, conversionId);
  const canFund =
    conversion.companyId === payment.companyId &&
    conversion.buyCurrency === currency &&
    conversion.amendment === null &&
    UNSETTLED.some((status) => status === conversion.status);
  if (!canFund) throw paymentRefusals.conversionCannotFund({ currency });

  const remaining = money(currency, conversion.buyMinor - (await promisedMinor(context, conversionId)));
  if (totalOf(payment).minor > remaining.minor)
    throw paymentRefusals.exceedsConversion({ remaining: describeMoney(remaining) });
  await requestFunds(context, { ...claimOf(payment, context.now), sourceId: conversionId });
}

/** The wallet pays now, or refuses. A bound payment waits, unless its conversion has settled in the meantime. */
export async function fund(context: CommandContext, payment: Payment): Promise<Payment> {
  if (payment.conversionId === null) await reserveFunds(context, claimOf(payment, context.now));
  else if (!(await isReserved(context, payment.id))) return payment;
  return markFunded(payment, (await tenantOf(context)).timeZone, context);
}

export async function previewPayment(
  context: ReadContext<User>,
  { amount, currencyCode: currency }: Pick<Input, 'amount' | 'currencyCode'>,
) {
  const payment = {
    ...parseMoney(amount, currency),
    feeMinor: feeMinorFor(currency, (await tenantOf(context)).settings),
  };
  const item = limitedItemOf(
    context,
    { ...payment, companyId: ownCompanyId(context.actor) },
    context.actor.id,
  );
  await requireCompanyLimits(context, item);
  return {
    amount: amountOf(payment),
    fee: amountOf(money(currency, payment.feeMinor)),
    total: amountOf(totalOf(payment)),
    needsApproval: (await userBreachOf(context, item)) !== undefined,
  };
}

export async function createPayment(context: CommandContext<User>, input: Input): Promise<Payment> {
  const { actor, now } = context;
  const { id: companyId } = await lockActiveCompany(context, ownCompanyId(actor));
  const beneficiary = await getBeneficiary(context, companyId, input.beneficiaryId);
  const { currency } = beneficiary;
  if (currency !== input.currencyCode) throw paymentRefusals.beneficiaryCurrencyDiffers({ currency });

  const { settings, timeZone } = await tenantOf(context);
  const today = dateIn(timeZone, now);
  const paymentDate = input.paymentDate ?? today;
  if (paymentDate < today || paymentDate > addDays(today, MAX_SCHEDULE_DAYS))
    throw paymentRefusals.paymentDateOutOfRange();

  const amount = parseMoney(input.amount, currency);
  const item = limitedItemOf(context, { ...amount, companyId }, actor.id);
  const draft = draftOf(
    { ...amount, feeMinor: feeMinorFor(currency, settings), beneficiary, purpose: input },
    {
      conversionId: input.conversionId ?? null,
      batchId: null,
      authorisersNeeded: authorisersNeededFor(item.audMinor, settings),
      createdById: actor.id,
      createdBy: actor.name,
    },
    now,
  );
  const breach = await claimLimits(context, draft.id, item);
  const payment = advance(breach ? { ...draft, status: 'pendingApproval' } : draft, 'created', context);
  if (input.conversionId) await bindToConversion(context, payment, input.conversionId);
  if (!breach) return payments.insert(context, await fund(context, payment));

  await requestApproval(context, {
    kind: 'payment',
    record: payment,
    subject: beneficiary.name,
    amount,
    breach,
  });
  return payments.insert(context, payment);
}

export async function takeArrivedFunds(context: CommandContext, id: string): Promise<void> {
  const payment = await payments.lock(context, id);
  if (payment.status !== 'awaitingFunds' || !(await isReserved(context, id))) return;
  await payments.update(context, payment, markFunded(payment, (await tenantOf(context)).timeZone, context));
}
