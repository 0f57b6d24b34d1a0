import { TRADE_WORDS } from './vocabulary.js';

function hasInOrder(long: string, letters: string): boolean {
  let from = 0;
  for (const letter of letters) if ((from = long.indexOf(letter, from) + 1) === 0) return false;
  return true;
}

const TWO_LETTERS = new Map(Object.entries({ bk: 'bank', tr: 'trading', sv: 'service' }));

const singular = (word: string) =>
  word.endsWith('ies') ? `${word.slice(0, -3)}y` : word.endsWith('s') ? word.slice(0, -1) : word;

export const isOfTrade = (word: string) => TRADE_WORDS.has(singular(word));

/**
 * Whether a clerk could write `short` for `long`: its start (COMM), its start and its last letter (ENGG), or its first
 * letter and some of its consonants (SRVCES, TRDG). Words of trade are shortened so often that they may be shortened more.
 */
export function abbreviationOf(short: string, long: string): 'usualShort' | 'abbreviation' | undefined {
  if (short.length >= long.length || short[0] !== long[0]) return undefined;
  if (short.length < 3) return TWO_LETTERS.get(short) === singular(long) ? 'usualShort' : undefined;
  if (!hasInOrder(singular(long), singular(short))) return undefined;
  const stem = singular(short);
  if (stem === singular(long)) return isOfTrade(long) ? 'usualShort' : undefined;
  // PORT is a word of its own, and no short form of PORTFOLIO.
  if (/\d/.test(long) || TRADE_WORDS.has(stem)) return undefined;
  const isStart = long.startsWith(short) || (stem.length >= 3 && long.startsWith(stem));
  const isSkeleton = !/[aeiou]/.test(short.slice(1).replace(/(?<=...)es$/, '')) && hasInOrder(long, short);
  if (isOfTrade(long)) {
    const isContracted =
      /^.[aeiou]?[^aeiou]{3,}|^...+[^aeiou]{2}$/.test(stem) && singular(long).endsWith(stem.slice(-1));
    return isStart || isSkeleton || isContracted ? 'usualShort' : undefined;
  }
  const dropped = long.length - short.length;
  return (isStart && short.length >= 4 && dropped >= 3) || (isSkeleton && short.length >= 4)
    ? 'abbreviation'
    : undefined;
}
