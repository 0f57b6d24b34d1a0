import { memoize } from 'es-toolkit/function';
import { daysBetween, type CalendarDate } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import { valueOfExpiries } from '#shared/modules/dealing/options/valuation';
import { growth } from '#shared/modules/market/pricing/forward';
import { valueIn, type Market, type Price } from '#shared/money/market';
import { amountOf, money, quotientOf, roundMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf, pairOf, rateDecimals, type Pair } from '#shared/money/pair';
import type { ClosingMarket } from '#shared/reports/valuation';
import { modelOver, type Model } from '../../modules/dealing/options/index.js';
import { Pricer } from '../../modules/market/pricing/index.js';
import type { OpenDeal } from './deal.js';
import { unitWorthOf } from './rates.js';

const UNIT = 10n ** 24n;

/** Values things in the base currency on one day's closing market, and on nothing else. Results are in minor units. */
export class Valuer implements Market {
  readonly pricer: Pricer;
  readonly model: Model;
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
      const [base, counter] = [baseOf(pair), counterOf(pair)].map((each) => this.spotWorth(each));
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
    return this.forwardMid(`${pair}${valueDate}`);
  }

  /**
   * To the house, or undefined without a rate. Each leg is discounted to the spot date on its own currency's curve:
   * AUD 1,000,000 in 91 days at 4% is 1,000,000 / (1 + 0.04 × 91/365), or 990,125.87.
   */
  valueOf(
    deal: Pick<OpenDeal, 'pair' | 'valueDate' | 'baseMinor' | 'counterMinor' | 'option'>,
  ): bigint | undefined {
    const { pair, valueDate, option } = deal;
    if (option) return this.optionValueOf(pair, option);
    const [inBase, inCounter] = this.units(`${pair}${valueDate}`);
    if (inBase === undefined || inCounter === undefined) return undefined;
    return quotientOf(deal.baseMinor * inBase + deal.counterMinor * inCounter, UNIT);
  }

  private optionValueOf(pair: Pair, option: NonNullable<OpenDeal['option']>): bigint | undefined {
    const [price, inCounter] = [this.priceOf(pair), this.spotWorth(counterOf(pair))];
    if (!price || !inCounter) return undefined;
    const toClient = valueOfExpiries(
      option.terms,
      Number(price.bid),
      [this.model(pair, option)],
      option.isTouched,
    );
    return roundMoney(inCounter.times(-toClient), this.market.currencyCode, 'nearest').minor;
  }

  // A book has many deals for each pair and date, so these are keyed by the two together.
  private readonly forwardMid = memoize(
    (key: string) => this.pricer.midRate(key.slice(0, 6), key.slice(6))?.value,
  );

  /** What `UNIT` minor units of each of the pair's currencies are worth on that date. */
  private readonly units = memoize((key: string) => {
    const { curves, currencyCode } = this.market;
    const currencies = [baseOf(key), counterOf(key.slice(0, 6))];
    const hasCurves = currencies.every((currency) => currency in curves);
    const days = hasCurves ? daysBetween(this.pricer.spotDate(key.slice(0, 6)), key.slice(6)) : 0;
    return currencies.map((currency) => {
      const [now, curve] = [this.spotWorth(currency), curves[currency]];
      const then = curve && days > 0 ? now?.div(growth(currency, curve, days)) : now;
      return then && roundMoney(then.times(amountOf(money(currency, UNIT))), currencyCode, 'nearest').minor;
    });
  });

  private readonly spotWorth = memoize((currency: string) => unitWorthOf(this.market, currency));
}
