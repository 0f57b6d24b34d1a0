import { DateTime } from 'luxon';
import { addDays } from '#shared/calendar/date';
import { isCountry } from '#shared/contract/fields';
import type { OddRow } from '#shared/modules/compliance/screening/contract';
import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { withoutAccents } from '#shared/text/fold';

export interface ParsedList {
  readonly entries: ListEntry[];
  readonly oddRows: OddRow[];
  /** The publisher's date, where the format has one. */
  readonly publishedOn: string | null;
}

const MAX_REMARKS = 10_000;

const distinct = (values: readonly string[]) => [
  ...new Set(values.map((value) => value.replace(/\s+/g, ' ').trim().normalize()).filter(Boolean)),
];

/** Gives every entry the same fields in the same order, so that equal entries are equal as text. */
export function entryOf(given: Pick<ListEntry, 'id' | 'kind' | 'name'> & Partial<ListEntry>): ListEntry {
  return {
    id: given.id,
    kind: given.kind,
    name: distinct([given.name]).join(''),
    aliases: (given.aliases ?? []).flatMap((alias) => distinct([alias])),
    weakAliases: distinct(given.weakAliases ?? []),
    births: distinct(given.births ?? []),
    countryCodes: distinct(given.countryCodes ?? []),
    idNumbers: distinct(given.idNumbers ?? []),
    programme: given.programme ?? '',
    remarks: distinct([given.remarks ?? ''])
      .join('')
      .slice(0, MAX_REMARKS),
    ...(given.isPep && { isPep: true }),
  };
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR = '(?<!\\d)(?:19|20)\\d\\d(?!\\d)';
const BIRTH = new RegExp(
  `(${YEAR})[-/.](\\d\\d)[-/.](\\d\\d)|(\\d\\d?)[ ./-]+([a-z]{3,9}|\\d\\d?)[ .,/-]+(${YEAR})|(${YEAR})(?:\\s*(?:-|–|to|and)\\s*(?:\\d\\d? )?(?:[a-z]{3} )?(${YEAR}))?`,
  'gi',
);

/** Every date, year and range of years in a publisher's free text. Their numeric dates have the day first. */
export function birthsIn(text: string): string[] {
  // A spreadsheet's date that has lost its format is a count of days.
  if (/^[1-4]\d{4}$/.test(text)) return [addDays('1899-12-30', Number(text))];
  return [...text.matchAll(BIRTH)].map(
    ([, isoYear, isoMonth, isoDay, day, month = '', year, from = '', to]) => {
      if (!isoYear && !year) return to ? `${from}/${to}` : from;
      const monthNumber = Number(isoMonth ?? month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
      return (
        DateTime.utc(Number(isoYear ?? year), monthNumber, Number(isoDay ?? day)).toISODate() ??
        isoYear ??
        year ??
        ''
      );
    },
  );
}

/** Whether the text gives a birth date that cannot be read, or cannot be true. */
export function hasUnclearBirth(text: string): boolean {
  const births = birthsIn(text);
  if (births.length === 0) return !/^(\W*|n\/?a|unknown|not (known|available))$/i.test(text);
  // A date that does not exist is read as its year.
  const dates = [...text.matchAll(BIRTH)].filter(([, isoYear, , , , month = '']) =>
    Boolean(isoYear ?? (Number(month) || MONTHS.includes(month.slice(0, 3).toLowerCase()))),
  );
  return (
    births.filter((birth) => birth.length === 10).length < dates.length ||
    births.some((birth) => Number(birth.slice(0, 4)) > DateTime.utc().year)
  );
}

const plain = (text: string) =>
  withoutAccents(text)
    .toLowerCase()
    .replace(/&/g, 'and')
    .replace(/[^a-z ]/g, '')
    .replace(/ +/g, ' ');

/** The names that the lists use where they differ from today's English ones, and nationalities that are not a name plus an ending. */
const OTHER_NAMES = {
  AE: ['uae', 'emirati'],
  AF: ['afghan'],
  BA: ['bosnia'],
  BY: ['belarussian'],
  CD: ['democratic republic of the congo', 'congo democratic republic of the'],
  CG: ['congo'],
  CI: ['ivory coast'],
  CN: ['chinese'],
  CZ: ['czech republic'],
  FR: ['french'],
  GB: ['british'],
  HK: ['hong kong'],
  KP: ['korea north', 'democratic peoples republic of korea', 'dprk'],
  KR: ['korea south', 'republic of korea'],
  LA: ['lao'],
  LB: ['lebanese'],
  MM: ['myanmar', 'burma'],
  MO: ['macau', 'macao'],
  PH: ['filipino'],
  PS: ['palestine', 'palestinian', 'gaza', 'west bank'],
  SA: ['saudi'],
  SO: ['somali'],
  TR: ['turkey', 'turkish'],
  VN: ['viet nam'],
};

let countries: { codes: Map<string, string>; pattern: RegExp } | undefined;

function countryNames() {
  const regions = new Intl.DisplayNames('en', { type: 'region' });
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const all = letters.flatMap((first) => letters.map((second) => first + second)).filter(isCountry);
  const codes = new Map([
    ...all.map((code) => [plain(regions.of(code) ?? code), code] as const),
    ...all.flatMap((code) =>
      /[aeo]$/.test(regions.of(code) ?? '')
        ? [[plain(regions.of(code) ?? '').slice(0, -1), code] as const]
        : [],
    ),
    ...Object.entries(OTHER_NAMES).flatMap(([code, names]) => names.map((name) => [name, code] as const)),
  ]);
  const longestFirst = [...codes.keys()].sort((one, other) => other.length - one.length);
  return { codes, pattern: new RegExp(`\\b(${longestFirst.join('|')})(?:n|i|an|ian|ese)?\\b`, 'g') };
}

/** The countries that free text names, as `Russian Federation` or `a) Iraqi b) Jordan`. */
export function countriesIn(text: string): string[] {
  const { codes, pattern } = (countries ??= countryNames());
  return [...plain(text.replace(/[;/)(]/g, ' ')).matchAll(pattern)].flatMap(
    ([, name = '']) => codes.get(name) ?? [],
  );
}

/** A cell of passports, which may also say where and when each was issued. */
export function passportsIn(text: string): string[] {
  const withoutDates = text.replace(/\b\d\d?[/.-]\d\d?[/.-]\d{4}\b|\b\d\d? [a-z]{3,9}\.? \d{4}\b/gi, ';');
  const numbers = withoutDates.match(/\b(?:[A-Z]{1,3} )?[A-Z0-9/-]*\d[A-Z0-9/-]*(?: \d+)*/g) ?? [];
  return numbers.filter((number) => number.length > 4);
}

const ID_LABEL =
  /passport|\bid\b|identi|cedula|registration|licen[cs]e|c\.u\.r\.p|r\.f\.c|\bn\.?i\.?t\b|\bssn\b|d\.n\.i|\bimo\b|\bruc\b|\btax\b|\bnumber\b/i;

/** The numbers that follow a label such as `Passport` or `National ID No.`, up to the next full stop or semicolon. */
export function idNumbersIn(text: string): string[] {
  return text.split(/;|\. (?=[A-Z][a-z])/).flatMap((part) => {
    const at = part.search(ID_LABEL);
    if (at < 0 || /phone|fax/i.test(part)) return [];
    const numbers = part.slice(at).match(/\b[A-Z0-9][A-Z0-9/-]{5,}\b/g) ?? [];
    return numbers.filter(
      (number) => /\d{4}/.test(number.replace(/\W/g, '')) && !/^\d\d?[/-]\d\d?[/-]\d{4}$/.test(number),
    );
  });
}
