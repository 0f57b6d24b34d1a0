import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { tradeDateAt } from '#shared/calendar/zone';
import { describeMoney, money } from '#shared/money/money';
import { paymentRefusals } from '#shared/modules/transfers/payments/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getConversion, UNSETTLED } from '../../../dealing/conversions/index.js';
import {
  isReserved,
  meetRequests,
  mergeHold,
  promisedMinor,
  releaseFunds,
  requestFunds,
  reserveFunds,
  withdrawRequest,
} from '../../../money/funding/index.js';
import { markFunded } from '../draft.js';
import { can, totalOf, type Payment, type Source } from '../payment.js';
import { Planner } from '../planner.js';
import { payments } from '../store.js';

export function claimOf(payment: Payment, now: Date, ownerId = payment.id, minor = totalOf(payment).minor) {
  return {
    companyId: payment.companyId,
    ownerKind: 'payment',
    ownerId,
    amount: money(payment.currency, minor),
    dueDate: tradeDateAt(now),
  };
}

/** A conversion that can fund the payment, with what is not yet promised of it. */
async function proceedsOf(context: ReadContext, { companyId, currency }: Payment, conversionId: string) {
  const conversion = await getConversion(context, conversionId);
  const canFund =
    conversion.companyId === companyId &&
    conversion.buyCurrency === currency &&
    conversion.amendment === null &&
    UNSETTLED.some((status) => status === conversion.status);
  if (!canFund) throw paymentRefusals.conversionCannotFund({ currency });
  return { conversion, freeMinor: conversion.buyMinor - (await promisedMinor(context, conversionId)) };
}

const exceeds = (currency: string, freeMinor: bigint) =>
  paymentRefusals.exceedsConversion({ remaining: describeMoney(money(currency, freeMinor)) });

/** Draws on each conversion in turn until the payment is covered. It cannot go before the last of those settles. */
export async function bindToConversions(
  context: CommandContext,
  payment: Payment,
  planner: Planner,
  conversionIds: readonly string[],
): Promise<Payment> {
  const { currency, minor: totalMinor } = totalOf(payment);
  const sources: Source[] = [];
  let [leftMinor, notBefore] = [totalMinor, payment.sendDate];
  for (const conversionId of new Set(conversionIds)) {
    const { conversion, freeMinor } = await proceedsOf(context, payment, conversionId);
    const minor = freeMinor < leftMinor ? freeMinor : leftMinor;
    if (minor === 0n) continue;
    const holdId = sources.length === 0 ? payment.id : randomUUID();
    await requestFunds(context, { ...claimOf(payment, context.now, holdId, minor), sourceId: conversionId });
    sources.push({
      holdId,
      conversion: { id: conversionId, referenceNo: conversion.referenceNo },
      minor: String(minor),
    });
    leftMinor -= minor;
    if (conversion.settlementDate > notBefore) notBefore = conversion.settlementDate;
  }
  if (leftMinor > 0n) throw exceeds(currency, totalMinor - leftMinor);
  return { ...payment, ...planner.schedule({ ...payment, paymentDate: notBefore }), sources };
}

/** The payment takes the next money that reaches the wallet. */
export async function awaitWallet(context: CommandContext, payment: Payment): Promise<Payment> {
  await requestFunds(context, claimOf(payment, context.now));
  return {
    ...payment,
    sources: [{ holdId: payment.id, conversion: null, minor: String(totalOf(payment).minor) }],
  };
}

/** Fits an unfunded payment's parts to its amended total. The last part takes any increase. */
export async function resizeSources(context: CommandContext, payment: Payment): Promise<Payment> {
  const { currency, companyId } = payment;
  const sources: Source[] = [];
  let leftMinor = totalOf(payment).minor;
  for (const source of payment.sources) {
    const request = await withdrawRequest(context, source.holdId);
    const before = BigInt(source.minor);
    const minor = source === payment.sources.at(-1) || before > leftMinor ? leftMinor : before;
    if (minor === 0n) continue;
    const claim = claimOf(payment, context.now, source.holdId, minor);
    const sourceId = request?.sourceId ?? null;
    if (request?.status === 'reserved') await reserveFunds(context, claim);
    else {
      const freeMinor = sourceId === null ? minor : (await proceedsOf(context, payment, sourceId)).freeMinor;
      if (minor > freeMinor) throw exceeds(currency, totalOf(payment).minor - minor + freeMinor);
      await requestFunds(context, { ...claim, sourceId });
    }
    sources.push({ ...source, minor: String(minor) });
    leftMinor -= minor;
  }
  await meetRequests(context, companyId, currency);
  return { ...payment, sources };
}

/** The wallet pays now, or refuses. A payment with sources waits until every one of them is met. */
export async function fund(context: CommandContext, payment: Payment, planner?: Planner): Promise<Payment> {
  if (payment.sources.length === 0) await reserveFunds(context, claimOf(payment, context.now));
  for (const { holdId } of payment.sources) if (!(await isReserved(context, holdId))) return payment;
  for (const { holdId } of payment.sources.slice(1)) await mergeHold(context, holdId, payment.id);
  return markFunded(payment, planner ?? (await Planner.of(context, payment.companyId)), context);
}

export async function releaseHolds(context: CommandContext, { id, sources }: Payment): Promise<void> {
  for (const holdId of new Set([id, ...sources.map((source) => source.holdId)]))
    await releaseFunds(context, holdId);
}

export function hasSource(part: { holdId: string } | { conversion: { id: string } }) {
  return sql<boolean>`payments.sources @> ${JSON.stringify([part])}::jsonb`;
}

export async function takeArrivedFunds(context: CommandContext, holdId: string): Promise<void> {
  const owner = await context.tx
    .selectFrom('payments')
    .select('id')
    .where(hasSource({ holdId }))
    .executeTakeFirst();
  const payment = owner && (await payments.lock(context, owner.id));
  if (!payment || !can(payment, 'funded')) return;
  const next = await fund(context, payment);
  if (next !== payment) await payments.update(context, payment, next);
}
