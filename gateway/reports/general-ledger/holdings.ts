// Currency that the house holds is carried at its average cost. A gain is realised as the holding shrinks.
import { Decimal } from '#shared/money/money';
import type { Holding } from './shapes.js';
import { added } from '../sums.js';

const partOf = (amount: bigint, part: bigint, whole: bigint) =>
  BigInt(
    Decimal(String(amount * part))
      .div(String(whole))
      .round(0, Decimal.roundHalfEven)
      .toFixed(0),
  );

/** USD 100 that cost AUD 150, of which 40 goes on a day when that is worth 64, leaves a cost of 90 and realises 4. */
function costAfter(held: Holding | undefined, flow: Holding): bigint {
  const { minor, costMinor } = held ?? { minor: 0n, costMinor: 0n };
  const after = minor + flow.minor;
  if (after === 0n) return 0n;
  if (minor * flow.minor >= 0n) return costMinor + flow.costMinor;
  return after * minor > 0n ? partOf(costMinor, after, minor) : partOf(flow.costMinor, after, flow.minor);
}

/** `flows` are a day's, each at its worth on that day. They are netted first. */
export function afterFlows(before: readonly Holding[], flows: readonly Holding[]) {
  const net = (rows: readonly Holding[]) => added(rows, ['currency', 'pair'], ['minor', 'costMinor']);
  const gains = net(flows).map((flow) => {
    const held = before.find(({ pair, currency }) => pair === flow.pair && currency === flow.currency);
    return {
      ...flow,
      minor: 0n,
      costMinor: costAfter(held, flow) - (held?.costMinor ?? 0n) - flow.costMinor,
    };
  });
  return {
    holdings: net([...before, ...flows, ...gains]),
    gains: gains.map(({ pair, costMinor }) => ({ pair, minor: costMinor })),
  };
}
