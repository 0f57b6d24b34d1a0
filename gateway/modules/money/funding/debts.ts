// What a client owes beyond its wallet, and what that keeps it from paying out.
import { sql } from 'kysely';
import type { Refusal } from '#shared/contract/refusal';
import { debtRefusals } from '#shared/modules/money/ledger/contract';
import { convert, sideOf } from '#shared/money/exchange';
import { describeMoney, money, type Money } from '#shared/money/money';
import { pairOf } from '#shared/money/pair';
import { rateOn } from '#shared/money/deal';
import type { Market } from '#shared/money/market';
import { negated, netOf } from '#shared/money/sums';
import type { ReadContext } from '#gateway/platform/commands/context';
import { precompiled } from '#gateway/platform/db/precompiled';

/** The events' id is the company's. */
export const DEBT_RAISED = 'debt.raised';
export const DEBT_PAID = 'debt.paid';

/** One sum for each currency, the oldest first. */
const debtsByCurrency = precompiled((tx, companyId: string) =>
  tx
    .selectFrom('receivables')
    .select(['currency', sql<bigint>`sum(owed_minor)::bigint`.as('minor')])
    .where('companyId', '=', companyId)
    .where('owedMinor', '>', sql.lit(0n))
    .groupBy('currency')
    .orderBy(sql`min(seq)`),
);

export const debtsOf = ({ tx }: ReadContext, companyId: string): Promise<Money[]> =>
  debtsByCurrency(tx, companyId);

/** The blanks of a refusal or a notice about these debts. */
export const describeDebts = (debts: readonly Money[]) => ({
  owed: debts.map(describeMoney).join(' + '),
  currency: debts.map(({ currency }) => currency).join(', '),
});

export async function requireNoDebt(context: ReadContext, companyId: string): Promise<void> {
  const debts = await debtsOf(context, companyId);
  if (debts.length > 0) throw debtRefusals.moneyOwed(describeDebts(debts));
}

/** What the market would give for a holding, or charge for a negative one. Undefined without a live price. */
function realisedIn(currency: string, holding: Money, market: Market): bigint | undefined {
  if (holding.currency === currency || holding.minor === 0n) return holding.minor;
  const price = market.priceOf(pairOf(holding.currency, currency));
  if (!price || price.stale) return undefined;
  const [sold, rounding] =
    holding.minor > 0n ? [holding.currency, 'down' as const] : [currency, 'up' as const];
  return convert(holding, rateOn(price, sideOf(price.pair, sold)), rounding).minor;
}

/**
 * Gives the function that says why these amounts may not leave, if they may not. What is available in every currency,
 * with `alsoKept`, must still cover the debts afterwards. Owing AUD 1,000 with AUDUSD at 0.65010 keeps USD 650.10.
 */
export async function payoutJudgeOf(
  context: ReadContext,
  companyId: string,
  alsoKept: () => Promise<Money[]> = () => Promise.resolve([]),
): Promise<(leaving: readonly Money[]) => Refusal | undefined> {
  const debts = await debtsOf(context, companyId);
  const [oldest] = debts;
  if (!oldest) return () => undefined;
  const available = await context.tx
    .selectFrom('balances')
    .select(['currency', 'available as minor'])
    .where('companyId', '=', companyId)
    .execute();
  const kept = [...available, ...(await alsoKept()), ...debts.map(negated)];

  return (leaving) => {
    const net = netOf([...kept, ...leaving.map(negated)]);
    let [spareMinor, isInDoubt, isDebtInDoubt] = [0n, false, false];
    for (const [currency, minor] of net) {
      const worthMinor = realisedIn(oldest.currency, money(currency, minor), context.market);
      spareMinor += worthMinor ?? 0n;
      isInDoubt ||= worthMinor === undefined;
      isDebtInDoubt ||= worthMinor === undefined && minor < 0n;
    }
    if (spareMinor >= 0n && !isDebtInDoubt) return undefined;
    return debtRefusals[isInDoubt ? 'coverNotMeasurable' : 'moneyOwed'](describeDebts(debts));
  };
}

/** With nothing `leaving`, it is for money that has already been reserved. */
export async function requireDebtsCovered(
  context: ReadContext,
  companyId: string,
  leaving: readonly Money[] = [],
): Promise<void> {
  const objection = (await payoutJudgeOf(context, companyId))(leaving);
  if (objection) throw objection;
}
