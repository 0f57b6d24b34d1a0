import { isCountry } from '../contract/fields.js';

/** An IBAN starts with its country, and a BIC has it as its fifth and sixth letters. Other numbers do not say. */
export function countriesOfAccount({
  bankCode,
  accountNumber,
}: {
  bankCode: string;
  accountNumber: string;
}): string[] {
  const compact = (text: string) => text.toUpperCase().replaceAll(' ', '');
  const codes = [
    /^([A-Z]{2})\d\d\w{11,}$/.exec(compact(accountNumber)),
    /^\w{4}([A-Z]{2})\w\w(\w{3})?$/.exec(compact(bankCode)),
  ];
  return codes.map((found) => found?.[1] ?? '').filter(isCountry);
}
