import { isCountry } from '#shared/contract/fields';
import { UNCLEAR_BIRTH, type Agreement, type ListEntry } from '#shared/modules/compliance/screening/match';
import type { Party } from '#shared/modules/compliance/screening/party';

export type Subject = Omit<Party, 'role'> & Partial<Pick<Party, 'role'>>;

/** All of a subject that the matcher reads. */
export const subjectKeyOf = ({ role, name, birthDate, countryCode, idNumber }: Subject) =>
  JSON.stringify([role === 'bank', name, birthDate, countryCode, idNumber]);

/** A shorter number is shared by too many people. */
const SHORTEST_ID = 6;

export const isBic = (code: string) => /^[A-Z]{6}\w\w(\w{3})?$/.test(code) && isCountry(code.slice(4, 6));

/** A head office's BIC is written with and without its XXX. */
export const shortBicOf = (bic: string) => bic.replace(/(?<=^\w{8})XXX$/, '');

function keysOf(idNumber: string): string[] {
  const key = idNumber.toUpperCase().replace(/[^A-Z0-9]/g, '');
  return key.length < SHORTEST_ID ? [] : [isBic(key) ? shortBicOf(key) : key];
}

/** A branch's BIC is also its bank's. */
export const idKeysOf = ({ idNumber }: Subject) =>
  keysOf(idNumber ?? '').flatMap((key) => (isBic(key) ? [key, key.slice(0, 8)] : key));

const BIC_IN_TEXT = /\b(?:SWIFT|BIC|Swift)\b[^;.]{0,12}?\b([A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?)\b/g;

/** Publishers give a bank's BIC among their remarks. */
export const listedKeysOf = ({ idNumbers, remarks }: ListEntry) =>
  [...idNumbers, ...[...remarks.matchAll(BIC_IN_TEXT)].map(([, bic = '']) => bic).filter(isBic)].flatMap(
    keysOf,
  );

/** Lists often have only an approximate year, so a year either side is close. */
function birthAgreement(birthDate: string | null | undefined, births: readonly string[]): Agreement {
  if (!birthDate || births.length === 0) return null;
  if (births.includes(birthDate)) return 'same';
  if (births.includes(UNCLEAR_BIRTH)) return null;
  const year = Number(birthDate.slice(0, 4));
  const isNear = births.some((birth) => {
    const [from = '', to = from] = birth.split('/');
    return year >= Number(from.slice(0, 4)) - 1 && year <= Number(to.slice(0, 4)) + 1;
  });
  return isNear ? 'close' : 'different';
}

function among(ours: readonly string[], listed: readonly string[]): Agreement {
  if (ours.length === 0 || listed.length === 0) return null;
  return ours.some((value) => listed.includes(value)) ? 'same' : 'different';
}

/**
 * What is known beside the name, with costs in hundredths. Another country or number costs nothing, since a listed
 * person can bank anywhere and hold other papers. Another birth date clears a near name, but never an exact one.
 */
export function compareIdentity(subject: Subject, entry: ListEntry) {
  const birth = birthAgreement(subject.birthDate, entry.births);
  const country = among(subject.countryCode ? [subject.countryCode] : [], entry.countryCodes);
  const idNumber = among(idKeysOf(subject), listedKeysOf(entry));
  const factors = [
    ...(birth === 'same' ? [{ text: 'The birth date is the same', cost: -8 }] : []),
    ...(birth === 'different'
      ? [{ text: 'The birth date is more than a year from any listed one', cost: 12 }]
      : []),
    ...(country === 'same' ? [{ text: 'The country is the same', cost: -2 }] : []),
  ];
  return { birth, country, idNumber, factors };
}
