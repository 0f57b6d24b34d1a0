import Big from 'big.js';
import { decimalsOf } from './currency.js';

export interface Money {
  readonly currency: string;
  readonly minor: bigint;
}

const MAX_INTEGER_DIGITS = 12;

/** A Big whose quotients keep far more digits than any amount times any rate can need. */
export const Decimal = Big();
Decimal.DP = 40;
export type Decimal = Big;

export function money(currency: string, minor: bigint): Money {
  return { currency, minor };
}

/** Whether the amount is a whole number of the currency's minor units: `5.00` is for JPY, `5.10` is not. */
export function fitsCurrency(amount: string, currency: string): boolean {
  return Decimal(amount).round(decimalsOf(currency)).eq(amount);
}

export function parseMoney(amount: string, currency: string): Money {
  if (!fitsCurrency(amount, currency))
    throw new RangeError(`${amount} has too many decimals for ${currency}`);
  return roundMoney(Decimal(amount), currency, 'nearest');
}

const ROUNDING = { down: Big.roundDown, up: Big.roundUp, nearest: Big.roundHalfEven };

/** `down` is toward zero and `up` away from it. */
export function roundMoney(amount: Decimal, currency: string, rounding: keyof typeof ROUNDING): Money {
  const minor = amount.times(10 ** decimalsOf(currency)).round(0, ROUNDING[rounding]);
  return money(currency, BigInt(minor.toFixed(0)));
}

/** The wire form, with exactly the currency's decimals: `1234.50`. */
export function amountOf({ currency, minor }: Money): string {
  const decimals = decimalsOf(currency);
  const digits = (minor < 0n ? -minor : minor).toString().padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  return `${minor < 0n ? '-' : ''}${digits.slice(0, point)}${decimals ? '.' : ''}${digits.slice(point)}`;
}

export function exceedsCapacity({ currency, minor }: Money): boolean {
  return minor >= 10n ** BigInt(MAX_INTEGER_DIGITS + decimalsOf(currency));
}

/** `1234.50` becomes `1,234.50`. It works on the digits, so no float is involved. */
export function groupDigits(amount: string): string {
  return amount.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function describeMoney(value: Money): string {
  return `${groupDigits(amountOf(value))} ${value.currency}`;
}

export const least = (one: bigint, other: bigint) => (one < other ? one : other);

/** To the nearest, and a half to the even one, as `roundMoney` has it. */
export function quotientOf(dividend: bigint, divisor: bigint): bigint {
  const [whole, twice] = [dividend / divisor, 2n * (dividend % divisor)];
  const excess = twice * twice - divisor * divisor;
  const isAway = excess > 0n || (excess === 0n && whole % 2n !== 0n);
  return isAway ? whole + (dividend < 0n === divisor < 0n ? 1n : -1n) : whole;
}

/** Rounded up. */
export function percentOf(minor: bigint, percent: string): bigint {
  return BigInt(Decimal(minor.toString()).times(percent).div(100).round(0, Decimal.roundUp).toFixed(0));
}
