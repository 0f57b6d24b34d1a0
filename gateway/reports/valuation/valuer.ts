import { daysBetween, type CalendarDate } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import { valueOfExpiries } from '#shared/modules/dealing/options/valuation';
import { growth } from '#shared/modules/market/pricing/forward';
import { valueIn, type Market, type Price } from '#shared/money/market';
import { amountOf, Decimal, money, roundMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf, pairOf, rateDecimals, type Pair } from '#shared/money/pair';
import type { ClosingMarket } from '#shared/reports/valuation';
import { modelOver, type Model } from '../../modules/dealing/options/index.js';
import { Pricer } from '../../modules/market/pricing/index.js';
import type { OpenDeal } from './deal.js';
import { unitWorthOf } from './rates.js';

const UNIT_DECIMALS = 24;

/** Values things in the base currency on one day's closing market, and on nothing else. Results are in minor units. */
export class Valuer implements Market {
  readonly pricer: Pricer;
  private readonly model: Model;
  private readonly units = new Map<string, Decimal | undefined>();
  private readonly prices = new Map<Pair, Price | undefined>();

  constructor(readonly market: ClosingMarket) {
    const curves = new Map(Object.entries(market.curves));
    const asAt = new Date(market.asAt);
    const isHoliday = (currency: string, date: CalendarDate) =>
      market.holidays[currency]?.includes(date) ?? false;
    this.pricer = new Pricer(this, tradeDateAt(asAt), isHoliday, curves);
    this.model = modelOver(curves, new Map(Object.entries(market.volatilities)), asAt);
  }

  /** A pair without the base currency is the cross of the two that have it. */
  priceOf(pair: Pair): Price | undefined {
    if (!this.prices.has(pair)) {
      const [base, counter] = [baseOf(pair), counterOf(pair)].map((each) => unitWorthOf(this.market, each));
      const mid = base && counter && base.div(counter).toFixed(rateDecimals(pair) + 1);
      this.prices.set(pair, mid ? { pair, bid: mid, ask: mid, atMs: 0, stale: true } : undefined);
    }
    return this.prices.get(pair);
  }

  hasRate(currency: string): boolean {
    const base = this.market.currencyCode;
    return currency === base || this.priceOf(pairOf(currency, base)) !== undefined;
  }

  /** At the closing rate. A currency that has none counts for nothing. */
  worthOf(amount: Money): bigint {
    return valueIn(this.market.currencyCode, amount, this)?.minor ?? 0n;
  }

  closingRateOf({ pair, valueDate }: OpenDeal): string | undefined {
    return this.pricer.midRate(pair, valueDate)?.value;
  }

  /**
   * To the house, or undefined without a rate. Each leg is discounted to the spot date on its own currency's curve:
   * AUD 1,000,000 in 91 days at 4% is 1,000,000 / (1 + 0.04 × 91/365), or 990,125.87.
   */
  valueOf(deal: OpenDeal): bigint | undefined {
    const { pair, valueDate, option } = deal;
    const [base, counter] = [baseOf(pair), counterOf(pair)];
    const hasCurves = base in this.market.curves && counter in this.market.curves;
    const days = option || !hasCurves ? 0 : daysBetween(this.pricer.spotDate(pair), valueDate);
    const [inBase, inCounter] = [this.unitOf(base, days), this.unitOf(counter, days)];
    if (!inBase || !inCounter) return undefined;
    const worth = option
      ? inCounter.times(-this.clientValueOf(pair, option))
      : inBase
          .times(amountOf(money(base, deal.baseMinor)))
          .plus(inCounter.times(amountOf(money(counter, deal.counterMinor))));
    return roundMoney(worth, this.market.currencyCode, 'nearest').minor;
  }

  private clientValueOf(pair: Pair, option: NonNullable<OpenDeal['option']>): number {
    const spot = Number(this.priceOf(pair)?.bid);
    return valueOfExpiries(option.terms, spot, [this.model(pair, option)], option.isTouched);
  }

  /** What one unit, that many days after spot, is worth. */
  private unitOf(currency: string, days: number): Decimal | undefined {
    const key = `${currency}${Math.max(0, days)}`;
    if (!this.units.has(key)) {
      const [now, curve] = [unitWorthOf(this.market, currency), this.market.curves[currency]];
      const then = curve && days > 0 ? now?.div(growth(currency, curve, days)) : now;
      this.units.set(key, then?.round(UNIT_DECIMALS));
    }
    return this.units.get(key);
  }
}
