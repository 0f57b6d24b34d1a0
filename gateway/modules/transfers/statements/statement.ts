import { lastDayOfMonth, type CalendarDate } from '#shared/calendar/date';
import { countryNamed } from '#shared/identifiers/country-names';
import { decimalsOf, isCurrency } from '#shared/money/currency';
import { Decimal } from '#shared/money/money';
import type { CheckedStatement, StatementParty } from '#shared/modules/transfers/statements/contract';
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

export const sumOf = (amounts: readonly (Decimal | string)[]) =>
  amounts.reduce<Decimal>((sum, amount) => sum.plus(amount), Decimal(0));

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

/** A line that fills one of the widths was cut there, most likely in mid-word. */
export const unwrapped = (lines: readonly string[], widths: readonly number[]) =>
  tidy(lines.map((line) => (widths.includes(line.length) ? line : `${line} `)).join(''));

/** Matching reads only these two fields, so any other reference that neither holds is added to the description. */
export function withReferences(reference: string, text: string, others: readonly (string | undefined)[]) {
  const said = ` ${reference} ${tidy(text)} `;
  const unsaid = [...new Set(others.map((each) => firstReference(each)))].filter(
    (each) => !said.includes(` ${each} `),
  );
  return { reference, description: tidy([text, ...unsaid].join(' ')) };
}

/** A dash or `N/A` names none. */
const isUnknownCountry = (given = '') => /\p{L}{2}/u.test(firstReference(given)) && !countryNamed(given);

/** Undefined when the bank says nothing of the other party. */
export function partyOf(given: Partial<StatementParty>): StatementParty | undefined {
  const intermediaries = given.intermediaries?.map(tidy).filter(Boolean) ?? [];
  const others = given.otherCountryCodes?.flatMap((code) => countryNamed(code) ?? []) ?? [];
  const party = {
    accountNumber: firstReference(given.accountNumber),
    bankCode: firstReference(given.bankCode),
    bankName: firstReference(given.bankName),
    countryCode: countryNamed(given.countryCode ?? '') ?? '',
    address: firstReference(given.address),
    city: firstReference(given.city) || undefined,
    state: firstReference(given.state) || undefined,
    postcode: firstReference(given.postcode) || undefined,
    bankCountryCode: countryNamed(given.bankCountryCode ?? ''),
    unknownCountry: [given.unknownCountry, given.countryCode, given.bankCountryCode].find(isUnknownCountry),
    otherCountryCodes: others.length > 0 ? others : undefined,
    intermediaries: intermediaries.length > 0 ? intermediaries : undefined,
    originalAmount: given.originalAmount || undefined,
    rail: given.rail,
  };
  return Object.values(party).some(Boolean) ? party : undefined;
}

/** Does each statement add up, and does it start where the account's last one ended? An interim one is no link in that chain. */
export function check(statements: readonly (Statement & { fileName: string })[]): CheckedStatement[] {
  const closings = new Map<string, string | null>();
  return statements.map((statement) => {
    const { account, currencyCode, openingBalance: opening, closingBalance: closing, entries } = statement;
    const key = `${account} ${currencyCode}`;
    const before = statement.isInterim ? null : closings.get(key);
    if (!statement.isInterim) closings.set(key, closing);
    const moved = sumOf(entries.map(({ amount }) => amount));
    return {
      difference: opening && closing && written(Decimal(closing).minus(opening).minus(moved), currencyCode),
      gap: opening && before ? written(Decimal(opening).minus(before), currencyCode) : null,
      ...statement,
    };
  });
}
