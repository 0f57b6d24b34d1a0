import { isValidIBAN, validateIBAN, ValidationErrorsIBAN } from 'ibantools';
import { isCountry } from '../contract/fields.js';

export const IDENTIFIER_KINDS = ['iban', 'bic', 'abn', 'acn', 'nzbn', 'aba_routing', 'lei', 'ifsc'] as const;
export type IdentifierKind = (typeof IDENTIFIER_KINDS)[number];

/** People write these numbers in groups. The spaces and hyphens are not part of them. */
export function compact(value: string): string {
  return value
    .normalize('NFKC')
    .replace(/[\s\p{Pd}]/gu, '')
    .toUpperCase();
}

function weightedSum(digits: string, weights: readonly number[]): number {
  return [...digits].reduce(
    (sum, digit, index) => sum + Number(digit) * (weights[index % weights.length] ?? 0),
    0,
  );
}

/** ISO 7064 MOD 97-10, in which A to Z count as 10 to 35. */
function mod97(value: string): number {
  return [...value].reduce((rest, character) => Number(`${rest}${parseInt(character, 36)}`) % 97, 0);
}

/** A country's own check digits are left to its banks, whose rules have more exceptions than any library knows. */
function isIban(value: string): boolean {
  const isNationalOnly = (code: ValidationErrorsIBAN) =>
    code === ValidationErrorsIBAN.WrongAccountBankBranchChecksum;
  return (
    isValidIBAN(value) ||
    (/^[A-Z]{2}\d\d/.test(value) && validateIBAN(value).errorCodes.every(isNationalOnly))
  );
}

const CHECKS: Record<IdentifierKind, (value: string) => boolean> = {
  iban: isIban,
  bic: (value) =>
    /^[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?$/.test(value) &&
    /^[A-Z]{4}/.test(value) &&
    isCountry(value.slice(4, 6)),
  // One is taken from the first digit, whose weight is 10.
  abn: (value) =>
    /^[1-9]\d{10}$/.test(value) &&
    (weightedSum(value, [10, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19]) - 10) % 89 === 0,
  acn: (value) => /^\d{9}$/.test(value) && weightedSum(value, [8, 7, 6, 5, 4, 3, 2, 1, 1]) % 10 === 0,
  nzbn: (value) => /^94\d{11}$/.test(value) && weightedSum(value, [1, 3]) % 10 === 0,
  aba_routing: (value) =>
    /^\d{9}$/.test(value) && /[1-9]/.test(value) && weightedSum(value, [3, 7, 1]) % 10 === 0,
  lei: (value) => /^[A-Z0-9]{18}\d\d$/.test(value) && mod97(value) === 1,
  ifsc: (value) => /^[A-Z]{4}[A-Z0-9]{7}$/.test(value),
};

/** Whether it is well formed, with the right check digits. That does not mean that it is in use. */
export function isValidIdentifier(kind: IdentifierKind, value: string): boolean {
  return CHECKS[kind](compact(value));
}

/** The Luhn check of card numbers. */
export function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, index) => Number(digit) * (1 + (index % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
