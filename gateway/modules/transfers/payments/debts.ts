// A payment that was reserved before its client came to owe money leaves only if the rest still covers the debt.
import { sql } from 'kysely';
import type { Money } from '#shared/money/money';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { payoutJudgeOf } from '../../money/funding/index.js';
import { accountIdOf } from '../channels/index.js';
import { advance, release, totalOf, type Payment } from './payment.js';

/** Each of these is judged in its turn, so those that stay cover the debt for one that goes. */
function reservedForPayments({ tx }: ReadContext, companyId: string): Promise<Money[]> {
  return tx
    .selectFrom('payments')
    .select(['currency', sql<bigint>`sum(minor + fee_minor)::bigint`.as('minor')])
    .where('companyId', '=', companyId)
    .where('status', 'in', ['scheduled', 'screening', 'held', 'awaitingAuthorisation'])
    .groupBy('currency')
    .execute();
}

const judgeOf = (context: ReadContext, companyId: string) =>
  payoutJudgeOf(context, companyId, () => reservedForPayments(context, companyId));

export const isKeptForDebt = ({ timeline }: Payment) => timeline.at(-1)?.step === 'keptForDebt';

/**
 * Gives the function that releases a company's payments, in turn, once they are otherwise ready and before any is saved.
 * One that a debt keeps back keeps its authorisations.
 */
export async function releaserFor(context: CommandContext, companyId: string) {
  const objectionTo = await judgeOf(context, companyId);
  const leaving: Money[] = [];
  const accountIds = new Map<string, string | null>();

  return async (payment: Payment): Promise<Payment> => {
    const bySystem = { actor: SYSTEM, now: context.now };
    const objection = objectionTo([...leaving, totalOf(payment)]);
    if (objection)
      return isKeptForDebt(payment)
        ? payment
        : advance(payment, 'keptForDebt', bySystem, String(objection.values.owed));
    leaving.push(totalOf(payment));
    const { channelId, currency } = payment;
    const way = [channelId, currency].join();
    if (!accountIds.has(way))
      accountIds.set(way, channelId && (await accountIdOf(context, channelId, currency)));
    return { ...release(payment, bySystem), accountId: accountIds.get(way) ?? null };
  };
}

/** Those that waited for a debt, and that a repayment, new money or the market now lets go. */
export async function noLongerKept(context: ReadContext): Promise<string[]> {
  const kept = await context.tx
    .selectFrom('payments')
    .select(['id', 'companyId', 'currency', 'minor', 'feeMinor'])
    .where('status', '=', 'awaitingAuthorisation')
    .where(sql`timeline -> -1 ->> 'step'`, '=', 'keptForDebt')
    .orderBy('seq')
    .execute();
  const ids: string[] = [];
  for (const companyId of new Set(kept.map((each) => each.companyId))) {
    const objectionTo = await judgeOf(context, companyId);
    for (const each of kept)
      if (each.companyId === companyId && !objectionTo([totalOf(each)])) ids.push(each.id);
  }
  return ids;
}
