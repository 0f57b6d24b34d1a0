import { isValidIdentifier } from '#shared/identifiers/check';

/** Its check digits are right, but no issuer of LEIs has this prefix. */
export function inventedLei(name: string): string {
  const stem = `DEMO00${name
    .toUpperCase()
    .replace(/[^A-Z]/g, '')
    .slice(0, 12)
    .padEnd(12, '0')}`;
  const candidates = Array.from({ length: 97 }, (_, at) => stem + String(at + 2).padStart(2, '0'));
  return candidates.find((each) => isValidIdentifier('lei', each)) ?? '';
}
