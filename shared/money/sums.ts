import { money, type Money } from './money.js';

const MOST_TO_COMBINE = 14;

/** Two or more items that a bank may have booked as one sum: all of them, or a selection when they are few. */
export function addingUpTo<Item extends { minor: bigint }>(
  items: readonly Item[],
  total: bigint,
): Item[] | undefined {
  const parts = items.filter(({ minor }) => minor * total > 0n && minor / total === 0n);
  if (parts.reduce((sum, { minor }) => sum + minor, 0n) === total) return parts;
  if (parts.length > MOST_TO_COMBINE) return undefined;
  const sums = new Map<bigint, Item[]>([[0n, []]]);
  for (const part of parts)
    for (const [sum, chosen] of [...sums])
      if (!sums.has(sum + part.minor)) sums.set(sum + part.minor, [...chosen, part]);
  return sums.get(total);
}

export const negated = ({ currency, minor }: Money) => money(currency, -minor);

/** One amount for each currency. */
export function netOf(amounts: readonly Money[]): Map<string, bigint> {
  const net = new Map<string, bigint>();
  for (const { currency, minor } of amounts) net.set(currency, (net.get(currency) ?? 0n) + minor);
  return net;
}
