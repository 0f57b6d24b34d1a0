import type { CalendarDate } from '#shared/calendar/date';
import { Decimal, parseMoney, amountOf, money } from '#shared/money/money';
import type { Pair } from '#shared/money/pair';
import { valueExposure, type Position } from '#streams/risk/exposure';
import { heldStill, isStale } from '#streams/risk/holdings';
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
  return forward && spot ? Decimal(forward.value).div(spot.value).toFixed(FACTOR_DECIMALS) : '1';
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

export async function markProfit(context: CommandContext): Promise<void> {
  const [book, { baseCurrency }] = [await bookOf(context), await tenantOf(context)];
  const market = heldStill(context.market);
  const { tradingProfit, salesProfit } = valueExposure(book, market, baseCurrency);
  if (
    book.length === 0 ||
    tradingProfit === null ||
    salesProfit === null ||
    isStale(book, market, baseCurrency)
  )
    return;
  const minorOf = (amount: string) => parseMoney(amount, baseCurrency).minor;
  await context.tx
    .insertInto('profitMarks')
    .values({ at: context.now, tradingMinor: minorOf(tradingProfit), salesMinor: minorOf(salesProfit) })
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
