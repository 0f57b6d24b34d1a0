import type { CalendarDate } from '#shared/calendar/date';
import type { MarginPosition } from '#shared/modules/dealing/margin/contract';
import { valueIn, type Market } from '#shared/money/market';
import { amountOf, Decimal, money, quotientOf } from '#shared/money/money';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import { heldStill, isStale, worthOf } from '#streams/risk/holdings';
import { marksOf, type SpotDeal } from '#streams/risk/margin';
import type { ReadContext } from '#gateway/platform/commands/context';
import { pricerOf, type Pricer } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { FACTOR_DECIMALS, forwardFactorOf } from '../../hedging/index.js';
import type { Account, Client, Held } from './clients.js';

interface Factor {
  readonly text: string;
  /** In parts of `WHOLE`. */
  readonly parts: bigint;
}

type DatedDeal = SpotDeal & Pick<Held, 'settlementDate'>;

const WHOLE = 10n ** BigInt(FACTOR_DECIMALS);
const AT_SPOT: Factor = { text: '1', parts: WHOLE };

function spotDealOf(
  { currencyPair, settlementDate, baseMinor, counterMinor }: Held,
  { parts }: Factor,
): DatedDeal {
  const base = money(baseOf(currencyPair), quotientOf(baseMinor * parts, WHOLE));
  return { currencyPair, settlementDate, legs: [base, money(counterOf(currencyPair), counterMinor)] };
}

function holdingOf(held: Held, { text }: Factor): MarginPosition['deals'][number] {
  const { id, referenceNo, currencyPair, exchangeRate, settlementDate } = held;
  return {
    id,
    referenceNo,
    currencyPair,
    exchangeRate,
    settlementDate,
    baseAmount: amountOf(money(baseOf(currencyPair), held.baseMinor)),
    counterAmount: amountOf(money(counterOf(currencyPair), held.counterMinor)),
    forwardFactor: text,
  };
}

/** Values clients deal by deal in one market, with each pair and date priced once for all of them. It does no I/O. */
export class Marker {
  private readonly factors = new Map<Pair, Map<CalendarDate, Factor>>();

  private constructor(
    readonly market: Market,
    readonly pricer: Pricer,
    /** The tenant's base currency, in which every figure is. */
    readonly currency: string,
  ) {}

  static async of(context: ReadContext): Promise<Marker> {
    const [pricer, { baseCurrency }] = [await pricerOf(context), await tenantOf(context)];
    const market = heldStill(context.market);
    return new Marker(market, pricer.over(market), baseCurrency);
  }

  /** Limits are kept in AUD, so it is undefined while that has no price. */
  maxLossMinorOf({ maxLossAudMinor }: Account): bigint | undefined {
    return valueIn(this.currency, money('AUD', maxLossAudMinor), this.market)?.minor;
  }

  /** Its deals, and then its options. */
  spotDealsOf(client: Client): DatedDeal[] {
    return this.each(client, spotDealOf);
  }

  /** Negative for a gain, and undefined while a price is stale. */
  lossMinorOf(client: Client): bigint | undefined {
    const { market, currency } = this;
    const deals = this.spotDealsOf(client);
    const result = worthOf(
      deals.flatMap(({ legs }) => legs),
      market,
      currency,
    );
    return result && !isStale(deals, market, currency) ? -result.minor : undefined;
  }

  figuresOf(client: Client) {
    const { market, currency } = this;
    const { id, name, stoppedFor, collateralMinor } = client.account;
    const maxLossMinor = this.maxLossMinorOf(client.account);
    const allowedMinor = maxLossMinor === undefined ? undefined : maxLossMinor + collateralMinor;
    return {
      id,
      companyName: name,
      currencyCode: currency,
      maxLoss: maxLossMinor === undefined ? null : amountOf(money(currency, maxLossMinor)),
      collateral: amountOf(money(currency, collateralMinor)),
      stoppedFor,
      ...marksOf(this.spotDealsOf(client), allowedMinor, market, currency),
    };
  }

  holdingsOf(client: Client): MarginPosition['deals'] {
    return this.each(client, holdingOf);
  }

  private each<Result>({ deals, options }: Client, make: (held: Held, factor: Factor) => Result): Result[] {
    return [
      ...deals.map((deal) => make(deal, this.factorOf(deal))),
      ...options.map((held) => make(held, AT_SPOT)),
    ];
  }

  private factorOf({ currencyPair: pair, settlementDate: date }: Held): Factor {
    const known = this.factors.get(pair)?.get(date);
    if (known) return known;
    const text = forwardFactorOf(this.pricer, pair, date);
    const factor = { text, parts: BigInt(Decimal(text).times(WHOLE.toString()).toFixed(0)) };
    this.factors.set(pair, (this.factors.get(pair) ?? new Map<CalendarDate, Factor>()).set(date, factor));
    return factor;
  }
}
