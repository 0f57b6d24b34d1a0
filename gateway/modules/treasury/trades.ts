import type { CalendarDate } from '#shared/calendar/date';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import { spreadOf, type Deal } from '#shared/pricing/deal';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

/** The house's side of a deal. The amounts are at cost, so the spread stands apart from the risk. */
export interface Trade {
  readonly dealId: string;
  readonly pair: Pair;
  readonly valueDate: CalendarDate;
  readonly baseMinor: bigint;
  readonly counterMinor: bigint;
  readonly baseSpreadMinor: bigint;
  readonly counterSpreadMinor: bigint;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    trades: TableOf<Trade>;
  }
}

/** The house carries the risk from the moment of booking, not of settlement. */
export async function recordClientDeal(
  context: CommandContext,
  deal: Deal & { id: string; costRate: string; settlementDate: CalendarDate },
): Promise<void> {
  const spread = spreadOf(deal, deal.costRate);
  const spreadIn = (currency: string) => (spread.currency === currency ? spread.minor : 0n);
  const atCost = (currency: string) =>
    (currency === deal.sellCurrency ? deal.sellMinor : -deal.buyMinor) - spreadIn(currency);
  const [base, counter] = [baseOf(deal.pair), counterOf(deal.pair)];

  const trade: Trade = {
    dealId: deal.id,
    pair: deal.pair,
    valueDate: deal.settlementDate,
    baseMinor: atCost(base),
    counterMinor: atCost(counter),
    baseSpreadMinor: spreadIn(base),
    counterSpreadMinor: spreadIn(counter),
    createdAt: context.now,
  };
  await context.tx.insertInto('trades').values(trade).execute();
  context.changed({ type: 'trade.recorded', id: deal.id, staffOnly: true });
}
