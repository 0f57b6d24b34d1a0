import type { Agreement, ListEntry } from '#shared/modules/compliance/screening/match';
import type { Party } from '#shared/modules/compliance/screening/party';

export type Subject = Omit<Party, 'role'>;

/** A shorter number is shared by too many people. */
const SHORTEST_ID = 6;

export function idKeyOf(idNumber: string | null | undefined): string | undefined {
  const key = idNumber?.toUpperCase().replace(/[^A-Z0-9]/g, '') ?? '';
  return key.length >= SHORTEST_ID ? key : undefined;
}

/** Lists often have only an approximate year, so a year either side is close. */
function birthAgreement(birthDate: string | null | undefined, births: readonly string[]): Agreement {
  if (!birthDate || births.length === 0) return null;
  if (births.includes(birthDate)) return 'same';
  const year = Number(birthDate.slice(0, 4));
  const isNear = births.some((birth) => {
    const [from = '', to = from] = birth.split('/');
    return year >= Number(from.slice(0, 4)) - 1 && year <= Number(to.slice(0, 4)) + 1;
  });
  return isNear ? 'close' : 'different';
}

function among(value: string | null | undefined, listed: readonly (string | undefined)[]): Agreement {
  if (!value || listed.length === 0) return null;
  return listed.includes(value) ? 'same' : 'different';
}

/**
 * What is known beside the name, with costs in hundredths. Another country or number costs nothing, since a listed
 * person can bank anywhere and hold other papers. Another birth date clears a near name, but never an exact one.
 */
export function compareIdentity(subject: Subject, entry: ListEntry) {
  const birth = birthAgreement(subject.birthDate, entry.births);
  const country = among(subject.countryCode, entry.countryCodes);
  const idNumber = among(idKeyOf(subject.idNumber), entry.idNumbers.map(idKeyOf));
  const factors = [
    ...(birth === 'same' ? [{ text: 'The birth date is the same', cost: -8 }] : []),
    ...(birth === 'different'
      ? [{ text: 'The birth date is more than a year from any listed one', cost: 12 }]
      : []),
    ...(country === 'same' ? [{ text: 'The country is the same', cost: -2 }] : []),
  ];
  return { birth, country, idNumber, factors };
}
