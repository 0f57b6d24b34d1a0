import { groupBy } from 'es-toolkit/array';
import type { CalendarDate } from '#shared/calendar/date';
import type { Market } from '#shared/money/market';
import { Decimal, parseMoney, amountOf, money, type Money } from '#shared/money/money';
import type { Pair } from '#shared/money/pair';
import { valueExposure, type Position } from '#streams/risk/exposure';
import { heldStill } from '#streams/risk/holdings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { mapInTurns } from '#gateway/platform/turns';
import { pricerOf, type Pricer } from '../../market/pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { datedSums, presentSums } from './queries.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    profitMarks: TableOf<{ at: Date; tradingMinor: bigint; salesMinor: bigint }>;
  }
}

const MARKS_SHOWN = 3000;

export const FACTOR_DECIMALS = 10;

export function forwardFactorOf(pricer: Pricer, pair: Pair, date: CalendarDate | null): string {
  const spotDate = pricer.spotDate(pair);
  if (date === null || date <= spotDate) return '1';
  const [forward, spot] = [pricer.midRate(pair, date), pricer.midRate(pair, spotDate)];
  if (!forward || !spot) return '1';
  // Both have the same decimals, and whole numbers divide many times more quickly.
  const [over, under] = [BigInt(forward.value.replace('.', '')), BigInt(spot.value.replace('.', ''))];
  const halfUp = (2n * over * 10n ** BigInt(FACTOR_DECIMALS) + under) / (2n * under);
  return Decimal(`${halfUp}e-${FACTOR_DECIMALS}`).toFixed(FACTOR_DECIMALS);
}

/** The house's position in each pair on each value date still to come, and on all past dates together. */
export async function bookOf(
  context: ReadContext,
  part?: 'withoutOptions',
): Promise<(Position & { forwardFactor: string })[]> {
  const pricer = (await pricerOf(context)).over(heldStill(context.market));
  const rows = await context.tx
    .selectFrom(datedSums(pricer.tradeDate, part).as('sums'))
    .selectAll()
    .orderBy('pair')
    .orderBy('valueDate')
    .execute();
  return mapInTurns(rows, (row) => ({
    ...presentSums(row),
    valueDate: row.valueDate,
    forwardFactor: forwardFactorOf(pricer, row.pair, row.valueDate),
  }));
}

/** A pair at a time, so that a book of many dates holds nobody up. A total is undefined while a price is missing. */
export async function profitsOf(book: readonly Position[], market: Market, currency: string) {
  const byPair = Object.values(groupBy(book, ({ currencyPair }) => currencyPair));
  const pairs = (await mapInTurns(byPair, (dates) => valueExposure(dates, market, currency).pairs)).flat();
  function totalOf(kind: 'tradingProfit' | 'salesProfit' | 'totalProfit'): Money | undefined {
    const amounts = pairs.map((pair) => pair[kind]);
    if (!amounts.every((amount) => amount !== null)) return undefined;
    return money(
      currency,
      amounts.reduce((sum, amount) => sum + parseMoney(amount, currency).minor, 0n),
    );
  }
  return { pairs, totalOf };
}

export async function markProfit(context: CommandContext): Promise<void> {
  const [book, { baseCurrency }] = [await bookOf(context), await tenantOf(context)];
  const { pairs, totalOf } = await profitsOf(book, heldStill(context.market), baseCurrency);
  const [trading, sales] = [totalOf('tradingProfit'), totalOf('salesProfit')];
  if (book.length === 0 || !trading || !sales || pairs.some(({ stale }) => stale)) return;
  await context.tx
    .insertInto('profitMarks')
    .values({ at: context.now, tradingMinor: trading.minor, salesMinor: sales.minor })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function profitHistory(context: ReadContext) {
  const { baseCurrency } = await tenantOf(context);
  const marks = await context.tx
    .selectFrom('profitMarks')
    .selectAll()
    .orderBy('at', 'desc')
    .limit(MARKS_SHOWN)
    .execute();
  return marks.toReversed().map(({ at, tradingMinor, salesMinor }) => ({
    at: at.toISOString(),
    tradingProfit: amountOf(money(baseCurrency, tradingMinor)),
    salesProfit: amountOf(money(baseCurrency, salesMinor)),
  }));
}
