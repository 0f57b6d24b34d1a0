import { lastDayOfMonth, type CalendarDate } from '#shared/calendar/date';
import { decimalsOf, isCurrency } from '#shared/money/currency';
import { Decimal } from '#shared/money/money';
import type { CheckedStatement } from '#shared/modules/transfers/statements/contract';
import { Unreadable } from '#gateway/platform/files/table/table';

export type Statement = Omit<CheckedStatement, 'fileName' | 'difference' | 'gap'>;

export const unreadableAt = (line: number, cause: string) => new Unreadable(`line ${line} ${cause}`);

/** A statement can be in a currency that we do not deal in, or that no longer exists. */
export const placesOf = (currency: string) => (isCurrency(currency) ? decimalsOf(currency) : 2);

/** With its currency's decimals, and more only where the bank gave more. */
export function written(amount: Decimal, currency: string): string {
  const places = placesOf(currency);
  return amount.round(places).eq(amount) ? amount.toFixed(places) : amount.toFixed();
}

/** Banks that count 30 days to a month write dates such as 30 February, which mean the month's last day. */
export function bankDate(year: number, month: number, day: number): CalendarDate | undefined {
  if (!(year >= 1900 && year <= 2199 && month >= 1 && month <= 12 && day >= 1 && day <= 31)) return undefined;
  const date = `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
  const last = lastDayOfMonth(`${date.slice(0, 8)}01`);
  return date > last ? last : date;
}

export function dateOfSixDigits(digits: string): CalendarDate | undefined {
  const [year = NaN, month = NaN, day = NaN] = /^\d{6}$/.test(digits)
    ? [0, 2, 4].map((at) => Number(digits.slice(at, at + 2)))
    : [];
  return bankDate(year + (year < 80 ? 2000 : 1900), month, day);
}

export const tidy = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** The first that says anything. Banks fill an empty reference with one of these words. */
export function firstReference(...candidates: (string | undefined)[]): string {
  return (
    candidates
      .map((each) => tidy(each ?? ''))
      .find((each) => each !== '' && !/^(NONREF|NOTPROVIDED)$/i.test(each)) ?? ''
  );
}

/** Does each statement add up, and does it start where the account's last one ended? */
export function check(statements: readonly (Statement & { fileName: string })[]): CheckedStatement[] {
  const closings = new Map<string, string | null>();
  return statements.map((statement) => {
    const { account, currencyCode, openingBalance: opening, closingBalance: closing, entries } = statement;
    const before = closings.get(`${account} ${currencyCode}`);
    closings.set(`${account} ${currencyCode}`, closing);
    const difference =
      opening &&
      closing &&
      written(
        entries.reduce((left, entry) => left.minus(entry.amount), Decimal(closing).minus(opening)),
        currencyCode,
      );
    return {
      difference,
      gap: opening && before ? written(Decimal(opening).minus(before), currencyCode) : null,
      ...statement,
    };
  });
}
