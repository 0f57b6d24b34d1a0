import { randomUUID } from 'node:crypto';
import { tradeDateAt } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { amountOf, describeMoney, money, parseMoney } from '#shared/money/money';
import { paymentRefusals, type createPayment as createCall } from '#shared/payments/contract';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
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
  return advance(payment, 'funded', context);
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
  const { currency, name, address, countryCode, bankName, bankCode, accountNumber } = await getBeneficiary(
    context,
    companyId,
    input.beneficiaryId,
  );
  if (currency !== input.currencyCode) throw paymentRefusals.beneficiaryCurrencyDiffers({ currency });

  const id = randomUUID();
  const amount = parseMoney(input.amount, currency);
  const item = limitedItemOf(context, { ...amount, companyId }, actor.id);
  const breach = await claimLimits(context, id, item);
  const { settings } = await tenantOf(context);

  const draft: Payment = {
    id,
    companyId,
    referenceNo: newReference('PY'),
    status: breach ? 'pendingApproval' : 'awaitingFunds',
    ...amount,
    feeMinor: feeMinorFor(currency, settings),
    returnedMinor: null,
    beneficiaryId: input.beneficiaryId,
    payee: { name, address, countryCode, bankName, bankCode, accountNumber },
    conversionId: input.conversionId ?? null,
    reason: input.reason,
    reference: input.reference || null,
    invoiceNumber: input.invoiceNumber || null,
    cancelRequested: false,
    authorisersNeeded: authorisersNeededFor(item.audMinor, settings),
    bankReference: null,
    createdById: actor.id,
    createdBy: actor.name,
    timeline: [],
    createdAt: now,
  };
  const payment = advance(draft, 'created', context);
  if (input.conversionId) await bindToConversion(context, payment, input.conversionId);
  if (!breach) return payments.insert(context, await fund(context, payment));

  await requestApproval(context, { kind: 'payment', record: payment, subject: name, amount, breach });
  return payments.insert(context, payment);
}

export async function takeArrivedFunds(context: CommandContext, id: string): Promise<void> {
  const payment = await payments.lock(context, id);
  if (payment.status !== 'awaitingFunds' || !(await isReserved(context, id))) return;
  await payments.update(context, payment, advance(payment, 'funded', context));
}
