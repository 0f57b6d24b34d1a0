import { Decimal } from './money.js';

const ENTRY = /^(\d{1,3}(?:[, ]\d{3})+|\d*)(?:\.(\d*))?\s*([km]?)$/i;
const MULTIPLIERS: Readonly<Record<string, number>> = { k: 1000, m: 1_000_000 };

/**
 * Reads an amount as people type it: `1,250.50`, `250k`, `1.5m`. Anything else, such as `1,25`, comes back
 * unchanged for validation to refuse, because guessing could move the point.
 */
export function readAmountEntry(entry: string): string {
  const typed = entry.normalize('NFKC').trim();
  const [, whole = '', fraction = '', suffix = ''] = ENTRY.exec(typed) ?? [];
  if (whole + fraction === '' || /^0\d*[, ]/.test(whole)) return typed;
  return Decimal(`0${whole.replace(/[, ]/g, '')}.${fraction}0`)
    .times(MULTIPLIERS[suffix.toLowerCase()] ?? 1)
    .toFixed();
}
