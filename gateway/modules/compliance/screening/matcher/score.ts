import type { EntityType } from '#shared/modules/compliance/screening/party';
import { align, bitsOf, WORD_COSTS, type Pairing } from './align.js';
import type { Name, Word } from './name.js';
import { withinEdits } from './spelling.js';

/** What differences between whole names take off the score, in hundredths. */
export const NAME_COSTS = {
  minorWords: 1,
  order: 2,
  spacing: 2,
  brackets: 4,
  pinyin: 4,
  missingMiddle: 4,
  missingOfTwo: 5,
  genericWord: 6,
  missingGiven: 6,
  homophones: 8,
  shortName: 8,
  missingOfMany: 13,
  oneLetter: 14,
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

export interface Comparison {
  readonly ours: Name;
  readonly listed: Name;
  readonly pairings: readonly Pairing[];
  readonly differences: readonly Difference[];
  /** The names were compared as wholes, so that the pairings only mark words. */
  readonly whole: boolean;
  /** In hundredths. */
  readonly cost: number;
}

/** A shorter name is another name after one changed letter. */
export const TYPO_FROM_LETTERS = 8;

const saysWho = ({ role }: Word) => role === 'name' || role === 'initial';

function unpaired({ words }: Name, taken: number): Word[] {
  return words.filter((_, at) => !(taken & (1 << at)));
}

function missingFromPerson(missing: Word[], longer: Name, shared: number, letters: number): Difference[] {
  if (shared < 2 || letters < TYPO_FROM_LETTERS) return [{ kind: 'tooLittle', words: missing }];
  const given = longer.words.find(saysWho);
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
    letters >= TYPO_FROM_LETTERS && !missing.some((word) => word === first || /^\d+$/.test(word.text));
  if (shared < 2)
    return [{ kind: sharesOwnWord && missing.length === 1 ? 'missingOfMany' : 'tooLittle', words: missing }];
  return missing.map((word) => ({
    kind: shared >= 3 && !/^\d+$/.test(word.text) ? 'missingOfMany' : 'missingWord',
    words: [word],
  }));
}

/** Two edits say little of a short word alone, but count when the rest of a longer name agrees. */
function isOneNearWord([one, ...ourRest]: Word[], [other, ...listedRest]: Word[]): boolean {
  if (!one || !other || ourRest.length + listedRest.length > 0 || one.vowelless || other.vowelless)
    return false;
  return one.text.length + other.text.length >= 6 && withinEdits(one.text, other.text, 2);
}

function differencesOf(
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
    if (sides.every((words) => words.some(({ role }) => role !== 'initial'))) inFull++;
    letters += Math.max(...sides.map((words) => words.reduce((sum, word) => sum + word.text.length, 0)));
    if (WORD_COSTS[pairing.likeness] > WORD_COSTS.variant) isExact &&= pairing.likeness === 'shortScript';
  }
  if (inFull === 0) return [{ kind: 'unrelated' }];

  const [ourRest, listedRest] = [unpaired(ours, oursTaken), unpaired(listed, listedTaken)];
  const [ourOwn, listedOwn] = [ourRest.filter(saysWho), listedRest.filter(saysWho)];
  const minor = [...ourRest, ...listedRest].filter((word) => !saysWho(word));
  const differences: Difference[] = [];

  if (isPerson && shared >= 2 && isOneNearWord(ourOwn, listedOwn)) {
    differences.push({ kind: 'nearWord', words: [...ourOwn, ...listedOwn] });
  } else if (ourOwn.length > 0 && listedOwn.length > 0) {
    for (let at = 0; at < Math.max(ourOwn.length, listedOwn.length); at++)
      differences.push({
        kind: 'contradiction',
        words: [...ourOwn.slice(at, at + 1), ...listedOwn.slice(at, at + 1)],
      });
  } else if (ourOwn.length + listedOwn.length > 0) {
    const [missing, longer] = ourOwn.length > 0 ? [ourOwn, ours] : [listedOwn, listed];
    differences.push(
      ...(isPerson ? missingFromPerson : missingFromOrganisation)(missing, longer, shared, letters),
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

  const order = pairings
    .filter((pairing) => ours.words[pairing.ours]?.role === 'name')
    .map((pairing) => pairing.listed);
  if (order.some((at, index) => at < (order[index - 1] ?? 0))) differences.push({ kind: 'order' });
  return differences;
}

const isOneLetterApart = (one: string, other: string) =>
  Math.max(one.length, other.length) >= TYPO_FROM_LETTERS && withinEdits(one, other, 1);

/** The family name may come first or last, but the syllables of a given name keep their order. */
function isSameChineseName(one: Name, other: Name): boolean {
  const [first, last] = [one.words.find(saysWho)?.text ?? '', one.words.at(-1)?.text ?? ''];
  return [one.core, one.core.slice(first.length) + first, last + one.core.slice(0, -last.length)].includes(
    other.core,
  );
}

/** Each character is a word, so sounding nearly alike means nothing. */
function compareChinese(ours: Name, listed: Name, isPerson: boolean): Difference[] {
  if (ours.tones !== null && listed.tones !== null) {
    if (ours.letters === listed.letters) return [];
    if (ours.tones === listed.tones) {
      const areSame = ours.words.every((word, at) => word.written === listed.words[at]?.written);
      return [{ kind: areSame ? 'minorWords' : 'homophones' }];
    }
  } else {
    const [characters, latin] = ours.tones === null ? [listed, ours] : [ours, listed];
    // A few family names have two characters, which Latin letters write as one word.
    const [first = '', second = ''] = characters.words.map(({ text }) => text);
    const family = latin.words.at(-1)?.text === first + second ? first + second : first;
    const isReversed = isPerson && latin.core === characters.core.slice(family.length) + family;
    // Ma Li is not Mali: a person's name in Latin letters has its family name apart.
    if ((latin.core === characters.core || isReversed) && (!isPerson || latin.words.length > 1))
      return [{ kind: 'pinyin' }];
  }
  return [{ kind: isOneLetterApart(ours.letters, listed.letters) ? 'oneLetter' : 'unrelated' }];
}

/** What is true of the names as strings, whatever their words are. */
function compareWhole(ours: Name, listed: Name): Difference[] | undefined {
  if (ours.sorted === listed.sorted) return [{ kind: 'order' }];
  if (ours.latin === listed.latin || ours.letters === listed.letters) return [{ kind: 'spacing' }];
  if (ours.core === listed.core && ours.core.length >= TYPO_FROM_LETTERS)
    return [{ kind: 'spacing' }, { kind: 'minorWords' }];
  return isOneLetterApart(ours.letters, listed.letters) || isOneLetterApart(ours.core, listed.core)
    ? [{ kind: 'oneLetter' }]
    : undefined;
}

function costed(
  ours: Name,
  listed: Name,
  pairings: readonly Pairing[],
  found: Difference[],
  whole: boolean,
): Comparison {
  const differences: Difference[] =
    ours.shortened || listed.shortened ? [...found, { kind: 'brackets' }] : found;
  let cost = 0;
  for (const { kind } of differences) cost += NAME_COSTS[kind];
  if (!whole) for (const { likeness } of pairings) cost += WORD_COSTS[likeness];
  return { ours, listed, pairings, differences, whole, cost };
}

/** `Tomas Verano` against `VERANO QUILES, Tomas` pairs two words exactly and leaves one over, at a cost of 5. */
export function compare(ours: Name, listed: Name, type: EntityType): Comparison {
  const isPerson = type === 'person';
  // What two names have in brackets may be all that tells them apart.
  if (ours.shortened && listed.shortened) return costed(ours, listed, [], [{ kind: 'unrelated' }], true);
  if (ours.tones !== null || listed.tones !== null)
    return costed(ours, listed, [], compareChinese(ours, listed, isPerson), true);

  const pairings = align(ours, listed, isPerson);
  if (ours.isPinyin && listed.isPinyin && ours.sorted !== listed.sorted) {
    const isSame = isSameChineseName(ours, listed);
    return costed(ours, listed, pairings, [{ kind: isSame ? 'spacing' : 'otherSyllables' }], true);
  }
  const byWords = costed(ours, listed, pairings, differencesOf(ours, listed, pairings, isPerson), false);
  const whole = compareWhole(ours, listed);
  const asWholes = whole && costed(ours, listed, pairings, whole, true);
  return asWholes && asWholes.cost < byWords.cost ? asWholes : byWords;
}

/** The closest of the two names' readings, or undefined when either has no letter or digit. */
export function compareReadings(
  ours: readonly Name[],
  listed: readonly Name[],
  type: EntityType,
): Comparison | undefined {
  let best: Comparison | undefined;
  for (const one of ours) {
    for (const other of listed) {
      const comparison = compare(one, other, type);
      if (!best || comparison.cost < best.cost) best = comparison;
    }
  }
  return best;
}
