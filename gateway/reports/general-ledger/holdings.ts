// Currency that the house holds is carried at its average cost. A gain is realised as the holding shrinks.
import { groupBy } from 'es-toolkit/array';
import { quotientOf, type Money } from '#shared/money/money';
import { added, shared, sumOf } from '../sums.js';
import type { Holding } from './shapes.js';

type Lot = Pick<Holding, 'minor' | 'costMinor'>;

const partOf = (amount: bigint, part: bigint, whole: bigint) =>
  part === 0n ? 0n : quotientOf(amount * part, whole);

/** USD 100 that cost AUD 150, of which 40 goes on a day when that is worth 64, leaves a cost of 90 and realises 4. */
function costAfter({ minor, costMinor }: Lot, flow: Lot): bigint {
  const after = minor + flow.minor;
  if (after === 0n) return 0n;
  if (minor * flow.minor >= 0n) return costMinor + flow.costMinor;
  return after * minor > 0n ? partOf(costMinor, after, minor) : partOf(flow.costMinor, after, flow.minor);
}

const net = (rows: readonly Holding[]) => added(rows, ['currency', 'pair'], ['minor', 'costMinor']);

/** The position in a currency is one pool, whichever pairs made it. Own funds are another. */
const poolOf = ({ pair, currency }: Holding) => `${currency}${pair === null ? ' own' : ''}`;

const lotOf = (rows: readonly Holding[] = []): Lot => ({
  minor: sumOf(rows, ({ minor }) => minor),
  costMinor: sumOf(rows, ({ costMinor }) => costMinor),
});

/** The pool's unrealised gain is shared among the pairs that are on its side. All the rest of a pair's gain is realised. */
function recosted(
  parts: readonly Holding[],
  costMinor: bigint,
  worthOf: (amount: Money) => bigint,
): Holding[] {
  const { minor: held } = lotOf(parts);
  const valued = shared(parts, poolOf, worthOf);
  const gain = sumOf(valued, ({ baseMinor }) => baseMinor) - costMinor;
  const weights = valued.map(({ minor }) => ({ minor: minor * held > 0n ? minor : 0n }));
  const whole = sumOf(weights, ({ minor }) => minor);
  const shares = shared(
    weights,
    () => '',
    ({ minor }) => partOf(gain, minor, whole),
  );
  return valued.map(({ baseMinor, ...part }, index) => ({
    ...part,
    costMinor: baseMinor - (shares[index]?.baseMinor ?? 0n),
  }));
}

/** `flows` are a day's, each at its worth on that day. They are netted first. */
export function afterFlows(
  before: readonly Holding[],
  flows: readonly Holding[],
  worthOf: (amount: Money) => bigint,
) {
  const [held, flowing, together] = [
    groupBy(before, poolOf),
    groupBy(flows, poolOf),
    net([...before, ...flows]),
  ];
  const holdings = Object.entries(groupBy(together, poolOf)).flatMap(([pool, parts]) =>
    recosted(parts, costAfter(lotOf(held[pool]), lotOf(flowing[pool])), worthOf),
  );
  const gains = [
    ...holdings.map(({ pair, costMinor }) => ({ pair, minor: costMinor })),
    ...together.map(({ pair, costMinor }) => ({ pair, minor: -costMinor })),
  ];
  return { holdings: net(holdings), gains: added(gains, ['pair'], ['minor']) };
}
