import type { Pricer } from '../../market/pricing/index.js';
import { magnitude } from './cover.js';
import type { Legs } from './trades.js';

/** Positive when the house buys the base currency. */
export type Order = Omit<Legs, 'counterMinor'>;

/** One order for each pair and date. Up to spot there are no points, so those dates count as one. */
export function netted(pricer: Pricer, wanted: readonly Order[]): Order[] {
  const orders = new Map<string, Order>();
  for (const { pair, valueDate: date, baseMinor } of wanted) {
    const spotDate = pricer.spotDate(pair);
    const valueDate = date >= pricer.tradeDate && pricer.isOpen(pair, date) ? date : spotDate;
    const key = pair + (valueDate > spotDate ? valueDate : '');
    orders.set(key, { pair, valueDate, baseMinor: baseMinor + (orders.get(key)?.baseMinor ?? 0n) });
  }
  return [...orders.values()].filter(({ baseMinor }) => baseMinor !== 0n);
}

const DUST_PER_MILLION = 100n;

/** What is left when amounts that were rounded or typed apart nearly cancel is no position. */
export const isDust = (leftMinor: bigint, ofMinor: bigint) =>
  magnitude(leftMinor) * 1_000_000n < magnitude(ofMinor) * DUST_PER_MILLION;
