// The codes and signs that people write beside an amount, or in its heading.
import { CURRENCIES } from '#shared/money/currency';
import { textOf, type Cell } from './table.js';

const LOCAL_MARKS: Readonly<Record<string, string[]>> = {
  CNY: ['RMB', 'RMB¥', '元', '人民币'],
  JPY: ['円', '日元'],
  USD: ['美元'],
  AUD: ['澳元'],
  EUR: ['欧元'],
};

const keyOf = (mark: string) => mark.normalize('NFKC').toUpperCase();

/** AUD goes by `AUD`, `$`, `A$`, `AU$` and `AUD$`. */
function marksFor(currency: string): string[] {
  const [sign = '', symbol = ''] = (['narrowSymbol', 'symbol'] as const).map(
    (currencyDisplay) =>
      new Intl.NumberFormat('en-US', { style: 'currency', currency, currencyDisplay })
        .formatToParts(1)
        .find(({ type }) => type === 'currency')?.value,
  );
  const prefixed = /^\p{Sc}$/u.test(sign) ? [1, 2, 3].map((length) => currency.slice(0, length) + sign) : [];
  return [currency, sign, symbol, ...prefixed, ...(LOCAL_MARKS[currency] ?? [])].map(keyOf);
}

const MARKS = new Map(CURRENCIES.map((currency) => [currency, new Set(marksFor(currency))]));
const KNOWN = new Set([...MARKS.values()].flatMap((marks) => [...marks]));

/** A letter alone, such as the `k` of thousands, is not taken for one. */
export function currencyMarksIn(text: string): string[] {
  const words = keyOf(text).match(/[A-Z]{0,3}\p{Sc}|\p{L}+/gu) ?? [];
  return words.filter((word) => /\p{Sc}/u.test(word) || (KNOWN.has(word) && !/^[A-Z]$/.test(word)));
}

/** Any three capitals beside a number count, so that a currency which is not dealt in is not passed over. */
function marksOf(cell: Cell): string[] {
  const text = (typeof cell === 'string' ? cell : (cell.unit ?? '')).normalize('NFKC');
  return [...currencyMarksIn(text), ...(text.match(/(?<!\p{L})[A-Z]{3}(?!\p{L})/gu) ?? [])];
}

/** An amount that gives its own code overrules its heading. */
export function namesOtherCurrency(cell: Cell, heading: string, currency: string): boolean {
  const own = marksOf(cell);
  const marks = own.includes(currency) ? own : [...own, ...currencyMarksIn(heading)];
  return marks.some((mark) => mark !== currency && !MARKS.get(currency)?.has(mark));
}

/** With the currency that a workbook shows beside it. */
export const withUnit = (cell: Cell): string =>
  typeof cell === 'object' && cell.unit ? `${cell.unit} ${cell.number}` : textOf(cell);
