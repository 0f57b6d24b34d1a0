// Screening errs towards a match, so it reads a name in more ways than the check of a known payer does.
import type { EntityType } from '#shared/modules/compliance/screening/party';
import { respellingsOf, spellingsOf } from './east-asian.js';
import { readingsOf, type Name } from './name.js';
import { LEGAL_FORMS, UNMISTAKABLE_FORMS } from './vocabulary.js';

/** SWIFT cuts a name at 35 characters and ABA files at 32, and a space at the end is then dropped. */
const CUT_LENGTHS = [31, 32, 34, 35];
const SHORTEST_STEM = 4;
const SHORTEST_ACRONYM = 4;

const MOST_NAMES = 3;
const BETWEEN_NAMES =
  /\s\(?(?:a[./]?k[./]?a\.?|d[./]?b[./]?a\.?|t\/as?|trading as|c\/[o-]|atf|as trustee for)\s/i;

const FORMS = [
  ...new Set([...UNMISTAKABLE_FORMS, ...LEGAL_FORMS.flatMap(([form = '', more]) => (more ? [] : form))]),
]
  .sort((one, other) => other.length - one.length)
  .join('|');
const FORM_FIRST = new RegExp(`^(${FORMS})(?=\\p{L}{${SHORTEST_STEM}})`, 'iu');
const FORM_LAST = new RegExp(`(?<=\\p{L}{${SHORTEST_STEM - 1}})(${FORMS})\\.?$`, 'iu');

function withFormParted(written: string, { words }: Name): Name[] {
  const ends = [
    [FORM_FIRST, words[0], '$1 '],
    [FORM_LAST, words.at(-1), ' $1'],
  ] as const;
  return ends.flatMap(([pattern, word, apart]) => {
    const parted = word?.role === 'name' ? pattern.exec(written)?.[1]?.toLowerCase() : undefined;
    if (!parted) return [];
    const name = written.replace(pattern, apart).replace(/ (co|pty|pte|pvt|sdn)(ltd|bhd)$/i, ' $1 $2');
    return readingsOf(name, 'organisation')
      .slice(0, 1)
      .map((reading) => ({ ...reading, parted }));
  });
}

/** A shorter acronym is shared by too many bodies. */
function acronymKeysOf({ words }: Name): Pick<Name, 'respellings' | 'spellings'> {
  const kept = words.filter(({ role }) => role !== 'particle' && role !== 'legalForm');
  const [only] = kept;
  if (kept.length >= SHORTEST_ACRONYM)
    return { respellings: [kept.map(({ written }) => written.charAt(0).toLowerCase()).join('')] };
  return only && words.length === 1 && only.written === only.text.toUpperCase()
    ? { spellings: [only.text] }
    : {};
}

function readingsOfOne(name: string, type: EntityType): Name[] {
  const [first, ...others] = readingsOf(name, type);
  if (!first) return [];
  const whole = { ...first, mayBeCut: CUT_LENGTHS.includes(name.length) };
  if (type === 'organisation')
    return [{ ...whole, ...acronymKeysOf(whole) }, ...others, ...withFormParted(name, whole)];
  return [whole, ...others].map((each) => ({
    ...each,
    respellings: respellingsOf(each),
    spellings: spellingsOf(each, name),
  }));
}

/** The whole, and each name where one field holds several. */
export function screenedReadingsOf(written: string, type: EntityType): Name[] {
  const parts = written.split(BETWEEN_NAMES).slice(0, MOST_NAMES);
  return [written, ...(parts.length > 1 ? parts : [])].flatMap((name) => readingsOfOne(name.trim(), type));
}
