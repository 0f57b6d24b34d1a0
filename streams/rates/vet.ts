import { defer, filter, map, type OperatorFunction } from 'rxjs';
import type { Price, Tick } from '#shared/money/market';

const MAX_JUMP = 0.05;

export const isSane = ({ bid, ask }: Tick) => Number(bid) > 0 && Number(bid) <= Number(ask);
const isNear = (tick: Tick, other: Tick) => Math.abs(Number(tick.bid) / Number(other.bid) - 1) <= MAX_JUMP;

/** A tick more than 5% from the last good one leaves that one standing, marked stale, until the next confirms either level. */
export function tickVetter(): (tick: Tick) => Price {
  const trusted = new Map<string, Tick>();
  const suspects = new Map<string, Tick>();

  return (tick) => {
    const last = trusted.get(tick.pair);
    const suspect = suspects.get(tick.pair);
    if (last && !isNear(tick, last) && !(suspect && isNear(tick, suspect))) {
      suspects.set(tick.pair, tick);
      return { ...last, stale: true };
    }
    suspects.delete(tick.pair);
    trusted.set(tick.pair, tick);
    return { ...tick, stale: false };
  };
}

/** Turns ticks into prices. Crossed or unreadable ticks are dropped. */
export function vetTicks(): OperatorFunction<Tick, Price> {
  return (ticks$) => defer(() => ticks$.pipe(filter(isSane), map(tickVetter())));
}
