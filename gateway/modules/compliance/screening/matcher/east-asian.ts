// The other ways in which a Chinese, Korean or Japanese personal name is written in Latin letters.
import type { Name } from './name.js';
import { CANTONESE, CANTONESE_FAMILIES, JAPANESE, KOREAN } from './readings.js';
import { rewrite, syllablesOf, type Rewrites } from './spelling.js';

/** Banks drop the apostrophes and the umlaut, so `ch'ü` is `chu`. */
const WADE_GILES: Rewrites = [
  [/^zi$/, 'Tzu'],
  [/^ci$/, 'Tzu'],
  [/^si$/, 'Szu'],
  [/^(zh|ch|sh|r)i$/, '$1ih'],
  [/^er$/, 'erh'],
  [/^([gkh])e$/, '$1o'],
  [/^(zh|ch|[dtnlrzcs])uo$/, '$1o'],
  [/^([gk])ui$/, '$1uei'],
  [/(i|y)an$/, '$1en'],
  [/(ie|ue|ye)$/, '$1h'],
  [/ong$/, 'ung'],
  [/^you$/, 'yu'],
  [/^(zh|j|q)/, 'Ch'],
  [/^(z|c(?!h))/, 'Ts'],
  [/^x/, 'hs'],
  [/^r/, 'j'],
  [/^b/, 'p'],
  [/^d/, 't'],
  [/^g/, 'k'],
];
const ALSO_IN_TAIWAN = new Map(
  Object.entries({
    yi: ['i'],
    yin: ['in'],
    ying: ['ing'],
    li: ['lee'],
    si: ['ssu'],
    zhuo: ['chuo'],
    luo: ['luo'],
    ge: ['ke'],
    ke: ['ke'],
    he: ['he'],
    rui: ['ruei'],
  }),
);

const inWadeGiles = (syllable: string) => [
  rewrite(syllable, WADE_GILES).toLowerCase(),
  ...(ALSO_IN_TAIWAN.get(syllable) ?? []),
];

const joinings = (parts: readonly (readonly string[])[]) =>
  parts.reduce<string[]>((starts, ways) => starts.flatMap((start) => ways.map((way) => start + way)), ['']);

function respell([family = '', ...given]: readonly string[]): string[] {
  const cantonese = CANTONESE_FAMILIES.get(family) ?? CANTONESE.get(family) ?? [];
  return [
    ...joinings([inWadeGiles(family), [' '], ...given.map(inWadeGiles)]),
    ...joinings([cantonese, [' '], ...given.map((syllable) => CANTONESE.get(syllable) ?? [])]),
  ];
}

/** A long vowel is written in several ways, or not at all, and the second part of a name can be voiced. */
const asJapanese = (letters: string) =>
  letters
    .replace(/o[ou]|oh(?![aeiou])/g, 'o')
    .replace(/uu/g, 'u')
    .replace(/g/g, 'k')
    .replace(/d/g, 't')
    .replace(/z/g, 's')
    .replace(/b/g, 'h')
    .replace(/j/g, 'shi')
    .replace(/ii/g, 'i');

/** The North, the South and each family write the same syllables differently: Ri Jong Chol is Lee Jung-chul. */
const AS_KOREAN: Rewrites = [
  [/^(lee|rhee|yi|ri)(?= )/, 'i'],
  [/^(rim|lim|yim)(?= )/, 'im'],
  [/^park(?= )/, 'pak'],
  [/^choi(?= )/, 'choe'],
  [/(?<=^\w*[aou])h(?=n? )/, ''],
  [/hui/g, 'hi'],
  [/woo/g, 'u'],
  [/ch/g, 'j'],
  [/eo|ou|eu|oo|u/g, 'o'],
  [/ee/g, 'i'],
  [/(?<!n)g/g, 'k'],
  [/b/g, 'p'],
  [/d/g, 't'],
  [/sh/g, 's'],
];
const koreanKeyOf = ([family = '', ...given]: readonly string[]) =>
  `k:${rewrite(`${family} ${given.join('')}`, AS_KOREAN)}`;
const KOREAN_FAMILIES = /^k:(kim|i|pak|joe) /;

const HANGUL = /^\p{Script=Hangul}+$/u;
const MOST_CHARACTERS = 5;
const wordsOf = ({ words }: Name) => words.filter(({ role }) => role !== 'title').map(({ text }) => text);

/** The words with the family name first, if it stands at either end. */
const turnsOf = (words: readonly string[]) => [words, [...words.slice(-1), ...words.slice(0, -1)]];

/** For a name in characters, in pinyin or of a Korean family, the keys of its other spellings. */
export function respellingsOf(name: Name): string[] {
  const words = wordsOf(name);
  if (words.length < 2 || words.length > MOST_CHARACTERS) return [];
  if (HANGUL.test(name.letters)) return [koreanKeyOf(words)];
  if (name.tones === null)
    return turnsOf(words).flatMap(([family = '', ...given]) =>
      name.isPinyin && CANTONESE_FAMILIES.has(family)
        ? respell([family, ...given.flatMap(syllablesOf)])
        : [koreanKeyOf([family, ...given])].filter((key) => given.length === 2 && KOREAN_FAMILIES.test(key)),
    );
  const readAs = (readings: ReadonlyMap<string, string[]>) =>
    name.words.map(({ written }) => readings.get(written) ?? []);
  const [koreanFamily = [], ...koreanGiven] = readAs(KOREAN);
  return [
    ...(words.length <= 3 ? respell(words) : []),
    ...koreanFamily.flatMap((family) => joinings(koreanGiven).map((given) => koreanKeyOf([family, given]))),
    ...(words.length >= 3 ? joinings(readAs(JAPANESE)).map((letters) => `j:${asJapanese(letters)}`) : []),
  ];
}

/** For a name in Latin letters, the keys under which it may be another spelling. An English given name may come with it. */
export function spellingsOf(name: Name, written: string): string[] {
  const words = wordsOf(name);
  if (name.tones !== null || words.length < 2 || words.length > 4) return [];
  // Chang Wei is pinyin as it stands, and is not Zhang Wei. Other spellings keep a given name's syllables apart.
  const mayBePinyin = (family: string) =>
    name.isPinyin && words.length === 2 && CANTONESE_FAMILIES.has(family) && !/['’]/.test(written);
  const orders =
    words.length < 4
      ? turnsOf(words)
      : [words.slice(1), words.slice(0, -1), ...turnsOf(words.slice(1)).slice(1)];
  return orders.flatMap(([family = '', ...given]) => [
    ...(mayBePinyin(family) ? [] : [`${family} ${given.join('')}`]),
    koreanKeyOf([family, ...given]),
    ...(words.length === 2 ? [`j:${asJapanese(family + given.join(''))}`] : []),
  ]);
}
