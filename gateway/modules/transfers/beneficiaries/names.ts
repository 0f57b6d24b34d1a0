// Whether a person who is picking whom to pay could take one name for another.
import anyAscii from 'any-ascii';
import { areAlikeAbbreviated } from './abbreviations.js';

/** Cyrillic and Greek letters that are drawn like Latin ones, each before its twin. Transliteration goes by sound. */
const TWINS = new Map(
  [...'аaвbеeкkмmнhоoрpсcтtуyхxіiјjѕsαaβbεeζzηhιiκkμmνnοoρpτtυyχx'.matchAll(/(.)(.)/gu)].map(
    ([, letter, twin]) => [letter, twin],
  ),
);
const SAYS_NOTHING = new Set(
  `the and mr mrs ms miss dr pty ltd limited proprietary pl pte co company corp corporation inc incorporated llc llp plc
  gmbh ag sa sarl srl spa bv nv kk sdn bhd pvt new old updated account acct`.split(/\s+/),
);
/** So many unrelated names begin with one of these that it says nothing alone: `Euro Co` is not `Euro Hay`. */
const COMMON_STARTS = new Set(
  `euro asia asian pacific global world international national united general australia australian aussie china
  north northern south southern east eastern west western central city metro coastal first golden royal`.split(
    /\s+/,
  ),
);
/** What is added to a name to make another account of it seem ordinary. */
const OF_ACCOUNTS = /^(pay|account|remit|bill|receiv|financ|bank|group|holding)/;
/** A shorter name is too often the start of, or one letter from, an unrelated one. */
const SHORTEST_START = 4;
const SHORTEST_MISSPELT = 8;

interface NameKeys {
  /** What tells `Unit 4` from `Unit 5`, and `J Smith` from `K Smith`. */
  readonly marks: string;
  readonly whole: readonly string[];
  /** The name cut short after each word. */
  readonly starts: readonly string[];
  /** The name, and the name without each of its letters. Two names that are one slip apart share one of these. */
  readonly slips: readonly string[];
  /** As they are spelt. */
  readonly words: readonly string[];
  /** Of the first two words, which abbreviating them leaves as they are. */
  readonly initials: string | undefined;
}

const asDrawn = (word: string) =>
  word.replace(/0/g, 'o').replace(/[1i]/g, 'l').replace(/5/g, 's').replace(/rn/g, 'm').replace(/vv/g, 'w');

function keysOf(name: string): NameKeys {
  const latin = anyAscii(name.toLowerCase().replace(/\P{ASCII}/gu, (letter) => TWINS.get(letter) ?? letter));
  const all =
    latin
      .toLowerCase()
      .replace(/\bp\/l\b|(?<=\b[a-z])\.(?=[a-z]\b)|'/g, '')
      .match(/[a-z\d]+/g) ?? [];
  const meant = all.filter((word) => !SAYS_NOTHING.has(word));
  const isMark = (word: string) => /^(\d+|.)$/.test(word);
  const telling = meant.filter((word) => !isMark(word));
  const words = (telling.length > 0 ? telling : all).map(asDrawn);
  const joined = words.join('');
  const [first = '', second] = telling;
  const isCommon = COMMON_STARTS.has(first) && !OF_ACCOUNTS.test(second ?? '');
  const startsOf = (list: string[]) => list.slice(1).map((_, index) => list.slice(0, index + 1).join(''));
  // Such a name is told by its legal form too.
  const inFull = isCommon ? all.map(asDrawn) : words;
  return {
    words: telling,
    initials: second && `${first.charAt(0)}.${second.charAt(0)}.`,
    marks: meant.filter(isMark).join(' '),
    whole: [
      ...new Set([joined, words.toSorted().join(''), asDrawn(meant.join('')) || joined, inFull.join('')]),
    ],
    starts: [...new Set([...startsOf(words), ...startsOf(inFull)])].filter(
      (start) => start.length >= SHORTEST_START && !(isCommon && start === words[0]),
    ),
    slips:
      joined.length < SHORTEST_MISSPELT
        ? []
        : [joined, ...[...joined].map((_, at) => joined.slice(0, at) + joined.slice(at + 1))],
  };
}

/** Apart from case, punctuation and legal form. */
export function isSameName(one: string, other: string): boolean {
  const [first, second] = [keysOf(one), keysOf(other)];
  return first.marks === second.marks && first.whole[0] === second.whole[0];
}

interface Filed<Item> {
  readonly item: Item;
  readonly words: readonly string[];
}

/** Finds what is filed under a like name. Only those that share its initials are compared one by one. */
export class NameIndex<Item> {
  private readonly filed = new Map<string, { any: Filed<Item>[]; byMarks: Map<string, Filed<Item>[]> }>();

  add(name: string, item: Item): void {
    const { marks, whole, starts, slips, words, initials } = keysOf(name);
    const keys = [...whole, ...starts.map((start) => `${start}…`), ...slips.map((slip) => `${slip}~`)];
    const filed = { item, words };
    for (const key of initials ? [...keys, initials] : keys) {
      const entry = this.filed.get(key) ?? { any: [], byMarks: new Map<string, Filed<Item>[]>() };
      const marked = entry.byMarks.get(marks) ?? [];
      entry.any.push(filed);
      marked.push(filed);
      this.filed.set(key, entry);
      entry.byMarks.set(marks, marked);
    }
  }

  /** The likest first, and among equals the last filed. */
  find(name: string, accepts: (item: Item) => boolean): Item | undefined {
    if (this.filed.size === 0) return undefined;
    const { marks, whole, starts, slips, words, initials } = keysOf(name);
    const keys = [
      ...whole,
      ...slips.map((slip) => `${slip}~`),
      ...starts,
      ...whole.map((each) => `${each}…`),
    ];
    for (const key of initials ? [...keys, initials] : keys) {
      const entry = this.filed.get(key);
      const lists = marks === '' ? [entry?.any] : [entry?.byMarks.get(marks), entry?.byMarks.get('')];
      for (const list of lists) {
        const found = list?.findLast(
          (each) => (key !== initials || areAlikeAbbreviated(words, each.words)) && accepts(each.item),
        );
        if (found) return found.item;
      }
    }
    return undefined;
  }
}
