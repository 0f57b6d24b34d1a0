import type { EntityType } from '#shared/modules/compliance/screening/party';
import { align, WORD_COSTS, type Pairing } from './align.js';
import { differencesOf, NAME_COSTS, saysWho, TYPO_FROM_LETTERS, type Difference } from './differences.js';
import type { Name } from './name.js';
import { withinEdits } from './spelling.js';
import { UNMISTAKABLE_FORMS } from './vocabulary.js';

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

/** The start of the listed name, with enough of the words that say who is meant. */
function isCutFrom(ours: Name, listed: Name): boolean {
  if (!ours.mayBeCut || !listed.latin.startsWith(ours.latin)) return false;
  const before = listed.words.slice(0, listed.words.findIndex(saysWho));
  return ours.latin.length - before.reduce((sum, { text }) => sum + text.length, 0) >= TYPO_FROM_LETTERS;
}

/** VeranoTomas is the last word of Tomas Verano joined to the rest. */
function isTurned(one: Name, other: Name): boolean {
  const last = other.words.at(-1)?.text ?? '';
  return (
    one.core.length >= TYPO_FROM_LETTERS &&
    other.core.endsWith(last) &&
    one.core === last + other.core.slice(0, -last.length)
  );
}

const shareKey = (one: Name, other: Name) => one.respellings?.some((key) => other.spellings?.includes(key));

/** Teresa is not TERE SA, so a form that can be part of a word is parted from it only when the other name has that form. */
const mayPart = ({ parted }: Name, other: Name) =>
  !parted || UNMISTAKABLE_FORMS.has(parted) || other.words.some(({ text }) => text === parted);

/** What is true of the names as strings, whatever their words are. */
function compareWhole(ours: Name, listed: Name): Difference[] | undefined {
  if (ours.sorted === listed.sorted) return [{ kind: 'order' }];
  if (ours.latin === listed.latin || ours.letters === listed.letters) return [{ kind: 'spacing' }];
  if (isTurned(ours, listed) || isTurned(listed, ours)) return [{ kind: 'spacing' }, { kind: 'order' }];
  if (ours.core === listed.core && ours.core.length >= TYPO_FROM_LETTERS)
    return [{ kind: 'spacing' }, { kind: 'minorWords' }];
  if (isCutFrom(ours, listed)) return [{ kind: 'cutOff' }];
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
  const differences = [...found];
  if (ours.shortened || listed.shortened) differences.push({ kind: 'brackets' });
  if (ours.parted ?? listed.parted) differences.push({ kind: 'joinedForm' });
  let cost = 0;
  for (const { kind } of differences) cost += NAME_COSTS[kind];
  if (!whole) for (const { likeness } of pairings) cost += WORD_COSTS[likeness];
  return { ours, listed, pairings, differences, whole, cost };
}

function compareAsWritten(ours: Name, listed: Name, isPerson: boolean): Comparison {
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

/** `Tomas Verano` against `VERANO QUILES, Tomas` pairs two words exactly and leaves one over, at a cost of 5. */
export function compare(ours: Name, listed: Name, type: EntityType): Comparison {
  const isPerson = type === 'person';
  // What two names have in brackets may be all that tells them apart.
  if ((ours.shortened && listed.shortened) || !mayPart(ours, listed) || !mayPart(listed, ours))
    return costed(ours, listed, [], [{ kind: 'unrelated' }], true);
  const asWritten = compareAsWritten(ours, listed, isPerson);
  if (!shareKey(ours, listed) && !shareKey(listed, ours)) return asWritten;
  const respelt = costed(ours, listed, [], [{ kind: isPerson ? 'respelt' : 'acronym' }], true);
  return respelt.cost < asWritten.cost ? respelt : asWritten;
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
