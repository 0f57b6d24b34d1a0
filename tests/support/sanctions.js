// The outside lists and labelled pairs, and seeded names to try against them. Tests and the benchmark share these.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { base, en, en_AU, ar, zh_CN, Faker } from '@faker-js/faker';
import { pinyin } from 'pinyin-pro';

export const LIST_FILES = {
  ofac: ['ofac/sdn.csv', 'ofac/alt.csv', 'ofac/add.csv'],
  un: ['un/consolidated.xml'],
  dfat: ['dfat/regulation8_consolidated.xlsx'],
};

export const sanctionsFile = (name) =>
  fs.readFileSync(path.join(process.env.REFERENCE_DATA, 'banking/sanctions', name));
export const filesOf = (source) => LIST_FILES[source].map((name) => ({ name, content: sanctionsFile(name) }));

/** Two pairs in five, by a hash of the query. The matcher's rules were written without looking at them. */
export const isHeldOut = ({ query }) => createHash('sha256').update(query.toLowerCase()).digest()[0] % 5 < 2;

export function fakerFor(locale, seed) {
  const faker = new Faker({ locale: [locale, en, base] });
  faker.seed(seed);
  return faker;
}

function inPinyin(faker) {
  const spell = (characters, surname) =>
    pinyin(characters, { toneType: 'none', type: 'array', surname }).join('');
  return `${spell(faker.person.lastName(), 'head')} ${spell(faker.person.firstName(), 'off')}`;
}

const ORDINARY = {
  australian: [en_AU, (faker) => faker.person.fullName()],
  company: [en_AU, (faker) => faker.company.name()],
  pinyin: [zh_CN, inPinyin],
  chinese: [zh_CN, (faker) => faker.person.lastName() + faker.person.firstName()],
  chineseCompany: [zh_CN, (faker) => faker.company.name()],
  arabic: [ar, (faker) => `${faker.person.firstName()} ${faker.person.lastName()}`],
};

export const ORDINARY_KINDS = Object.keys(ORDINARY);

export function ordinaryNames(kind, count, seed = 1) {
  const [locale, make] = ORDINARY[kind];
  const faker = fakerFor(locale, seed);
  return Array.from({ length: count }, () => make(faker));
}

/** One letter dropped, added, replaced or swapped with the next, anywhere in the name. */
export function withTypo(faker, name) {
  const letters = [...name];
  const places = letters.flatMap((letter, at) => (/\p{L}/u.test(letter) ? [at] : []));
  const at = faker.helpers.arrayElement(places);
  const other = /[a-z]/i.test(letters[at])
    ? faker.string.alpha({ casing: 'lower' })
    : letters[faker.helpers.arrayElement(places)];
  const [taken, ...given] = faker.helpers.arrayElement([
    [1],
    [0, other],
    [1, other],
    [2, letters[at + 1] ?? '', letters[at]],
  ]);
  return letters.toSpliced(at, taken, ...given).join('');
}

export function reordered(faker, name) {
  const words = name.replaceAll(',', ' ').split(/\s+/).filter(Boolean);
  const shuffled = faker.helpers.shuffle(words);
  return (shuffled.join() === words.join() ? words.toReversed() : shuffled).join(' ');
}

/** Cut at 35 characters. A firm's last long word, unless it is its first, also loses its vowels. */
export function asBanksWrite(_, name, { kind }) {
  const withoutVowels = (rest) => (kind === 'person' ? rest : rest.replace(/[aeiou]/gi, ''));
  return name
    .replace(/(?<=\s[a-z])[a-z]{7,}(?=[^a-z]*$)/i, withoutVowels)
    .slice(0, 35)
    .trim();
}

/** Seeded names and aliases of eight or more letters, each with its entry. */
export function listedNames(faker, entries, count) {
  const all = entries.flatMap((entry) => [entry.name, ...entry.aliases].map((name) => ({ entry, name })));
  return faker.helpers.arrayElements(
    all.filter(({ name }) => name.match(/\p{L}/gu)?.length >= 8),
    count,
  );
}
