import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import { spreadOf, type Deal } from '#shared/money/deal';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { writeLater } from '#gateway/platform/db/write-later';

import { tenantOf } from '../../parties/tenants/index.js';

/** What the house gets (or, negative, gives) of each currency of a pair. */
export interface Legs {
  readonly pair: Pair;
  readonly valueDate: CalendarDate;
  readonly baseMinor: bigint;
  readonly counterMinor: bigint;
}

/** The house's side of a deal. The legs are at cost, so the spread stands apart from the risk. */
export interface Trade extends Legs {
  readonly dealId: string;
  /** Null for a cover. */
  readonly companyId: string | null;
  readonly baseSpreadMinor: bigint;
  readonly counterSpreadMinor: bigint;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    trades: TableOf<Trade & { batchId: string; createdAt: Date }>;
    /**
     * A trigger keeps it. It is read through the views `book`, by value date, and `whole_book`, which add each live
     * option as the holding that has its value and its delta.
     */
    tradeSums: TableOf<Pick<Legs, 'pair' | 'valueDate'>>;
  }
}

export interface ClientTrade {
  readonly id: string;
  readonly companyId: string;
  /** With `lossIsError`, its spread is the error account's and no part of the sales profit. */
  readonly deal: Deal & { readonly lossIsError?: boolean };
  readonly costRate: string;
  readonly valueDate: CalendarDate;
  /** It undoes the deal, spread and all. */
  readonly reverse?: boolean;
}

export function houseSideOf({ deal, costRate, valueDate, reverse }: Omit<ClientTrade, 'id' | 'companyId'>) {
  const sign = reverse ? -1n : 1n;
  const spread = spreadOf(deal, costRate);
  const spreadIn = (currency: string) => (spread.currency === currency ? sign * spread.minor : 0n);
  const atCost = (currency: string) =>
    sign * (currency === deal.sellCurrency ? deal.sellMinor : -deal.buyMinor) - spreadIn(currency);
  const [base, counter] = [baseOf(deal.pair), counterOf(deal.pair)];
  return {
    pair: deal.pair,
    valueDate,
    baseMinor: atCost(base),
    counterMinor: atCost(counter),
    baseSpreadMinor: deal.lossIsError ? 0n : spreadIn(base),
    counterSpreadMinor: deal.lossIsError ? 0n : spreadIn(counter),
  };
}

/** Its id is a batch's, for the back-to-back rules to judge. */
export const BATCH_TO_ASSESS = 'batch.traded';

const batchIds = new WeakMap<Sql, string>();

/** The trades of one command form a batch, whose net is what that command did to the position. Returns its id. */
export async function insertTrade(
  context: CommandContext,
  trade: Trade,
  earlierBatchId?: string,
): Promise<string> {
  const batchId = earlierBatchId ?? batchIds.get(context.tx) ?? randomUUID();
  if (!earlierBatchId) batchIds.set(context.tx, batchId);
  await writeLater(
    context.tx,
    context.tx.insertInto('trades').values({ ...trade, batchId, createdAt: context.now }),
  );
  context.changed({ type: 'trade.recorded', id: trade.dealId, staffOnly: true });
  return batchId;
}

/** The house carries the risk from the moment of dealing, not of settlement. One deal may have many trades. */
export async function recordTrade(context: CommandContext, trade: ClientTrade): Promise<void> {
  const id = await insertTrade(context, {
    ...houseSideOf(trade),
    dealId: trade.id,
    companyId: trade.companyId,
  });
  if ((await tenantOf(context)).settings.backToBack.enabled)
    context.changed({ type: BATCH_TO_ASSESS, id, staffOnly: true });
}

export function recordClientDeal(
  context: CommandContext,
  deal: Deal & { id: string; companyId: string; costRate: string; settlementDate: CalendarDate },
): Promise<void> {
  const { id, companyId, costRate, settlementDate: valueDate } = deal;
  return recordTrade(context, { id, companyId, deal, costRate, valueDate });
}
