// Whether a person who is picking whom to pay could take one name for another.
import anyAscii from 'any-ascii';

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
  return {
    marks: meant.filter(isMark).join(' '),
    whole: [...new Set([joined, words.toSorted().join(''), asDrawn(meant.join('')) || joined])],
    starts: words
      .slice(1)
      .map((_, index) => words.slice(0, index + 1).join(''))
      .filter((start) => start.length >= SHORTEST_START),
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

/** Finds what is filed under a like name, at a cost that does not grow with the number filed. */
export class NameIndex<Item> {
  private readonly filed = new Map<string, { any: Item[]; byMarks: Map<string, Item[]> }>();

  add(name: string, item: Item): void {
    const { marks, whole, starts, slips } = keysOf(name);
    for (const key of [...whole, ...starts.map((start) => `${start}…`), ...slips.map((slip) => `${slip}~`)]) {
      const entry = this.filed.get(key) ?? { any: [], byMarks: new Map<string, Item[]>() };
      const marked = entry.byMarks.get(marks) ?? [];
      entry.any.push(item);
      marked.push(item);
      this.filed.set(key, entry);
      entry.byMarks.set(marks, marked);
    }
  }

  /** The likest first, and among equals the last filed. */
  find(name: string, accepts: (item: Item) => boolean): Item | undefined {
    if (this.filed.size === 0) return undefined;
    const { marks, whole, starts, slips } = keysOf(name);
    for (const key of [
      ...whole,
      ...slips.map((slip) => `${slip}~`),
      ...starts,
      ...whole.map((each) => `${each}…`),
    ]) {
      const entry = this.filed.get(key);
      const lists = marks === '' ? [entry?.any] : [entry?.byMarks.get(marks), entry?.byMarks.get('')];
      for (const list of lists) {
        const found = list?.findLast(accepts);
        if (found) return found;
      }
    }
    return undefined;
  }
}
