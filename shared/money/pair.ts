import { isCurrency } from './currency.js';

/** Six letters, base then counter, in market order: `AUDUSD` whichever of the two is sold. */
export type Pair = string;

const MARKET_ORDER = ['EUR', 'GBP', 'AUD', 'NZD', 'USD', 'CAD', 'CHF'];
const DEFAULT_RATE_DECIMALS = 5;

/** Roughly how many digits it takes to write one US dollar in the currency, less one. */
const MAGNITUDES: Readonly<Record<string, number>> = {
  ...{ IDR: 4, VND: 4, LAK: 4, KRW: 3, CLP: 3, COP: 3, ARS: 3, IQD: 3, KHR: 3, NGN: 3, TZS: 3, UGX: 3 },
  ...{ JPY: 2, HUF: 2, ISK: 2, INR: 2, PHP: 2, PKR: 2, LKR: 2, BDT: 2, NPR: 2, KES: 2, KZT: 2, XAF: 2 },
  ...{ XOF: 2, XPF: 2, VUV: 2, CRC: 2, DZD: 2, JMD: 2, RSD: 2, RUB: 2, THB: 1, TRY: 1, TWD: 1, CZK: 1 },
  ...{ MXN: 1, ZAR: 1, EGP: 1, UAH: 1, UYU: 1, DOP: 1, MUR: 1, ZMW: 1, GHS: 1 },
};

function rank(currency: string): number {
  if (currency === 'JPY') return MARKET_ORDER.length + 1;
  const index = MARKET_ORDER.indexOf(currency);
  return index < 0 ? MARKET_ORDER.length : index;
}

export function pairOf(one: string, other: string): Pair {
  const order = rank(one) - rank(other) || (one < other ? -1 : 1);
  return order < 0 ? one + other : other + one;
}

export const baseOf = (pair: Pair): string => pair.slice(0, 3);
export const counterOf = (pair: Pair): string => pair.slice(3);

export function hasTwoCurrencies(text: string): boolean {
  return isCurrency(baseOf(text)) && isCurrency(counterOf(text)) && baseOf(text) !== counterOf(text);
}

export function isPair(text: string): boolean {
  return hasTwoCurrencies(text) && pairOf(baseOf(text), counterOf(text)) === text;
}

/** Five decimals, three for large rates such as AUDJPY, and more where five would leave too few digits. */
export function rateDecimals(pair: Pair): number {
  const magnitude = (MAGNITUDES[counterOf(pair)] ?? 0) - (MAGNITUDES[baseOf(pair)] ?? 0);
  if (magnitude >= 2) return 3;
  return DEFAULT_RATE_DECIMALS + Math.max(0, -magnitude);
}

/** A pip is the second-last decimal: 0.0001 for AUDUSD, 0.01 for AUDJPY. */
export function pipsPerUnit(pair: Pair): number {
  return 10 ** (rateDecimals(pair) - 1);
}
