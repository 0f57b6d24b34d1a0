import type { Explanation, MarkedWords } from '#shared/modules/compliance/screening/match';
import type { EntityType } from '#shared/modules/compliance/screening/party';
import { WORD_COSTS, type Likeness } from './align.js';
import { NAME_COSTS, type Difference } from './differences.js';
import type { Name, Word } from './name.js';
import { compareReadings, type Comparison } from './score.js';
import { screenedReadingsOf } from './screened-name.js';

const WORD_REASONS: Record<Exclude<Likeness, 'same'>, string> = {
  particle: 'are spellings of one particle',
  joined: 'differ in where the words break',
  script: 'have the same consonants, in two scripts',
  shortScript: 'have the same few consonants, in two scripts',
  looseScript:
    'have the same consonants in two scripts, with a long vowel or a letter that is read in several ways',
  variant: 'are spellings of one sound',
  vowels: 'differ in vowels that transliterations vary',
  transliteration: 'differ in vowels, across two scripts',
  initial: 'share an initial',
  typo: 'are one letter apart',
  shortTypo: 'are short, and one letter apart',
  variantTypo: 'sound one letter apart',
  shortForm: 'may be a given name and its short form',
  writtenForm: 'are written forms of one name',
  nickname: 'may be a given name and its nickname',
  translation: 'are one given name in two languages',
  usualShort: 'are forms of a common word of trade',
  abbreviation: 'may be a word and its abbreviation',
  cut: "start alike, where a bank's field ends",
  foreignLetters: 'have the same consonants, but for a letter that one script lacks',
  ukrainian: 'differ only where Ukrainian has h for g',
  german: 'differ only where German has its own letters',
  swap: 'have two letters swapped',
  broadSound: 'sound alike, as far as that script can write them',
  twoTypos: 'are two letters apart',
};

const NAME_REASONS: Record<Difference['kind'], string> = {
  minorWords: 'Titles, particles or legal forms differ',
  order: 'The words are in another order',
  spacing: 'The letters are the same, but spaced or arranged differently',
  brackets: 'A part in brackets is left out',
  pinyin: 'The Chinese characters read as this pinyin',
  longName: 'The name is long, so two slips weigh less',
  otherNumber: 'The rest agrees, and these numbers differ',
  joinedForm: 'A legal form is joined to the name',
  cutOff: "The name may have been cut at the end of a bank's field",
  respelt: 'These are spellings of one Chinese, Korean or Japanese name',
  acronym: 'One name is the initials of the other',
  missingAncestor: "Only one name has the forebear's name",
  missingMiddle: 'Only one name has',
  missingOfTwo: 'Only one name has',
  missingOfMany: 'Only one name has',
  missingWord: 'Only one name has',
  genericWord: 'Only one name has the common word',
  missingGiven: 'The first given name is among the missing words',
  homophones: 'The characters differ but sound the same, as simplified and traditional ones do',
  shortName: 'The name is short, so a difference weighs more',
  oneLetter: 'The whole names are one letter apart',
  nearWord: 'The rest agrees, and these are two letters apart',
  nearSound: 'The rest agrees, and these sound nearly alike in that script',
  otherSyllables: 'Both are Chinese names, with different syllables',
  contradiction: 'These words have no counterpart',
  tooLittle: 'The names share too little',
  unrelated: 'The names have nothing in common',
};

const quoted = (words: readonly Word[]) => `“${words.map((word) => word.written).join(' ')}”`;

function marksOf(
  { words }: Name,
  { pairings, differences, whole }: Comparison,
  side: 'ours' | 'listed',
): MarkedWords {
  const kinds = differences.map(({ kind }) => kind);
  const isAlike = whole && !kinds.includes('unrelated') && !kinds.includes('otherSyllables');
  return words.map(({ written, role }, at) => {
    const pairing = pairings.find(
      (each) => at >= each[side] && at < each[side] + (side === 'ours' ? each.ourLength : each.listedLength),
    );
    if (pairing) return { text: written, mark: pairing.likeness === 'same' ? 'same' : 'close' };
    if (role !== 'name' && role !== 'initial') return { text: written, mark: 'ignored' };
    return { text: written, mark: !isAlike ? 'different' : kinds.length === 0 ? 'same' : 'close' };
  });
}

export const scoreOf = (cost: number) => Math.min(100, Math.max(0, 100 - cost)) / 100;

export function explain(comparison: Comparison): Explanation {
  const { ours, listed, pairings, differences, whole, cost } = comparison;
  const ofWords = (whole ? [] : pairings).flatMap(({ likeness, ...at }) => {
    if (likeness === 'same') return [];
    const [one, other] = [
      ours.words.slice(at.ours, at.ours + at.ourLength),
      listed.words.slice(at.listed, at.listed + at.listedLength),
    ];
    return [
      {
        text: `${quoted(one)} and ${quoted(other)} ${WORD_REASONS[likeness]}`,
        effect: -WORD_COSTS[likeness] / 100,
      },
    ];
  });
  const ofNames = differences.map(({ kind, words = [] }) => ({
    text:
      NAME_REASONS[kind] + (words.length > 0 ? `: ${words.map((word) => quoted([word])).join(', ')}` : ''),
    effect: -NAME_COSTS[kind] / 100,
  }));
  const reasons = [...ofWords, ...ofNames];
  return {
    score: scoreOf(cost),
    reasons: reasons.length > 0 ? reasons : [{ text: 'The names are the same', effect: 0 }],
    ourWords: marksOf(ours, comparison, 'ours'),
    listedWords: marksOf(listed, comparison, 'listed'),
  };
}

export function compareNames(query: string, candidate: string, type: EntityType): Explanation {
  const comparison = compareReadings(
    screenedReadingsOf(query, type),
    screenedReadingsOf(candidate, type),
    type,
  );
  if (comparison) return explain(comparison);
  return {
    score: 0,
    reasons: [{ text: 'A name has no letter or digit', effect: -1 }],
    ourWords: [],
    listedWords: [],
  };
}
