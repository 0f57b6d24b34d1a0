// What is left to say of two names once their words are paired.
import { isOfTrade } from './abbreviations.js';
import { bitsOf, WORD_COSTS, type Likeness, type Pairing } from './align.js';
import type { Name, Word } from './name.js';
import { broadSoundsOf, withinEdits } from './spelling.js';

/** What differences between whole names take off the score, in hundredths. */
export const NAME_COSTS = {
  longName: -2,
  minorWords: 1,
  order: 2,
  spacing: 2,
  joinedForm: 2,
  missingAncestor: 2,
  brackets: 4,
  cutOff: 4,
  pinyin: 4,
  missingMiddle: 4,
  missingOfTwo: 5,
  genericWord: 6,
  missingGiven: 6,
  homophones: 8,
  shortName: 8,
  respelt: 9,
  nearSound: 9,
  missingOfMany: 13,
  acronym: 13,
  oneLetter: 14,
  otherNumber: 14,
  nearWord: 15,
  missingWord: 20,
  otherSyllables: 25,
  contradiction: 25,
  tooLittle: 40,
  unrelated: 100,
} as const;

export interface Difference {
  readonly kind: keyof typeof NAME_COSTS;
  readonly words?: readonly Word[];
}

/** A shorter name is another name after one changed letter. */
export const TYPO_FROM_LETTERS = 8;

/** Less of a name than this says too little of what a bank cut off. */
const CUT_FROM_LETTERS = 14;
const TWO_TYPOS_FROM_LETTERS = 12;
const SON_OF = ['bin', 'ibn', 'bint'];

export const saysWho = ({ role }: Word) => role === 'name' || role === 'initial';

const mayBePersonal = ({ role, text }: Word) => role === 'name' && !/\d/.test(text) && !isOfTrade(text);

const isNumber = ({ text }: Word) => /^(\d+|[ivx])$/.test(text);

function unpaired({ words }: Name, taken: number): Word[] {
  return words.filter((_, at) => !(taken & (1 << at)));
}

function missingFromPerson(missing: Word[], longer: Name, shared: number, letters: number): Difference[] {
  if (shared < 2 || letters < TYPO_FROM_LETTERS) return [{ kind: 'tooLittle', words: missing }];
  const given = longer.words.find(saysWho);
  const isAncestor = (word: Word) =>
    word !== longer.words.at(-1) && SON_OF.includes(longer.words[longer.words.indexOf(word) - 1]?.text ?? '');
  if (missing.every(isAncestor)) return missing.map((word) => ({ kind: 'missingAncestor', words: [word] }));
  const each = missing.map((word): Difference => ({
    kind: shared === 2 && word.role === 'name' ? 'missingOfTwo' : 'missingMiddle',
    words: [word],
  }));
  return shared === 2 && given?.role === 'name' && missing.includes(given)
    ? [...each, { kind: 'missingGiven' }]
    : each;
}

/** A long first word is the firm's own, and a subsidiary adds to it. */
function missingFromOrganisation(
  missing: Word[],
  longer: Name,
  shared: number,
  letters: number,
): Difference[] {
  const [first] = longer.words.filter(saysWho);
  const sharesOwnWord =
    letters >= TYPO_FROM_LETTERS - (missing.every(({ text }) => isOfTrade(text)) ? 1 : 0) &&
    !missing.some((word) => word === first || /^\d+$/.test(word.text));
  // A sole trader, or a person whom a list calls a firm, can leave out a middle name.
  const inner = longer.words.slice(1, -1);
  if (shared >= 2 && longer.words.every(mayBePersonal) && missing.every((word) => inner.includes(word)))
    return missing.map((word) => ({ kind: 'missingOfTwo', words: [word] }));
  if (shared < 2)
    return [{ kind: sharesOwnWord && missing.length === 1 ? 'missingOfMany' : 'tooLittle', words: missing }];
  return missing.map((word) => ({
    kind:
      (shared >= 3 && !/^\d+$/.test(word.text)) || (sharesOwnWord && isOfTrade(word.text))
        ? 'missingOfMany'
        : 'missingWord',
    words: [word],
  }));
}

/** Two edits say little of a short word alone, but count when the rest of a longer name agrees. */
function isOneNearWord([one, ...ourRest]: Word[], [other, ...listedRest]: Word[]): boolean {
  if (!one || !other || ourRest.length + listedRest.length > 0 || one.vowelless || other.vowelless)
    return false;
  return one.text.length + other.text.length >= 5 && withinEdits(one.text, other.text, 2);
}

/** A script that only comes near a sound may get one consonant wrong, in one word of a person's name. */
function isOneNearSound([one, ...ourRest]: Word[], [other, ...listedRest]: Word[]): boolean {
  if (!one || !other || ourRest.length + listedRest.length > 0 || one.approximate === other.approximate)
    return false;
  const sounds = broadSoundsOf(other.text);
  return broadSoundsOf(one.text).some((sound) =>
    sounds.some((each) => sound.length + each.length >= 6 && withinEdits(sound, each, 1)),
  );
}

/** Alone, these say nothing of who is meant. */
const GUESSES: readonly Likeness[] = ['abbreviation', 'usualShort', 'nickname', 'cut'];
/** These seldom make another name, so they weigh no more in a short one. */
const SAME_NAME: readonly Likeness[] = [
  'vowels',
  'swap',
  'shortScript',
  'nickname',
  'translation',
  'transliteration',
  'broadSound',
  'foreignLetters',
];

/** The listed words that a bank's field may have had no room for. A person's may be written in any order. */
function cutOffOf(
  listed: Name,
  pairings: readonly Pairing[],
  rest: readonly Word[],
  isPerson: boolean,
): Word[] {
  const end = Math.max(...pairings.map((pairing) => pairing.listed));
  return rest.filter((word) => isPerson || listed.words.indexOf(word) > end);
}

export function differencesOf(
  ours: Name,
  listed: Name,
  pairings: readonly Pairing[],
  isPerson: boolean,
): Difference[] {
  let [oursTaken, listedTaken, shared, inFull, letters, isExact] = [0, 0, 0, 0, 0, true];
  for (const pairing of pairings) {
    oursTaken |= bitsOf(pairing.ours, pairing.ourLength);
    listedTaken |= bitsOf(pairing.listed, pairing.listedLength);
    const sides = [
      ours.words.slice(pairing.ours, pairing.ours + pairing.ourLength),
      listed.words.slice(pairing.listed, pairing.listed + pairing.listedLength),
    ];
    const names = Math.max(...sides.map((words) => words.filter(saysWho).length));
    if (names === 0) continue;
    shared += isPerson ? 1 : names;
    if (
      !GUESSES.includes(pairing.likeness) &&
      sides.every((words) => words.some(({ role }) => role !== 'initial'))
    )
      inFull++;
    letters += Math.max(...sides.map((words) => words.reduce((sum, word) => sum + word.text.length, 0)));
    if (WORD_COSTS[pairing.likeness] > WORD_COSTS.variant) isExact &&= SAME_NAME.includes(pairing.likeness);
  }
  if (inFull === 0) return [{ kind: 'unrelated' }];

  const [ourRest, left] = [unpaired(ours, oursTaken), unpaired(listed, listedTaken)];
  const isCut = ours.mayBeCut && shared >= 2 && letters >= CUT_FROM_LETTERS && !ourRest.some(saysWho);
  const cutOff = isCut
    ? cutOffOf(listed, pairings, left, isPerson).filter(({ role }) => role === 'name' || role === 'generic')
    : [];
  const listedRest = left.filter((word) => !cutOff.includes(word));
  const [ourOwn, listedOwn] = [ourRest.filter(saysWho), listedRest.filter(saysWho)];
  const minor = [...ourRest, ...listedRest].filter((word) => !saysWho(word));
  const differences: Difference[] = cutOff.length > 0 ? [{ kind: 'cutOff', words: cutOff }] : [];

  if (isPerson && isOneNearSound(ourOwn, listedOwn)) {
    differences.push({ kind: 'nearSound', words: [...ourOwn, ...listedOwn] });
  } else if (shared >= 2 && isOneNearWord(ourOwn, listedOwn)) {
    differences.push({ kind: 'nearWord', words: [...ourOwn, ...listedOwn] });
  } else if (
    !isPerson &&
    shared >= 2 &&
    ourOwn.length === 1 &&
    listedOwn.length === 1 &&
    [...ourOwn, ...listedOwn].every(isNumber)
  ) {
    differences.push({ kind: 'otherNumber', words: [...ourOwn, ...listedOwn] });
  } else if (ourOwn.length > 0 && listedOwn.length > 0) {
    for (let at = 0; at < Math.max(ourOwn.length, listedOwn.length); at++)
      differences.push({
        kind: 'contradiction',
        words: [...ourOwn.slice(at, at + 1), ...listedOwn.slice(at, at + 1)],
      });
  } else if (ourOwn.length + listedOwn.length > 0) {
    const [missing, longer] = ourOwn.length > 0 ? [ourOwn, ours] : [listedOwn, listed];
    // Harith Saqqat is not Harith S. Dhari: a middle initial does not stand in for the family name.
    const lacksFamily = isPerson && missing.some((word) => word === longer.words.at(-1));
    const initials = longer.words.filter(
      (word, at) => at > 0 && word.role === 'initial' && !missing.includes(word),
    );
    const counted = shared - (lacksFamily ? initials.length : 0);
    differences.push(
      ...(isPerson ? missingFromPerson : missingFromOrganisation)(missing, longer, counted, letters),
    );
  }
  // Ben and Bin are given names too, so beside one shared word a particle counts as a word.
  if (isPerson && shared < 2 && minor.some(({ role }) => role === 'particle'))
    differences.push({ kind: 'missingWord', words: minor });
  else if (minor.length > 0) {
    const generic = minor.filter(({ role }) => role === 'generic');
    differences.push(
      ...generic.map((word): Difference => ({
        kind: shared < 2 && letters < TYPO_FROM_LETTERS ? 'missingWord' : 'genericWord',
        words: [word],
      })),
    );
    if (generic.length < minor.length)
      differences.push({ kind: 'minorWords', words: minor.filter(({ role }) => role !== 'generic') });
  }
  if (!isExact && letters < (shared < 2 ? TYPO_FROM_LETTERS - 1 : TYPO_FROM_LETTERS))
    differences.push({ kind: 'shortName' }, ...(letters < 6 ? [{ kind: 'tooLittle' } as const] : []));
  const typos = pairings.filter(({ likeness }) => likeness === 'typo' || likeness === 'swap');
  if (typos.length >= 2 && letters >= TWO_TYPOS_FROM_LETTERS) differences.push({ kind: 'longName' });

  const order = pairings
    .filter((pairing) => ours.words[pairing.ours]?.role === 'name')
    .map((pairing) => pairing.listed);
  if (order.some((at, index) => at < (order[index - 1] ?? 0))) differences.push({ kind: 'order' });
  return differences;
}
