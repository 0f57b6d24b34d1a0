import { addMonths, daysBetween, type CalendarDate } from '#shared/calendar/date';
import { openFor, spotDate, valueDate, type IsHoliday } from '#shared/calendar/value-date';
import { tradeDateAt } from '#shared/calendar/zone';
import { roundRate, type Rate, type Side } from '#shared/money/exchange';
import { Decimal } from '#shared/money/money';
import { baseOf, counterOf, pipsPerUnit, rateDecimals, type Pair } from '#shared/money/pair';
import { pricingRefusals } from '#shared/modules/market/pricing/contract';
import { rateOn } from '#shared/money/deal';
import {
  factorRange,
  forwardFactor,
  type Curve,
  type PairCurves,
} from '#shared/modules/market/pricing/forward';
import { midOf, type Market, type Tick } from '#shared/money/market';
import type { ReadContext } from '#gateway/platform/commands/context';
import { calendarOf, MAX_TENOR_MONTHS, STANDARD_TENORS } from './calendars.js';
import { curves as curveTable } from './curves.js';
import { ForwardCurve } from './forward-curve.js';
import { knownPrice, livePrice } from './price.js';

/** What a price was made from. */
export interface Basis extends Omit<Tick, 'pair'> {
  readonly curveVersions: Readonly<Record<string, number>>;
}

/** Dates and cost rates on one trade date, from a tenant's calendars and curves. It does no I/O. */
export class Pricer {
  private readonly spotDates = new Map<Pair, CalendarDate>();
  private readonly forwardCurves = new Map<Pair, ForwardCurve>();

  constructor(
    private readonly market: Market,
    readonly tradeDate: CalendarDate,
    private readonly isHoliday: IsHoliday,
    private readonly curves: ReadonlyMap<string, Curve>,
    private readonly curveVersions: ReadonlyMap<string, number> = new Map(),
  ) {}

  /** The same calendars and curves over other prices, for a what-if. */
  over(market: Market): Pricer {
    return new Pricer(market, this.tradeDate, this.isHoliday, this.curves);
  }

  spotDate(pair: Pair): CalendarDate {
    const date = this.spotDates.get(pair) ?? spotDate(pair, this.tradeDate, this.isHoliday);
    this.spotDates.set(pair, date);
    return date;
  }

  isOpen(pair: Pair, date: CalendarDate): boolean {
    return openFor(pair, this.isHoliday)(date);
  }

  /** Refuses a date on which a deal struck now cannot settle. */
  requireOpen(pair: Pair, date: CalendarDate): void {
    const latest = addMonths(this.tradeDate, MAX_TENOR_MONTHS);
    if (date < this.tradeDate) throw pricingRefusals.dateInPast({ date: this.tradeDate });
    if (date > latest) throw pricingRefusals.dateTooFar({ date: latest });
    if (!this.isOpen(pair, date)) throw pricingRefusals.dateClosed({ date });
  }

  /** What the market charges now for that date. In a window from `startDate`, it is the worst for the client. */
  costRate(pair: Pair, side: Side, date: CalendarDate, startDate?: CalendarDate | null): Rate {
    const spot = rateOn(livePrice(this.market, pair), side);
    const days = this.daysFromSpot(pair, date);
    if (days <= 0) return spot;
    const { low, high } = factorRange(
      this.requireCurves(pair),
      startDate ? this.daysFromSpot(pair, startDate) : days,
      days,
    );
    return {
      pair,
      value:
        side === 'sell'
          ? roundRate(pair, low.times(spot.value), 'down')
          : roundRate(pair, high.times(spot.value), 'up'),
    };
  }

  /** Ask in the same turn as for the cost, so that no tick comes between them. */
  basisOf(pair: Pair, usesCurves: boolean): Basis {
    const { bid, ask, atMs, source } = knownPrice(this.market, pair);
    const used = [...this.curveVersions].filter(
      ([currency]) =>
        usesCurves && this.curves.has(currency) && [baseOf(pair), counterOf(pair)].includes(currency),
    );
    return { bid, ask, atMs, source, curveVersions: Object.fromEntries(used) };
  }

  forwardCurve(pair: Pair): ForwardCurve {
    const known = this.forwardCurves.get(pair);
    if (known) return known;
    const curve = ForwardCurve.of(this.spotDate(pair), this.curvesFor(pair));
    this.forwardCurves.set(pair, curve);
    return curve;
  }

  /** For valuation, so a stale price will do, and a missing curve means no points. */
  midRate(pair: Pair, date: CalendarDate): Rate | undefined {
    const price = this.market.priceOf(pair);
    if (!price) return undefined;
    const factor = this.forwardCurve(pair).factorOn(date);
    return {
      pair,
      value: midOf(price)
        .times(factor)
        .toFixed(rateDecimals(pair) + 1),
    };
  }

  ladder(pair: Pair) {
    const [curves, spot] = [this.requireCurves(pair), midOf(knownPrice(this.market, pair))];
    return STANDARD_TENORS.map((tenor) => {
      const date = valueDate(pair, this.tradeDate, tenor, this.isHoliday);
      const rate = spot.times(forwardFactor(curves, this.daysFromSpot(pair, date)));
      return { tenor, date, points: pointsBetween(pair, spot, rate), rate: rate.toFixed(rateDecimals(pair)) };
    });
  }

  private daysFromSpot(pair: Pair, date: CalendarDate): number {
    return daysBetween(this.spotDate(pair), date);
  }

  private curvesFor(pair: Pair): PairCurves | undefined {
    const [base, counter] = [this.curves.get(baseOf(pair)), this.curves.get(counterOf(pair))];
    return base && counter && { pair, base, counter };
  }

  private requireCurves(pair: Pair): PairCurves {
    const curves = this.curvesFor(pair);
    if (!curves) throw pricingRefusals.noCurve({ pair });
    return curves;
  }
}

/** Forward points, in pips. */
export function pointsBetween(pair: Pair, spot: Decimal | string, forward: Decimal | string): string {
  return Decimal(forward).minus(spot).times(pipsPerUnit(pair)).round(1).plus(0).toFixed(1);
}

export async function pricerOf(context: ReadContext): Promise<Pricer> {
  const { figures, historySeqs } = await curveTable.inForce(context);
  return new Pricer(
    context.market,
    tradeDateAt(context.now),
    (await calendarOf(context)).isHoliday,
    figures,
    historySeqs,
  );
}
