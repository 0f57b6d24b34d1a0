import { Subject } from 'rxjs';
import { roundRate } from '#shared/money/exchange';
import { Decimal } from '#shared/money/money';
import type { Tick } from '#shared/money/market';
import type { RateSource } from '#gateway/modules/market/pricing/index';
import type { Clock } from '#gateway/platform/clock';
import { isDecimal, MSG, symbolOf, TAG, type FixMessage } from './message.js';
import type { FixApplication, FixSession } from './session.js';
import { sessionIdOf } from './settings.js';

const [BID, OFFER] = ['0', '1'];
/** QuoteCondition: closed, or not firm. */
const INDICATIVE = /\b[BI]\b/;

/** Lowest first. */
function firmPrices(snapshot: FixMessage, side: string): Decimal[] {
  return snapshot
    .entries(TAG.MDEntryType)
    .filter((entry) => entry.get(TAG.MDEntryType) === side && !INDICATIVE.test(entry.get(TAG.QuoteCondition)))
    .map((entry) => entry.get(TAG.MDEntryPx))
    .filter((price) => isDecimal(price) && Number(price) > 0)
    .map((price) => Decimal(price))
    .sort((one, other) => one.cmp(other));
}

/** Subscribes to the top of the book for each pair, as full refreshes. */
export class FixPrices implements RateSource, FixApplication {
  readonly ticks$ = new Subject<Tick>();

  get name(): string {
    return sessionIdOf(this.session.settings);
  }

  constructor(
    private readonly session: FixSession,
    private readonly clock: Clock,
  ) {
    session.applications.push(this);
  }

  ready(): void {
    for (const pair of this.session.settings.pairs) {
      this.session.send(MSG.MarketDataRequest, {
        MDReqID: `${pair}-${Date.now().toString(36)}`,
        SubscriptionRequestType: '1',
        MarketDepth: 1,
        MDUpdateType: 0,
        MDReqGrp: { NoMDEntryTypes: [{ MDEntryType: BID }, { MDEntryType: OFFER }] },
        InstrmtMDReqGrp: { NoRelatedSym: [{ Instrument: { Symbol: symbolOf(pair) } }] },
      });
    }
  }

  receive(message: FixMessage): undefined {
    if (message.isResent) return;
    if (message.type === MSG.MarketDataSnapshot) this.takeSnapshot(message);
    if (
      message.type === MSG.MarketDataRequestReject ||
      message.get(TAG.RefMsgType) === MSG.MarketDataRequest
    ) {
      const pair = message.get(TAG.MDReqID).slice(0, 6) || 'a pair';
      this.session.problems$.next(
        `Prices for ${pair} were refused: ${message.get(TAG.Text) || 'no reason given'}`,
      );
    }
  }

  private takeSnapshot(snapshot: FixMessage): void {
    const pair = snapshot.get(TAG.Symbol).replace('/', '');
    const [bid, ask] = [firmPrices(snapshot, BID).at(-1), firmPrices(snapshot, OFFER)[0]];
    // A price that queued on its way here is as old as when it was sent.
    const ageMs = Math.max(0, Date.now() - snapshot.sentAtMs);
    if (!bid || !ask || Number.isNaN(ageMs) || !this.session.settings.pairs.includes(pair)) return;
    this.ticks$.next({
      pair,
      bid: roundRate(pair, bid, 'down'),
      ask: roundRate(pair, ask, 'up'),
      atMs: this.clock.now().getTime() - ageMs,
    });
  }
}
