import type { Socket } from 'socket.io';

import type { Pair } from '#shared/money/pair';
import type { RateEntry } from '#shared/modules/market/pricing/contract';
import { clientRateOf, rateOn } from '#shared/money/deal';
import type { Market, Price } from '#shared/money/market';
import { emitJson } from '#gateway/platform/feeds/emit-json';

/** A viewer has a frame every 100 ms. They take turns, so that the last of thousands is not sent an old price. */
const SHIFTS = 5;
/** Writes cost less in a run, so a few hundred viewers share one turn. */
const JOINING_A_SHIFT = 400;
export const ROUND_MS = 100 / SHIFTS;
// An acknowledgement costs as much as a frame and covers all before it, so few frames ask for one.
const FRAMES_PER_ACKNOWLEDGEMENT = 12;
const MAX_UNACKNOWLEDGED_FRAMES = 16;

/** A price, with the JSON that every frame holding it reuses. */
interface Encoded {
  readonly entry: RateEntry;
  readonly json: string;
}

export interface RateViewer {
  readonly pairs: readonly Pair[];
  /** A percentage. Null for staff, who see the cost. A client who has none yet is sent no price. */
  marginOf: (pair: Pair) => string | null | undefined;
  send(prices: readonly Encoded[], acknowledged?: () => void): void;
}

interface Line {
  price: Price | undefined;
  /** The round in which the price last changed. */
  round: number;
  /** The current price, worked out once for each margin. */
  encoded: Map<string | null, Encoded>;
  viewers: number;
}

interface Audience {
  readonly lines: readonly Line[];
  readonly shift: number;
  round: number;
  sent: number;
  acknowledged: number;
}

/** Most frames reuse their prices' JSON. */
export function senderTo(socket: Socket): RateViewer['send'] {
  return (prices, acknowledged) => {
    if (acknowledged)
      socket.emit(
        'rates',
        prices.map((price) => price.entry),
        acknowledged,
      );
    else emitJson(socket, 'rates', `[${prices.map((price) => price.json).join()}]`);
  };
}

function encode(price: Price, marginPercent: string | null): Encoded {
  const rate = (side: 'sell' | 'buy') => {
    const cost = rateOn(price, side);
    return (marginPercent === null ? cost : clientRateOf(cost, side, marginPercent, price)).value;
  };
  const entry: RateEntry = [price.pair, rate('sell'), rate('buy'), price.atMs, price.stale ? 1 : 0];
  return { entry, json: JSON.stringify(entry) };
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
 * Sends each viewer one frame in its turn, with the latest price of each of its pairs that has changed. A viewer
 * who falls behind is skipped, and gets only the latest prices on catching up.
 */
export class RateFanOut {
  private readonly lines = new Map<Pair, Line>();
  private readonly audiences = new Map<RateViewer, Audience>();
  private round = 0;
  private joined = 0;

  constructor(private readonly market: Market) {}

  add(viewer: RateViewer): void {
    const lines = viewer.pairs.map((pair) => {
      const line = this.lines.get(pair) ?? {
        price: this.market.priceOf(pair),
        round: this.round,
        encoded: new Map<string | null, Encoded>(),
        viewers: 0,
      };
      line.viewers++;
      this.lines.set(pair, line);
      return line;
    });
    const audience = {
      lines,
      shift: Math.floor(this.joined++ / JOINING_A_SHIFT) % SHIFTS,
      round: -1,
      sent: 0,
      acknowledged: 0,
    };
    this.audiences.set(viewer, audience);
    this.sendTo(viewer, audience);
  }

  /** Its next frame has all of its prices, as it must after its margins have changed. */
  resend(viewer: RateViewer): void {
    const audience = this.audiences.get(viewer);
    if (audience) audience.round = -1;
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
      if (!isSame(price, line.price)) Object.assign(line, { price, round: this.round, encoded: new Map() });
    }
    for (const [viewer, audience] of this.audiences)
      if (audience.shift === this.round % SHIFTS) this.sendTo(viewer, audience);
  }

  private sendTo(viewer: RateViewer, audience: Audience): void {
    if (audience.sent - audience.acknowledged >= MAX_UNACKNOWLEDGED_FRAMES) return;
    const frame: Encoded[] = [];
    for (const { price, round, encoded } of audience.lines) {
      if (!price || round <= audience.round) continue;
      const marginPercent = viewer.marginOf(price.pair);
      if (marginPercent === undefined) continue;
      let own = encoded.get(marginPercent);
      if (!own) encoded.set(marginPercent, (own = encode(price, marginPercent)));
      frame.push(own);
    }
    audience.round = this.round;
    if (frame.length === 0) return;

    const sent = ++audience.sent;
    viewer.send(
      frame,
      sent % FRAMES_PER_ACKNOWLEDGEMENT === 0 ? () => (audience.acknowledged = sent) : undefined,
    );
  }
}
