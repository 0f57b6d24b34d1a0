import { isJoined, likenessOf, looseConsonants, SHORT_FORM_LETTERS, shortFormOf } from './align.js';
import { TYPO_FROM_LETTERS } from './differences.js';
import { kinOf } from './given-names.js';
import type { Name, Run, Spelling, Word } from './name.js';
import {
  anagramOf,
  asUkrainian,
  broadSoundsOf,
  consonantsOf,
  withinEdits,
  withoutForeignLetters,
} from './spelling.js';

/** One distinct word of the lists, and the names that have it. */
interface Term {
  readonly word: Spelling;
  readonly letterSet: number;
  readonly names: number[];
}

/** The terms of one length. What rules most of them out lies in flat arrays, which are quick to scan. */
interface Shelf {
  readonly terms: Term[];
  readonly letterSets: number[];
  readonly firstLetters: number[];
}

function add<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

function letterSetOf(text: string): number {
  let set = 0;
  for (let at = 0; at < text.length; at++) set |= 1 << (text.charCodeAt(at) & 31);
  return set;
}

function hasAtMost(count: 1 | 2, bits: number): boolean {
  const rest = bits & (bits - 1);
  return (count === 1 ? rest : rest & (rest - 1)) === 0;
}

const consonantKeysOf = ({ text, consonants }: Spelling) => [
  ...new Set(
    [consonants, asUkrainian(consonants), ...withoutForeignLetters(text).map(consonantsOf)].map(
      looseConsonants,
    ),
  ),
];
const stemLettersOf = ({ text }: Spelling) => letterSetOf(text.replace(/(ie)?s$/, ''));
const namingWords = (name: Name) => name.words.filter(({ role }) => role === 'name');
const isApproximate = ({ words }: Name) => words.some(({ approximate }) => approximate);
/** GRPE can be GROUPE, and Md Muhammad, though neither counts as a name. */
const isIndexed = ({ role, text }: Word) =>
  role === 'name' || role === 'generic' || kinOf(text) !== undefined;
/** A name that fills a bank's field has at least this many letters. */
const START_LETTERS = 20;
const shortFormKey = (word: Word | undefined) => word?.text.slice(0, SHORT_FORM_LETTERS) ?? '';

/** One edit, even a swap, leaves the start or the end of a string alone. */
const endsOf = (text: string, length: number) => [
  `${length}<${text.slice(0, 3)}`,
  `${length}>${text.slice(-3)}`,
];

/**
 * Finds the few names that can score near the threshold. Such a name either pairs off every word of the shorter of
 * the two (all but one, if they are as long), or has the same letters in some order, or is one letter away as a whole,
 * or shares its start or the key of another spelling.
 */
export class NameIndex {
  private readonly terms = new Map<string, Term>();
  private readonly shelves = new Map<number, Shelf>();
  private readonly termsByConsonants = new Map<string, Term[]>();
  private readonly runsByConsonants = new Map<string, { run: Run; name: number }[]>();
  private readonly byFirstLetters = new Map<string, number[]>();
  private readonly byAnagram = new Map<string, number[]>();
  private readonly byEnds = new Map<string, { text: string; name: number }[]>();
  private readonly termsByFirstLetter = new Map<string, Term[]>();
  private readonly termsByBroadSound = new Map<string, Term[]>();
  private readonly byStart = new Map<string, number[]>();
  private readonly bySpelling = new Map<string, number[]>();
  private readonly byRespelling = new Map<string, number[]>();
  private readonly wordCounts: Uint8Array;
  private readonly approximate: Uint8Array;

  constructor(
    names: readonly Name[],
    private readonly isOfPeople: boolean,
  ) {
    this.wordCounts = Uint8Array.from(names, (name) => namingWords(name).length);
    this.approximate = Uint8Array.from(names, (name) => Number(isApproximate(name)));
    names.forEach((name, id) => {
      if (name.tones === null)
        for (const word of name.words.filter(isIndexed)) this.termOf(word).names.push(id);
      if (name.latin.length > START_LETTERS) add(this.byStart, name.latin.slice(0, START_LETTERS), id);
      for (const key of name.spellings ?? []) add(this.bySpelling, key, id);
      for (const key of name.respellings ?? []) add(this.byRespelling, key, id);
      for (const run of name.runs) add(this.runsByConsonants, run.consonants, { run, name: id });
      add(this.byFirstLetters, shortFormKey(name.words[0]), id);
      for (const text of new Set([name.latin, name.core])) add(this.byAnagram, anagramOf(text), id);
      for (const text of new Set([name.letters, name.core])) {
        if (text.length >= TYPO_FROM_LETTERS - 1)
          for (const key of endsOf(text, text.length)) add(this.byEnds, key, { text, name: id });
      }
    });
  }

  /** Positions in the array that the index was built from. */
  candidatesFor(query: Name): Set<number> {
    const found = new Set<number>();
    for (const text of new Set([query.latin, query.core]))
      for (const id of this.byAnagram.get(anagramOf(text)) ?? []) found.add(id);
    for (const text of new Set([query.letters, query.core])) {
      const keys = [-1, 0, 1].flatMap((change) => endsOf(text, text.length + change));
      for (const key of keys)
        for (const near of this.byEnds.get(key) ?? [])
          if (withinEdits(text, near.text, 1)) found.add(near.name);
    }
    const sharing = [
      ...(query.spellings ?? []).map((key) => this.byRespelling.get(key)),
      ...(query.respellings ?? []).map((key) => this.bySpelling.get(key)),
      query.mayBeCut ? this.byStart.get(query.latin.slice(0, START_LETTERS)) : [],
    ];
    for (const ids of sharing) for (const id of ids ?? []) found.add(id);
    if (query.tones === null) this.addByWords(query, found);
    return found;
  }

  private addByWords(query: Name, found: Set<number>): void {
    // A word that was cut pairs with no term.
    const isLastFree = query.mayBeCut && query.words.at(-1)?.role === 'name';
    const wanted = namingWords(query).length - (isLastFree ? 1 : 0);
    const isOursApproximate = isApproximate(query);
    const paired = new Uint8Array(this.wordCounts.length);
    const lastPairedWith = new Uint8Array(this.wordCounts.length);
    const count = (id: number, part: number, words: number) => {
      if (lastPairedWith[id] === part) return;
      lastPairedWith[id] = part;
      const total = (paired[id] = (paired[id] ?? 0) + words);
      const has = this.wordCounts[id] ?? 0;
      const mayMissOne = has > 2 || (this.isOfPeople && (isOursApproximate || this.approximate[id] === 1));
      if (total >= (has === wanted && mayMissOne ? has - 1 : Math.min(wanted, has))) found.add(id);
    };

    query.words.forEach((word, at) => {
      for (const { run, name } of this.runsByConsonants.get(word.consonants) ?? [])
        if (isJoined(run, word)) count(name, at + 1, run.length);
      if (word.role === 'initial') return;
      for (const term of this.termsLike(word)) for (const id of term.names) count(id, at + 1, 1);
      if (at === 0 && wanted > 1)
        for (const id of this.byFirstLetters.get(shortFormKey(word)) ?? [])
          if ((this.wordCounts[id] ?? 0) > 1) count(id, 1, 1);
    });
    query.runs.forEach((run, at) => {
      for (const term of this.termsByConsonants.get(looseConsonants(run.consonants)) ?? []) {
        if (isJoined(run, term.word))
          for (const id of term.names) count(id, query.words.length + at + 1, run.length);
      }
    });
  }

  private termsLike(word: Spelling): Set<Term> {
    const alike = new Set(
      consonantKeysOf(word)
        .flatMap((key) => this.termsByConsonants.get(key) ?? [])
        .filter((term) => likenessOf(word, term.word)),
    );
    for (const term of this.termsStandingFor(word)) alike.add(term);
    const [letterSet, firstLetter] = [letterSetOf(word.sound), word.text.charCodeAt(0)];
    for (let length = word.sound.length - 2; length <= word.sound.length + 2; length++) {
      const { terms = [], letterSets = [], firstLetters = [] } = this.shelves.get(length) ?? {};
      for (let at = 0; at < terms.length; at++) {
        // An edit adds at most one letter and drops at most one, and two edits count only after the same first letter.
        const edits = firstLetters[at] === firstLetter ? 2 : 1;
        const theirs = letterSets[at] ?? 0;
        if (!hasAtMost(edits, letterSet & ~theirs) || !hasAtMost(edits, theirs & ~letterSet)) continue;
        const term = terms[at];
        if (term && likenessOf(word, term.word)) alike.add(term);
      }
    }
    return alike;
  }

  /** Those that likeness of spelling would not find. */
  private termsStandingFor(word: Spelling): Term[] {
    const acrossScripts = broadSoundsOf(word.text).flatMap(
      (sound) => this.termsByBroadSound.get(`${!word.approximate} ${sound}`) ?? [],
    );
    if (this.isOfPeople)
      return [
        ...acrossScripts,
        ...[...(kinOf(word.text)?.keys() ?? [])].flatMap((name) => this.terms.get(name) ?? []),
      ];
    const letterSet = stemLettersOf(word);
    const shortened = this.termsByFirstLetter.get(word.text.charAt(0))?.filter((term) => {
      // The letters of the shorter are all among those of the longer.
      const extra =
        term.word.text.length < word.text.length ? term.letterSet & ~letterSet : letterSet & ~term.letterSet;
      return hasAtMost(1, extra) && shortFormOf(word, term.word);
    });
    return [...acrossScripts, ...(shortened ?? [])];
  }

  private termOf(word: Spelling): Term {
    const key = word.vowelless ? `~${word.text}` : word.approximate ? `?${word.text}` : word.text;
    const known = this.terms.get(key);
    if (known) return known;
    const term = {
      word,
      letterSet: stemLettersOf(word),
      names: [],
    };
    this.terms.set(key, term);
    const shelf = this.shelves.get(word.sound.length) ?? { terms: [], letterSets: [], firstLetters: [] };
    this.shelves.set(word.sound.length, shelf);
    shelf.terms.push(term);
    shelf.letterSets.push(letterSetOf(word.sound));
    shelf.firstLetters.push(word.text.charCodeAt(0));
    if (!this.isOfPeople) add(this.termsByFirstLetter, word.text.charAt(0), term);
    for (const sound of broadSoundsOf(word.text))
      add(this.termsByBroadSound, `${word.approximate} ${sound}`, term);
    for (const key of consonantKeysOf(word)) add(this.termsByConsonants, key, term);
    return term;
  }
}
