import { daysBetween, type CalendarDate } from '#shared/calendar/date';
import { Decimal } from '#shared/money/money';
import { forwardFactor, type PairCurves } from '#shared/modules/market/pricing/forward';

const MOST_KEPT = 256;

/** What a pair's spot is multiplied by for each date. No tick changes it, so each date is worked out once. */
export class ForwardCurve {
  /** The least recently used comes first. */
  private static readonly kept = new Map<string, ForwardCurve>();

  private readonly factors = new Map<CalendarDate, Decimal>();

  private constructor(
    private readonly spotDate: CalendarDate,
    private readonly curves: PairCurves | undefined,
  ) {}

  /** The same object for as long as the spot date and the interest rates are the same. Without those there are no points. */
  static of(spotDate: CalendarDate, curves: PairCurves | undefined): ForwardCurve {
    const { kept } = ForwardCurve;
    const key = JSON.stringify([spotDate, curves]);
    const curve = kept.get(key) ?? new ForwardCurve(spotDate, curves);
    kept.delete(key);
    kept.set(key, curve);
    const [oldest = ''] = kept.keys();
    if (kept.size > MOST_KEPT) kept.delete(oldest);
    return curve;
  }

  factorOn(date: CalendarDate): Decimal {
    let factor = this.factors.get(date);
    if (!factor) {
      factor = this.curves ? forwardFactor(this.curves, daysBetween(this.spotDate, date)) : Decimal(1);
      this.factors.set(date, factor);
    }
    return factor;
  }
}
