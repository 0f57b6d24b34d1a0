import type { Party } from '#shared/modules/services/regulatory/details';

export const joined = (...parts: (string | null | undefined)[]) => parts.filter(Boolean).join(', ');

/** Takes each of the parts off the end once, in whichever order they stand there. */
function without(whole: string, parts: readonly string[]): string {
  const isLast = (part: string) =>
    part !== '' && `, ${whole}`.toLowerCase().endsWith(` ${part.toLowerCase()}`);
  const last = parts.findIndex(isLast);
  if (last === -1) return whole;
  const rest = whole.slice(0, whole.length - (parts[last] ?? '').length).replace(/[\s,]+$/, '');
  return without(rest, parts.toSpliced(last, 1));
}

type Place = Pick<Party, 'address' | 'city' | 'state' | 'postcode'>;

export const streetOf = ({ address, city, state, postcode }: Place) =>
  without(address, [city, state, postcode]);

/** A town alone is not an address that can be reported. */
export function placeOf(given: { [Part in keyof Place]?: string | null }): Place {
  const [city, state, postcode] = [given.city ?? '', given.state ?? '', given.postcode ?? ''];
  return {
    address: given.address ? joined(given.address, city, state, postcode) : '',
    city,
    state,
    postcode,
  };
}

/** A bank that is known only by its code goes by that. */
export const bankNameOf = ({ bank, bankCode }: Party) => without(bank, [bankCode]) || bankCode;
