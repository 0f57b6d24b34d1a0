import { abbreviationOf } from './abbreviations.js';
import { kinOf } from './given-names.js';
import type { Name, Spelling, Word } from './name.js';
import {
  anagramOf,
  asGerman,
  asUkrainian,
  broadSoundsOf,
  consonantsOf,
  differInCloseVowels,
  withinEdits,
  withoutForeignLetters,
} from './spelling.js';
import { PARTICLES } from './vocabulary.js';

/** What each difference between two words takes off the score, in hundredths. An alert allows 15 in all. */
export const WORD_COSTS = {
  same: 0,
  particle: 1,
  joined: 2,
  script: 2,
  cut: 2,
  variant: 3,
  writtenForm: 3,
  usualShort: 3,
  vowels: 4,
  shortScript: 5,
  transliteration: 6,
  broadSound: 6,
  ukrainian: 6,
  german: 6,
  foreignLetters: 6,
  initial: 7,
  nickname: 7,
  abbreviation: 7,
  typo: 8,
  swap: 8,
  looseScript: 8,
  variantTypo: 10,
  translation: 11,
  shortForm: 12,
  shortTypo: 13,
  twoTypos: 14,
} as const;
export type Likeness = keyof typeof WORD_COSTS;

/** Words of our name paired with words of the listed one. One side has several where the other joins them. */
export interface Pairing {
  readonly ours: number;
  readonly ourLength: number;
  readonly listed: number;
  readonly listedLength: number;
  readonly likeness: Likeness;
}

type Letters = Pick<Spelling, 'text' | 'consonants'>;

const startsWithVowel = (word: Letters) => /^[aeiou]/.test(word.text);

/** Persian and Urdu say as z or s what Arabic says as d or t, and many speakers say q as g. */
export const looseConsonants = (consonants: string) =>
  consonants.replace(/[dz]/g, 'd').replace(/[st]/g, 't').replace(/g/g, 'k');

/** The consonants must agree. The long vowels, which these scripts do write, tell Hasan from Husayn. */
function byConsonants(vowelless: Letters, latin: Letters): Likeness | undefined {
  if (latin.consonants === '' || startsWithVowel(vowelless) !== startsWithVowel(latin)) return undefined;
  const isSame = vowelless.consonants === latin.consonants;
  const couldBeSame = latin.consonants.length >= 3 && latin.consonants.length === vowelless.consonants.length;
  if (
    !isSame &&
    !(couldBeSame && looseConsonants(vowelless.consonants) === looseConsonants(latin.consonants))
  )
    return undefined;
  const [hasW, hasY] = [/[wv]/.test(vowelless.text), vowelless.text.includes('y')];
  if ((hasW && !/[ouwv]/.test(latin.text)) || (hasY && !/[iey]/.test(latin.text))) return undefined;
  if ((!hasW && /[wv]/.test(latin.text)) || (!hasY && /[ae][iy]|ee/.test(latin.text))) return undefined;
  if (!isSame || (!hasW && /o[ou]/.test(latin.text))) return 'looseScript';
  return latin.consonants.length < 3 ? 'shortScript' : 'script';
}

function acrossScripts(vowelless: Spelling, latin: Spelling): Likeness | undefined {
  // Two consonants are too few to allow another letter.
  const isRespelt = (text: string) =>
    byConsonants(vowelless, { text, consonants: consonantsOf(text) }) === 'script';
  return (
    byConsonants(vowelless, latin) ??
    (withoutForeignLetters(latin.text).some(isRespelt) ? 'foreignLetters' : undefined)
  );
}

export function likenessOf(one: Spelling, other: Spelling): Likeness | undefined {
  if (one.text === other.text) return 'same';
  if (one.vowelless !== other.vowelless)
    return one.vowelless ? acrossScripts(one, other) : acrossScripts(other, one);
  const shorter = Math.min(one.text.length, other.text.length);
  const longer = Math.max(one.text.length, other.text.length);
  if (shorter < 2) return undefined;
  // Without vowels, one letter is the whole difference between many names.
  if (one.vowelless) return longer >= 5 && withinEdits(one.text, other.text, 1) ? 'shortTypo' : undefined;
  if (one.sound === other.sound) return 'variant';
  if (shorter >= 5 && differInCloseVowels(one.sound, other.sound)) return 'vowels';
  if (
    one.transliterated !== other.transliterated &&
    one.consonants === other.consonants &&
    one.consonants.length >= 2 &&
    withinEdits(one.sound, other.sound, longer >> 1)
  )
    return 'transliteration';
  if (
    shorter >= 6 &&
    one.sound.length === other.sound.length &&
    asUkrainian(one.sound) === asUkrainian(other.sound)
  )
    return 'ukrainian';
  if (shorter >= 6 && asGerman(one.sound) === asGerman(other.sound)) return 'german';
  if (one.approximate !== other.approximate) {
    const sounds = broadSoundsOf(one.text);
    const shared = broadSoundsOf(other.text).filter((sound) => sounds.includes(sound));
    if (shared.some(({ length }) => length >= 2 || withinEdits(one.sound, other.sound, 2)))
      return 'broadSound';
  }
  if (withinEdits(one.text, other.text, 1))
    return longer < 5 ? 'shortTypo' : anagramOf(one.text) === anagramOf(other.text) ? 'swap' : 'typo';
  if (shorter >= 5 && withinEdits(one.sound, other.sound, 1)) return 'variantTypo';
  return shorter >= 5 && longer >= 6 && one.text[0] === other.text[0] && withinEdits(one.text, other.text, 2)
    ? 'twoTypos'
    : undefined;
}

export function isJoined(run: Spelling, word: Spelling): boolean {
  if (run.vowelless !== word.vowelless)
    return (
      word.consonants.length >= 3 && run.consonants === word.consonants && likenessOf(run, word) !== undefined
    );
  return run.sound === word.sound || (word.text.length >= 8 && differInCloseVowels(run.sound, word.sound));
}

export const SHORT_FORM_LETTERS = 3;

function likenessInName(one: Word, other: Word, areGivenNames: boolean): Likeness | undefined {
  if (one.role === 'initial' || other.role === 'initial') {
    const isOfName = one.role === 'name' || other.role === 'name';
    return isOfName && one.text[0] === other.text[0] ? 'initial' : undefined;
  }
  if (one.role === 'particle' && other.role === 'particle')
    return PARTICLES.get(one.text) === PARTICLES.get(other.text) ? 'particle' : undefined;
  if (one.role !== 'name' && other.role !== 'name') return undefined;
  // Without its vowel, Ali would be the article.
  if ([one.role, other.role].includes('particle') && (one.transliterated || other.transliterated))
    return undefined;
  const likeness = likenessOf(one, other);
  if (likeness || !areGivenNames || one.vowelless) return likeness;
  const isShortForm = one.text.startsWith(other.text) || other.text.startsWith(one.text);
  return isShortForm && Math.min(one.text.length, other.text.length) >= SHORT_FORM_LETTERS
    ? 'shortForm'
    : undefined;
}

export const shortFormOf = (one: Spelling, other: Spelling) =>
  one.vowelless || other.vowelless
    ? undefined
    : (abbreviationOf(one.text, other.text) ?? abbreviationOf(other.text, one.text));

/** What holds only for people's words, or only for firms'. */
function likenessOfType(one: Word, other: Word, isPerson: boolean): Likeness | undefined {
  if (!isPerson)
    return one.role === 'particle' || other.role === 'particle' ? undefined : shortFormOf(one, other);
  return one.role === 'name' || other.role === 'name' ? kinOf(one.text)?.get(other.text) : undefined;
}

const closer = (one?: Likeness, other?: Likeness) =>
  !one || (other && WORD_COSTS[other] < WORD_COSTS[one]) ? other : one;

function possiblePairings(ours: Name, listed: Name, isPerson: boolean): Pairing[] {
  const found: Pairing[] = [];
  const cutAt = ours.mayBeCut ? ours.words.length - 1 : -1;
  ours.words.forEach((word, at) => {
    listed.words.forEach((other, otherAt) => {
      const likeness =
        word.text === other.text
          ? 'same'
          : at === cutAt && other.text.startsWith(word.text)
            ? 'cut'
            : closer(
                likenessInName(word, other, isPerson && at + otherAt === 0),
                likenessOfType(word, other, isPerson),
              );
      if (likeness) found.push({ ours: at, ourLength: 1, listed: otherAt, listedLength: 1, likeness });
    });
    for (const run of listed.runs) {
      if (isJoined(run, word))
        found.push({ ours: at, ourLength: 1, listed: run.at, listedLength: run.length, likeness: 'joined' });
    }
  });
  for (const run of ours.runs) {
    listed.words.forEach((other, otherAt) => {
      if (isJoined(run, other))
        found.push({
          ours: run.at,
          ourLength: run.length,
          listed: otherAt,
          listedLength: 1,
          likeness: 'joined',
        });
    });
  }
  return found;
}

export const bitsOf = (at: number, length: number) => ((1 << length) - 1) << at;

/** Pairs words off in any order, the most alike first. The result is in the order of our name. */
export function align(ours: Name, listed: Name, isPerson: boolean): Pairing[] {
  const possible = possiblePairings(ours, listed, isPerson).sort(
    (one, other) => WORD_COSTS[one.likeness] - WORD_COSTS[other.likeness],
  );
  const chosen: Pairing[] = [];
  let [oursTaken, listedTaken] = [0, 0];
  for (const pairing of possible) {
    const [ourBits, listedBits] = [
      bitsOf(pairing.ours, pairing.ourLength),
      bitsOf(pairing.listed, pairing.listedLength),
    ];
    if (oursTaken & ourBits || listedTaken & listedBits) continue;
    oursTaken |= ourBits;
    listedTaken |= listedBits;
    chosen.push(pairing);
  }
  return chosen.sort((one, other) => one.ours - other.ours);
}
