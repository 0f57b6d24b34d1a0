import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import type { ParsedInputOf, ReplyOf } from '#shared/contract/endpoint';
import { amountOf, describeMoney, money, parseMoney, type Money } from '#shared/money/money';
import {
  paymentRefusals,
  type ChargeType,
  type previewPayment as previewCall,
} from '#shared/payments/contract';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { waitingChangesOf } from '../beneficiaries/index.js';
import { checkLimits, requireCompanyLimits } from '../limits/index.js';
import { payingCompanyId } from './commands/create.js';
import { limitedItemOf, orderOf } from './draft.js';
import { totalOf, type Plan } from './payment.js';
import { Planner } from './planner.js';

const SAME_AMOUNT_WITHIN_DAYS = 7;

/** A live payment to the same account for the same invoice, or lately for the same amount. */
async function likelyDuplicateOf({ tx, now }: ReadContext, companyId: string, plan: Plan, exceptId?: string) {
  const since = new Date(now.getTime() - SAME_AMOUNT_WITHIN_DAYS * DAY_MS);
  const found = await tx
    .selectFrom('payments')
    .select(['id', 'referenceNo'])
    .where((where) => where.and({ companyId, currency: plan.currency }))
    .where('status', 'not in', ['failed', 'returned', 'rejected', 'cancelled'])
    .where(
      sql<boolean>`id is distinct from ${exceptId ?? null} and payee ->> 'accountNumber' = ${plan.payee.accountNumber}`,
    )
    .where(
      sql<boolean>`(upper(invoice_number) = upper(${plan.invoiceNumber}) or (minor = ${plan.minor} and created_at > ${since}))`,
    )
    .orderBy('seq', 'desc')
    .executeTakeFirst();
  return found ?? null;
}

/** Taking the fee out can drop the amount into a dearer tier, so the larger of the two fees is left. */
function netOfFee(total: Money, planner: Planner, chargeType?: ChargeType): Money {
  const onTotal = planner.feeMinorOf(total, chargeType);
  const onRest = planner.feeMinorOf(money(total.currency, total.minor - onTotal), chargeType);
  const feeMinor = onTotal > onRest ? onTotal : onRest;
  if (feeMinor >= total.minor)
    throw paymentRefusals.belowFee({ fee: describeMoney(money(total.currency, feeMinor)) });
  return money(total.currency, total.minor - feeMinor);
}

export async function previewPayment(
  context: ReadContext<User>,
  query: ParsedInputOf<typeof previewCall>['query'],
): Promise<ReplyOf<typeof previewCall>> {
  const { actor } = context;
  const { beneficiaryId, chargeType, currencyCode: currency } = query;
  const companyId = payingCompanyId(actor, query.companyId);
  const planner = await Planner.of(context, companyId);
  const given = parseMoney(query.amount, currency);
  const amount = query.includesFee ? netOfFee(given, planner, chargeType) : given;
  const feeMinor = planner.feeMinorOf(amount, chargeType);

  const item = limitedItemOf(context, { ...amount, companyId }, actor.kind === 'client' ? actor.id : null);
  const { outcome } = await checkLimits(context, item);
  if (outcome === 'refused') await requireCompanyLimits(context, item);

  const order =
    beneficiaryId &&
    (await orderOf(
      context,
      companyId,
      { ...query, beneficiaryId, amount: amountOf(amount) },
      query.amending,
    ));
  if (order) planner.require(order);
  const plan = order ? planner.plan(order, 'other') : undefined;
  return {
    amount: amountOf(amount),
    fee: amountOf(money(currency, feeMinor)),
    total: amountOf(totalOf({ ...amount, feeMinor })),
    needsApproval: outcome === 'needsApproval',
    needsClientAuthorisation: outcome === 'needsClientAuthorisation',
    sendDate: plan?.sendDate ?? null,
    isDelayed: plan !== undefined && plan.sendDate > (plan.paymentDate ?? planner.today),
    changedDetails: plan?.changedDetails ?? null,
    isChangeWaiting: plan !== undefined && (await waitingChangesOf(context, [plan.beneficiaryId])).size > 0,
    duplicateOf: plan ? await likelyDuplicateOf(context, companyId, plan, query.amending) : null,
  };
}
