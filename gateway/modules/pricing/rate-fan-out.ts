import { addMargin } from '#shared/money/exchange';
import type { Pair } from '#shared/money/pair';
import type { RateEntry } from '#shared/pricing/contract';
import { rateOn } from '#shared/pricing/deal';
import type { Market, Price } from '#shared/pricing/market';

export const FRAME_MS = 100;
const MAX_UNACKNOWLEDGED_FRAMES = 4;

export interface RateViewer {
  readonly pairs: readonly Pair[];
  /** Null for staff, who see the cost. */
  marginPercent: string | null;
  send(entries: RateEntry[], acknowledged?: () => void): void;
}

interface Line {
  price: Price | undefined;
  /** The round in which the price last changed. */
  round: number;
  /** The current price, worked out once for each margin. */
  entries: Map<string | null, RateEntry>;
  viewers: number;
}

interface Audience {
  readonly lines: readonly Line[];
  round: number;
  sent: number;
  acknowledged: number;
}

function entryOf(price: Price, marginPercent: string | null): RateEntry {
  const rate = (side: 'sell' | 'buy') => {
    const cost = rateOn(price, side);
    return (marginPercent === null ? cost : addMargin(cost, side, marginPercent)).value;
  };
  return [price.pair, rate('sell'), rate('buy'), price.atMs, price.stale ? 1 : 0];
}

function isSame(one: Price | undefined, other: Price | undefined): boolean {
  return (
    one?.atMs === other?.atMs &&
    one?.stale === other?.stale &&
    one?.bid === other?.bid &&
    one?.ask === other?.ask
  );
}

/**
 * Sends each viewer one frame per round, with the latest price of each of its pairs that has changed. A viewer
 * who falls behind is skipped, and gets only the latest prices on catching up.
 */
export class RateFanOut {
  private readonly lines = new Map<Pair, Line>();
  private readonly audiences = new Map<RateViewer, Audience>();
  private round = 0;

  constructor(private readonly market: Market) {}

  add(viewer: RateViewer): void {
    const lines = viewer.pairs.map((pair) => {
      const line = this.lines.get(pair) ?? {
        price: this.market.priceOf(pair),
        round: this.round,
        entries: new Map<string | null, RateEntry>(),
        viewers: 0,
      };
      line.viewers++;
      this.lines.set(pair, line);
      return line;
    });
    const audience = { lines, round: -1, sent: 0, acknowledged: 0 };
    this.audiences.set(viewer, audience);
    this.sendTo(viewer, audience);
  }

  remove(viewer: RateViewer): void {
    if (!this.audiences.delete(viewer)) return;
    for (const pair of viewer.pairs) {
      const line = this.lines.get(pair);
      if (line && --line.viewers === 0) this.lines.delete(pair);
    }
  }

  sendRound(): void {
    this.round++;
    for (const [pair, line] of this.lines) {
      const price = this.market.priceOf(pair);
      if (!isSame(price, line.price)) Object.assign(line, { price, round: this.round, entries: new Map() });
    }
    for (const [viewer, audience] of this.audiences) this.sendTo(viewer, audience);
  }

  private sendTo(viewer: RateViewer, audience: Audience): void {
    if (audience.sent - audience.acknowledged >= MAX_UNACKNOWLEDGED_FRAMES) return;
    const frame: RateEntry[] = [];
    for (const { price, round, entries } of audience.lines) {
      if (!price || round <= audience.round) continue;
      let entry = entries.get(viewer.marginPercent);
      if (!entry) entries.set(viewer.marginPercent, (entry = entryOf(price, viewer.marginPercent)));
      frame.push(entry);
    }
    audience.round = this.round;
    if (frame.length === 0) return;

    // One acknowledgement covers every frame before it, so only each third frame pays for one.
    const sent = ++audience.sent;
    viewer.send(
      frame,
      sent % (MAX_UNACKNOWLEDGED_FRAMES - 1) === 0 ? () => (audience.acknowledged = sent) : undefined,
    );
  }
}
