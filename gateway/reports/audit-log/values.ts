// A stored change's fields as a person reads them: amounts in their currencies, and records by name.
import type { AuditRow } from '#shared/modules/parties/audit/contract';
import { isCurrency } from '#shared/money/currency';
import { describeMoney, groupDigits, money } from '#shared/money/money';
import { IDS, nameOfRecord, type Records } from './records.js';

export type Fields = Readonly<Record<string, unknown>>;

export interface Reading {
  readonly topic: string;
  readonly baseCurrency: string;
  readonly records: Records;
  /** The record around the value, for its currencies. */
  readonly around: Fields;
}

const LONGEST_VALUE = 600;

/** Amounts in minor units whose names do not end in `Minor`. */
const ALSO_MINOR: Readonly<Record<string, RegExp>> = {
  balance: /^(available|reserved|frozen|margin|collateral)$/,
  limit: /^(singleConversion|singlePayment|dailyTotal|hedging|maxUnrealisedLoss)$/,
  loan: /(Owed|[pP]rincipalDays)$/,
};

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? { ...value } : {};

/** `beneficiaryName` and `payment.sentToBank` become `beneficiary name` and `payment sent to bank`. */
export const inWords = (name: string) =>
  name.replace(/(?<=[a-z])(?=[A-Z][a-z])|\./g, ' ').replace(/ [A-Z]/g, (start) => start.toLowerCase());

/** `sellMinor` is in `sellCurrency`, and otherwise an amount is in its record's currency. These are the exceptions. */
function currencyOf(name: string, { topic, around, baseCurrency }: Reading): unknown {
  const field = `${topic}.${name}`;
  if (topic === 'limit' || ['approval.limitMinor', 'fundingAccount.earlyReleaseMinor'].includes(field))
    return 'AUD';
  if (topic === 'provider' || field === 'reportable.baseMinor') return baseCurrency;
  if (topic === 'cover' && typeof around.pair === 'string')
    return /counter/i.test(name) ? around.pair.slice(3) : around.pair.slice(0, 3);
  return around[`${name.replace(/Minor$/, '')}Currency`] ?? around.currency ?? around.marginCurrency;
}

/** Undefined unless the field is an amount in a known currency. */
export function amountIn(name: string, value: unknown, reading: Reading): string | undefined {
  const isMinor = /(^m|M)inor$/.test(name) || ALSO_MINOR[reading.topic]?.test(name);
  if (!isMinor || typeof value !== 'string' || !/^-?\d+$/.test(value)) return undefined;
  const currency = currencyOf(name, reading);
  return typeof currency === 'string' && isCurrency(currency)
    ? describeMoney(money(currency, BigInt(value)))
    : `${value} minor units`;
}

export const labelOf = (name: string) =>
  inWords(name === 'minor' ? 'amount' : name.replace(/(Minor|Id)$/, '').replace(/Ids$/, 's'));

/** A proposal's figure, or a file's total. */
export function figureOf({ label, value, amount, currencyCode }: Fields): string {
  const figure = String(value ?? amount);
  const worth = typeof currencyCode === 'string' ? `${groupDigits(figure)} ${currencyCode}` : figure;
  return typeof label === 'string' ? `${label} ${worth}` : worth;
}

function textOf(name: string, value: unknown, reading: Reading): string {
  if (Array.isArray(value))
    return value
      .map((each) => (name === 'figures' ? figureOf(fieldsOf(each)) : textOf(name, each, reading)))
      .filter(Boolean)
      .join('; ');
  if (typeof value === 'object' || value === undefined) {
    const within = inside(reading, value);
    return Object.entries(fieldsOf(value))
      .map(([inner, each]) => [inner, textOf(inner, each, within)] as const)
      .flatMap(([inner, text]) =>
        text && inner !== 'id' ? `${named(labelOf(inner), reading)}: ${text}` : [],
      )
      .join(', ');
  }
  if (typeof value !== 'string') return JSON.stringify(value);
  // A payment's UETR has the form of an id, and is what banks know it by.
  return amountIn(name, value, reading) ?? (name === 'uetr' ? value : named(value, reading));
}

/** A record that is gone, or that has no name, shows as the start of its id, which a search finds. */
const named = (text: string, { records }: Reading) =>
  text.replace(IDS, (id) => nameOfRecord(id, records) ?? `#${id.slice(0, 8)}`);

const inside = (reading: Reading, value: unknown): Reading => ({
  ...reading,
  around: { ...reading.around, ...fieldsOf(value) },
});

/** Settings are nested, and only the ones that differ are of interest. */
export function differences(
  [before, after]: readonly unknown[],
  readings: readonly [before: Reading, after: Reading],
  prefix = '',
): AuditRow['changes'][number]['fields'] {
  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  const [then, now] = [inside(readings[0], was), inside(readings[1], is)];
  return [...new Set([...Object.keys(is), ...Object.keys(was)])].flatMap((name) => {
    const values = [was[name], is[name]];
    const [from, to] = [textOf(name, was[name], then), textOf(name, is[name], now)];
    const isSame = JSON.stringify(values[0]) === JSON.stringify(values[1]) || from + to === '';
    const saysNothing = from === '' && /^#\w{8}$/.test(to) && name.endsWith('Id');
    if (isSame || saysNothing || ['id', 'seq', 'tenantId'].includes(prefix + name)) return [];
    const label = prefix + named(labelOf(name), now);
    if (values.every((value) => Object.keys(fieldsOf(value)).length > 0 && !Array.isArray(value)))
      return differences(values, [then, now], `${label}: `);
    return [
      {
        name: label,
        before: from.slice(0, LONGEST_VALUE) || null,
        after: to.slice(0, LONGEST_VALUE) || null,
      },
    ];
  });
}
