import { z } from 'zod';
import { amount, checkDecimals, id, pair } from '#shared/contract/fields';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import type { DealRequest } from '#shared/modules/market/pricing/contract';

/** What the client does, and with which of the pair's currencies. The amount is in that currency. */
export const WAYS = ['sellBase', 'buyBase', 'sellCounter', 'buyCounter'] as const;
export const FUNDING = ['eWallet', 'wireTransfer'] as const;
type Way = (typeof WAYS)[number];

export const currencyOf = (way: Way, currencyPair: Pair) =>
  (way.endsWith('Base') ? baseOf : counterOf)(currencyPair);
export const sideOfWay = (way: Way) => (way.startsWith('sell') ? 'sell' : 'buy');

export const ticket = z
  .object({
    companyId: id,
    currencyPair: pair,
    way: z.enum(WAYS),
    amount,
    tenor: z.string().optional(),
    settlementType: z.enum(FUNDING),
  })
  .superRefine((values, context) =>
    checkDecimals(context, 'amount', values.amount, currencyOf(values.way, values.currencyPair)),
  );
export type Ticket = z.output<typeof ticket>;

export function dealOf({ currencyPair, way, amount }: Ticket): DealRequest {
  const [base, counter] = [baseOf(currencyPair), counterOf(currencyPair)];
  const sellsBase = way === 'sellBase' || way === 'buyCounter';
  return {
    sellCurrencyCode: sellsBase ? base : counter,
    buyCurrencyCode: sellsBase ? counter : base,
    fixedSide: sideOfWay(way),
    amount,
  };
}
