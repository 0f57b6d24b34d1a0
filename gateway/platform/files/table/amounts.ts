import { currencyMarksIn } from './currency-marks.js';
import { textOf, type Cell } from './table.js';

export type DecimalMark = '.' | ',';

const GROUPED = {
  '.': /^(\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  ',': /^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
};

/** Without a currency sign or code at either end, and without the spaces or apostrophes that group digits. */
function bare(cell: Cell): string {
  return textOf(cell)
    .normalize('NFKC')
    .replace(/^(?:[A-Z]{3}(?: ?\p{Sc})?|[A-Z]{0,2}\p{Sc})\s*|\s*(?:[A-Z]{3}|\p{Sc})$/gu, '')
    .replace(/^\+/, '')
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, '')
    .replace(/^(?=[.,]\d)/, '0');
}

function readWith(mark: DecimalMark, text: string): string | undefined {
  const [, whole, fraction] = GROUPED[mark].exec(text) ?? [];
  return whole && whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '');
}

/** The mark that the column's unmistakable amounts use, if they all use the same one. */
export function decimalMarkOf(cells: readonly Cell[]): DecimalMark | undefined {
  const texts = cells.filter((cell) => typeof cell === 'string').map(bare);
  const isUsed = (mark: DecimalMark, other: DecimalMark) =>
    texts.some((text) => readWith(mark, text) !== undefined && readWith(other, text) === undefined);
  const [point, comma] = [isUsed('.', ','), isUsed(',', '.')];
  return point === comma ? undefined : point ? '.' : ',';
}

export type AmountReading = { readonly amount: string } | { readonly problem: 'unreadable' | 'ambiguous' };

/** `1.234,56` can be read only one way. `1,234` can be read two, and needs the column's mark to decide. */
export function readAmount(cell: Cell, mark: DecimalMark | undefined): AmountReading {
  const text = bare(cell);
  const readings = {
    '.': readWith('.', text),
    ',': typeof cell === 'string' ? readWith(',', text) : undefined,
  };
  const [first, second] = [...new Set(Object.values(readings))].filter((reading) => reading !== undefined);
  if (first === undefined) return { problem: 'unreadable' };
  const amount = second === undefined ? first : mark && readings[mark];
  return amount === undefined ? { problem: 'ambiguous' } : { amount };
}

/** Whether two cells of a comma-separated row could be one amount, such as `12,500.00` or `99,50`, with no quotation marks. */
export function mayBeOneAmount(first: Cell | undefined, second: Cell | undefined): boolean {
  const [, after] = /^(?:\d{3}\.\d+|\d{1,3})\s*(\D*)$/.exec(textOf(second).normalize('NFKC')) ?? [];
  if (after === undefined || !/^(\d+|\d{1,3}(\.\d{3})+)$/.test(bare(first ?? ''))) return false;
  return after === '' || currencyMarksIn(after).length > 0 || /^(dollar|euro|pound)/i.test(after);
}

/** The currency code written beside an amount, which must agree with the row's own. */
export function currencyBeside(cell: Cell): string | undefined {
  return /^[A-Z]{3}|[A-Z]{3}$/.exec(textOf(cell))?.[0];
}
