// Whether a bank's name for a payer is that of someone we know. Screening errs towards a match. Here a wrong match lets
// a stranger's money through, so only the ways in which banks rewrite a name are allowed, and no likeness of spelling.
import type { EntityType } from '#shared/modules/compliance/screening/party';
import { readingsOf, type Name, type Word } from './name.js';

/** No bank's field for a name is shorter than the 16 characters of Direct Entry. */
const SHORTEST_FIELD = 16;
/** A name this long was cut even if it ends with a whole word. SWIFT cuts at 35, and ABA files at 32. */
const LONG_FIELD = 31;

const SPELT_OUT: Readonly<Record<string, string>> = { ä: 'ae', ö: 'oe', ü: 'ue', å: 'aa', ø: 'oe' };
const GENERATIONS: Readonly<Record<string, string>> = { jr: 'jr', jnr: 'jr', sr: 'sr', snr: 'sr' };
const SHORT_FORMS: Readonly<Record<string, string>> = {
  proprietary: 'pty',
  limited: 'ltd',
  private: 'pvt',
  company: 'co',
  corporation: 'corp',
  incorporated: 'inc',
  berhad: 'bhd',
};
/** Legal forms of two words start with one of these. */
const FIRST_OF_FORM = ['pty', 'pte', 'pvt', 'sdn', 'co'];

const NOT_OF_THE_NAME = [
  // SWIFT numbers the lines of a structured payer: 1 for the name, then its address and identity.
  /(?<=^1\/.*)\s[2-8]\/.*/s,
  /(?<=^|\s)1\//g,
  /\s(?:t\/as?|trading as)\s.*/is,
  // The account's purpose. A trust or client account holds other people's money, and is not among these.
  /[\s,-]+(?:operating|business|trading|cheque|savings|main|general)\s(?:account|acct|acc|a\/c)$/i,
  // An address, where a legal form shows that the name has ended.
  /(?<=\b(?:ltd|limited|p\/l|llc|inc|gmbh)\.?)[\s,-]+(?:\d|(?:level|unit|suite|g?po box)\s\d).*/is,
];

const lookUp = (table: Readonly<Record<string, string>>, key: string) =>
  Object.hasOwn(table, key) ? table[key] : undefined;

/** What is in brackets can be all that tells two firms apart, so no reading leaves it out. */
function readings(written: string, type: EntityType): Name[] {
  const name = written.normalize('NFC').replace(/\bp\/l\b|(?<=\s)pl$/i, 'Pty Ltd');
  const speltOut = name.replace(/[äöüåø]/gi, (letter) => lookUp(SPELT_OUT, letter.toLowerCase()) ?? letter);
  return [...new Set([name, speltOut])]
    .flatMap((each) => readingsOf(each, type))
    .filter(({ shortened }) => !shortened);
}

/** Whether `reported` is the start of the words, cut by a field of this length. */
function isCutFrom(reported: readonly string[], known: readonly string[], length: number): boolean {
  const [start, whole] = [reported.join(''), known.join('')];
  if (length < SHORTEST_FIELD || !whole.startsWith(start) || /\d/.test(whole.slice(start.length)))
    return false;
  const endsWithWord = known.some((_, at) => known.slice(0, at + 1).join('') === start);
  return length >= LONG_FIELD || !endsWithWord;
}

function firmOf({ words }: Name) {
  const kept = words.filter(({ text }, at) => text !== 'and' && (text !== 'the' || at > 0));
  const texts = kept.map(({ text }) => lookUp(SHORT_FORMS, text) ?? text);
  const isTwoWords =
    ['ltd', 'bhd'].includes(texts.at(-1) ?? '') && FIRST_OF_FORM.includes(texts.at(-2) ?? '');
  const formLength = isTwoWords ? 2 : kept.at(-1)?.role === 'legalForm' ? 1 : 0;
  return {
    written: kept.map(({ text }) => text),
    whole: texts.join(''),
    stem: texts.slice(0, texts.length - formLength).join(''),
    form: texts.slice(texts.length - formLength),
  };
}

/** Either may lack the legal form, or half of it. Another form, or another word, is another firm. */
function isSameFirm(reported: Name, known: Name, length: number): boolean {
  const [one, other] = [firmOf(reported), firmOf(known)];
  const lacksOnly = (part: typeof one, all: typeof one) =>
    part.whole === all.stem || (part.stem === all.stem && part.form.every((word) => all.form.includes(word)));
  return (
    one.whole === other.whole ||
    lacksOnly(one, other) ||
    lacksOnly(other, one) ||
    isCutFrom(one.written, other.written, length)
  );
}

const generationOf = ({ words }: Name) => words.map(({ text }) => lookUp(GENERATIONS, text)).find(Boolean);
const textsOf = (words: readonly Word[]) => words.map(({ text }) => text);

function namingWords({ words }: Name): Word[] {
  return words.filter(({ role, text }, at) =>
    // Major and Sheikh are titles before a name, and family names after one.
    role !== 'title' ? true : at > 0 && text.length > 4 && words[at - 1]?.role !== 'title',
  );
}

/** The family name may stand at either end, but given names keep their order: Anh Thư is not Thư Anh. */
const turnsOf = (words: readonly string[]) =>
  words.map((_, at) => [...words.slice(at), ...words.slice(0, at)]);

/** Given names, each whole or as its initial. Those after the first may be left out. */
function areGivenNames([first, ...rest]: readonly string[], [knownFirst, ...knownRest]: readonly string[]) {
  const fits = (word = '', known = '') => word === known || (word.length === 1 && known.startsWith(word));
  if (first === undefined || !fits(first, knownFirst)) return false;
  // We may hold no middle name for one who has it.
  if (knownRest.length === 0) return rest.every((word) => word.length === 1 && first === knownFirst);
  let from = 0;
  return rest.every(
    (word) => (from = knownRest.findIndex((each, at) => at >= from && fits(word, each)) + 1) > 0,
  );
}

function isShortened(reported: readonly string[], known: readonly string[], mayLackNames: boolean): boolean {
  const [family = '', given] = [known.at(-1), known.slice(0, -1)];
  if (family.length < 2 || given.length === 0) return false;
  return turnsOf(reported).some((words) => {
    const written = words.slice(0, -1);
    // Banks also run initials together, as in AT NGUYEN.
    const areInitials = given.length > 1 && written.join('') === given.map((word) => word.charAt(0)).join('');
    return (
      words.at(-1) === family &&
      (areInitials || ((mayLackNames || written.length >= given.length) && areGivenNames(written, given)))
    );
  });
}

function isSamePerson(reported: Name, known: Name, length: number, mayLackNames: boolean): boolean {
  if (generationOf(reported) !== generationOf(known)) return false;
  const [one, other] = [textsOf(namingWords(reported)), textsOf(namingWords(known))];
  if (turnsOf(other).some((words) => words.join('') === one.join('')))
    return one.length > 1 || other.length === 1 || one.join('').length >= 8;
  // A pinyin name without one of its syllables is another name.
  const isPinyin = known.isPinyin || known.tones !== null;
  if (isShortened(one, other, mayLackNames && !isPinyin)) return true;
  // We may hold it with the family name first.
  const [family = '', ...given] = other;
  if (one.at(-1) === family && one.slice(0, -1).join('') === given.map((word) => word.charAt(0)).join(''))
    return given.length > 0;
  // Only a family name can be cut, since Daniel is not Daniela.
  const cutsFamilyName = one.length === other.length && (one.at(-1)?.length ?? 0) >= 3;
  return (cutsFamilyName || length >= LONG_FIELD) && isCutFrom(one, other, length);
}

const isJoint = (name: string) => /[&+]|\b(and|or)\b/i.test(name);

/** With no `type`, the known name may be either's, and may then lose no word. */
export function isSameName(reported: string, known: string, type?: EntityType): boolean {
  const legalName = NOT_OF_THE_NAME.reduce((name, part) => name.replace(part, ''), reported.trim());
  const { length } = legalName;
  const anyPair = (as: EntityType, test: (one: Name, other: Name) => boolean) =>
    readings(legalName, as).some((one) =>
      readings(known, as).some((other) =>
        // Many Chinese names sound alike, so characters must be the same characters.
        one.tones !== null && other.tones !== null
          ? one.words.map(({ written }) => written).join() ===
            other.words.map(({ written }) => written).join()
          : test(one, other),
      ),
    );
  if (type !== 'person' && anyPair('organisation', (one, other) => isSameFirm(one, other, length)))
    return true;
  const isFirm = type
    ? type === 'organisation'
    : readings(known, 'organisation').some((name) => firmOf(name).form.length > 0);
  return (
    !isFirm &&
    isJoint(legalName) === isJoint(known) &&
    anyPair('person', (one, other) => isSamePerson(one, other, length, type === 'person'))
  );
}
