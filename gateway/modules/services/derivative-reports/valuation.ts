import { greeksOfExpiry } from '#shared/modules/dealing/options/valuation';
import type { Market } from '#shared/money/market';
import { amountOf, Decimal, money, parseMoney, roundMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { Period } from '#shared/reports/period';
import type { ClosingMarket } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Model } from '../../dealing/options/index.js';
import type { Figures, Trade } from './store.js';

interface Outright {
  readonly pair: string;
  readonly valueDate: string;
  readonly baseMinor: bigint;
  readonly counterMinor: bigint;
  readonly option: null;
}

/** A day's closing market, with the general ledger's own way of valuing on it. Results are in the base currency. */
export interface Closing extends Market {
  readonly market: ClosingMarket;
  readonly model: Model;
  worthOf(amount: Money): bigint;
  valueOf(deal: Outright): bigint | undefined;
}

/** One for each day, in order. */
export type Closings = (context: ReadContext, period: Period) => Promise<Closing[]>;

const DELTA_DECIMALS = 6;

/** To the house. Null while the day has no rate for one of its currencies. */
export function valuationOf(closing: Closing, trade: Trade): Figures | null {
  const { pair, role, terms, knockedInAt, expiresOn } = trade;
  const { currencyCode: currency, endsAt } = closing.market;
  const figuresOf = (minor: bigint) => ({ currency, amount: amountOf(money(currency, minor)) });
  if (!terms.option || role === 'whole') {
    const minor = closing.valueOf({
      pair,
      valueDate: terms.settlementDate,
      baseMinor: parseMoney(terms.baseAmount, baseOf(pair)).minor,
      counterMinor: parseMoney(terms.counterAmount, counterOf(pair)).minor,
      option: null,
    });
    return minor === undefined ? null : figuresOf(minor);
  }

  const mid = closing.priceOf(pair)?.bid;
  const { curves, volatilities } = closing.market;
  const hasTables = pair in volatilities && baseOf(pair) in curves && counterOf(pair) in curves;
  if (!mid || !hasTables) return null;
  const at = { ...closing.model(pair, { expiryDate: expiresOn }), spot: Number(mid) };
  const isKnockedIn = knockedInAt !== null && knockedInAt < new Date(endsAt);
  const toClient = greeksOfExpiry(terms.option.structure, isKnockedIn, at, role);
  // The option's own, whoever holds it: a call's is positive.
  const delta = ((role === 'protection' ? 1 : -1) * toClient.delta) / Math.abs(Number(terms.baseAmount));
  return {
    ...figuresOf(closing.worthOf(roundMoney(Decimal(-toClient.price), counterOf(pair), 'nearest'))),
    delta: Decimal(delta).round(DELTA_DECIMALS).plus(0).toFixed(),
  };
}
