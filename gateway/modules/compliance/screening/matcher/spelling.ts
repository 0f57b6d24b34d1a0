/** Whether at most `limit` insertions, deletions, replacements or swaps of neighbours turn one into the other. */
export function withinEdits(one: string, other: string, limit: number, from = 0, otherFrom = 0): boolean {
  let [i, j] = [from, otherFrom];
  if (Math.abs(one.length - i - (other.length - j)) > limit) return false;
  while (i < one.length && j < other.length && one.charCodeAt(i) === other.charCodeAt(j)) {
    i++;
    j++;
  }
  if (i === one.length || j === other.length) return true;
  if (limit === 0) return false;
  return (
    withinEdits(one, other, limit - 1, i + 1, j + 1) ||
    withinEdits(one, other, limit - 1, i + 1, j) ||
    withinEdits(one, other, limit - 1, i, j + 1) ||
    (one[i] === other[j + 1] && one[i + 1] === other[j] && withinEdits(one, other, limit - 1, i + 2, j + 2))
  );
}

export const anagramOf = (text: string) => [...text].sort().join('');

export type Rewrites = readonly (readonly [RegExp, string])[];
export const rewrite = (word: string, rules: Rewrites) =>
  rules.reduce((text, [from, to]) => text.replace(from, to), word);

/** Abdul Rahman, Abdel Rahman and Abdurrahman have one article. */
const ARTICLE = [/^abd[aeiou]+(?:l|([rsndzt])(?=\1))/, 'abdal'] as const;

const SOUNDS: Rewrites = [
  ARTICLE,
  [/ph/g, 'f'],
  [/s(?:hch|ch)/g, 'sh'],
  [/t(?:ch|sh)/g, 'ch'],
  [/d?zh|dj/g, 'j'],
  [/kh/g, 'h'],
  [/([gdt])h/g, '$1'],
  [/tz/g, 'ts'],
  [/ck|q|c(?!h)/g, 'k'],
  [/x/g, 'ks'],
  [/w/g, 'v'],
  [/y|(?<=[aeiouy])j(?![aeiou])/g, 'i'],
  [/ou|oo/g, 'u'],
  [/ee/g, 'i'],
  [/(?<=[^aeiou][ou])e(?=[^aeiou])|(?<=^o)e|(?<=o)h(?=n)/g, ''],
  [/(?<=^|[aeiou])ie/g, 'e'],
  [/(?<=[oe])ff$/, 'v'],
  [/(?<=..[aeiou])h$/, ''],
  [/(\D)\1+/g, '$1'],
];

/** One spelling for the ways in which languages write a sound: Aleksey and Alexei both give `aleksei`. */
export const soundOf = (word: string) => rewrite(word, SOUNDS);

const CONSONANTS: Rewrites = [
  ARTICLE,
  [/ph/g, 'f'],
  [/x/g, 'ks'],
  [/tz/g, 'ts'],
  [/s?[cs]h/g, 'x'],
  [/([kgdt])h/g, '$1'],
  [/d?j/g, 'g'],
  [/[cq]/g, 'k'],
  [/p/g, 'b'],
  [/[aeiouwyv]/g, ''],
  [/(?<=.)h$/, ''],
  [/(\D)\1+/g, '$1'],
];

/** What Arabic and Hebrew write of a word: Mohammed and محمد both give `mhmd`. */
export const consonantsOf = (word: string) => rewrite(word, CONSONANTS);

export const asUkrainian = (word: string) => word.replaceAll('g', 'h');

/** German writes the Russian y as j, zh as sch and z as s. This takes a word's sound. */
export const asGerman = (sound: string) =>
  sound
    .replace(/^[ij](?=[aeiou])/, '')
    .replaceAll('sh', 'j')
    .replaceAll('z', 's');

const FOREIGN_LETTERS = [
  [/v/g, ['f', 'b']],
  [/p(?!h)/g, ['f']],
  [/(?<!s)ch/g, ['k', 'h']],
  [/(?<=[aeiou])s(?=e$|e[^aeiouy]h?$)/g, ['z']],
  [/ohn/g, ['on']],
  [/(?<=^|n)j/g, ['y']],
] as const;

/** Arabic has no p, v or ch, and Hebrew one letter for p and f, so a word that has them is written with others. Jacob's j is their y. */
export const withoutForeignLetters = (word: string) =>
  FOREIGN_LETTERS.reduce(
    (all, [letter, ways]) =>
      word.search(letter) < 0
        ? all
        : all.flatMap((each) => [each, ...ways.map((way) => each.replace(letter, way))]),
    [word],
  ).slice(1);

const KOREAN: Rewrites = [
  [/^g/, 'k'],
  [/^b/, 'p'],
  [/eo/g, 'o'],
  [/eu/g, 'u'],
];

/** Personal names keep an older romanisation than the official one, in which a table writes 김 as `gim`. */
export const asKoreansWrite = (syllable: string) => rewrite(syllable, KOREAN);

const CLOSE_VOWELS = new Set(['ae', 'ea', 'ei', 'ie', 'ou', 'uo']);

/** Mohamed and Muhamad: the vowels that transliterations disagree on, and nothing else. */
export function differInCloseVowels(one: string, other: string): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) {
    if (one[at] !== other[at] && !CLOSE_VOWELS.has(one.charAt(at) + other.charAt(at))) return false;
  }
  return true;
}

const FINALS = 'i[ao]ng|uang|[aeio]ng|ia[no]|ua[in]|[aeu]i|ao|[oi]u|[aeiu]n|[iu][ae]|uo|[aeiou]';
const SYLLABLE = `(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:${FINALS})|a(?:ng|[ino])|ou|er)`;
const [ONE, TWO] = [new RegExp(`^${SYLLABLE}$`), new RegExp(`^${SYLLABLE}{1,2}$`)];

/** A Chinese personal name in pinyin: one syllable of family name, at either end, and one or two of given name. */
export function isPinyinName(words: readonly string[]): boolean {
  if (words.length === 3) return words.every((word) => ONE.test(word));
  return words.length === 2 && words.every((word) => TWO.test(word)) && words.some((word) => ONE.test(word));
}

const FIRST_OF_TWO = new RegExp(`^(${SYLLABLE})(${SYLLABLE})$`);

/** A given name in pinyin, as its one or two syllables. */
export const syllablesOf = (word: string) =>
  ONE.test(word) ? [word] : (FIRST_OF_TWO.exec(word)?.slice(1) ?? [word]);

const BROAD_SOUNDS: Rewrites = [
  [/ph/g, 'f'],
  [/x/g, 'ks'],
  [/ng(?![aeiou])/g, 'n'],
  [/[aeiouyhw]/g, ''],
  [/[qg]/g, 'k'],
  [/[dszj]/g, 't'],
  [/[pf]/g, 'b'],
  [/l/g, 'r'],
  [/m/g, 'n'],
];

/** Each of these letters has two sounds, and an r can be silent. */
const EITHER = [
  ['c', 'k', 't'],
  ['v', 'b', ''],
  ['r', 'r', ''],
] as const;

/** Kana, Thai and the Indian scripts add and drop vowels, and lack some consonants: Martin and マルチン both give `nrtn`. */
export function broadSoundsOf(word: string): string[] {
  const sounds = EITHER.reduce(
    (all, [letter, ...ways]) =>
      all[0]?.includes(letter) ? all.flatMap((each) => ways.map((way) => each.replaceAll(letter, way))) : all,
    [rewrite(word, BROAD_SOUNDS)],
  );
  return sounds
    .map((sound) => sound.replace(/(.)\1+/g, '$1'))
    .filter((sound, at) => sound.length >= (at === 0 ? 1 : 2));
}
