import { delay, firstValueFrom, map, merge, Subject, timer, type Observable, type Subscription } from 'rxjs';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import { STALE_AFTER_MS, type Market, type Price, type SourceTick } from '#shared/money/market';
import { priceOrCross } from '#streams/rates/cross';
import { vettedPrices } from '#streams/rates/vet';
import type { Clock } from '#gateway/platform/clock';
import type { Service } from '#gateway/platform/module';
import { SKEW_MS } from '#gateway/platform/time/judge';

/** Where prices come from: a liquidity provider, or the demo's simulator. Pairs are in market order. */
export interface RateSource {
  readonly name: string;
  readonly ticks$: Observable<SourceTick>;
}

/** A price may carry another gateway's time. */
const MAY_BE_AHEAD_MS = 2 * SKEW_MS;

/** By then the other pairs have usually ticked too. */
const AFTER_FIRST_PRICE_MS = 1000;

/** The latest price of every pair. Ticks never touch the database or the outbox. */
export class LiveMarket implements Market, Service {
  /** Each price, just after it has become the latest. */
  readonly prices$ = new Subject<Price>();

  /** Daily rates, for showing and valuing a pair that has not ticked since they were fixed. */
  reference: Market | undefined;

  private readonly latest = new Map<Pair, Price>();
  private subscription: Subscription | undefined;

  constructor(
    /** In order of preference. */
    private readonly sources: readonly RateSource[],
    private readonly clock: Clock,
  ) {}

  get currencies(): string[] {
    return [...new Set([...this.latest.keys()].flatMap((pair) => [baseOf(pair), counterOf(pair)]))].sort();
  }

  priceOf(pair: Pair): Price | undefined {
    const price = priceOrCross(pair, (direct) => this.latest.get(direct));
    // One from a clock that was ahead would otherwise stay fresh until its time came.
    const ageMs = this.clock.now().getTime() - (price?.atMs ?? 0);
    if (price && ageMs < STALE_AFTER_MS && ageMs > -MAY_BE_AHEAD_MS) return price;
    const daily = this.reference?.priceOf(pair);
    if (!price) return daily;
    return daily && daily.atMs > price.atMs
      ? { ...price, bid: daily.bid, ask: daily.ask, atMs: daily.atMs, stale: true }
      : { ...price, stale: true };
  }

  start(): void {
    const ticks = this.sources.map(({ name, ticks$ }) =>
      ticks$.pipe(map((tick) => ({ ...tick, source: name }))),
    );
    const latestPossibleMs = () => this.clock.now().getTime() + MAY_BE_AHEAD_MS;
    this.subscription = vettedPrices(ticks, latestPossibleMs).subscribe((price) => {
      this.latest.set(price.pair, price);
      this.prices$.next(price);
    });
  }

  /** Resolves once it has prices, or once it is plain that none are coming. */
  async warm(): Promise<void> {
    await firstValueFrom(merge(this.prices$.pipe(delay(AFTER_FIRST_PRICE_MS)), timer(STALE_AFTER_MS)));
  }

  stop(): void {
    this.subscription?.unsubscribe();
  }
}
