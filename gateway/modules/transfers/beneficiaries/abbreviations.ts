/**
 * A word cut short (`Pack`), or left with only consonants after some point (`Frt`, `Natl`, `Bros`). One that keeps a
 * vowel must be three letters shorter, or `Lin` would stand for `Liang`.
 */
function abbreviates(short: string, long: string): boolean {
  const hasVowel = /.[aeiou]/.test(short);
  if (short.length < (hasVowel ? 3 : 2) || long.length - short.length < (hasVowel ? 3 : 2)) return false;
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (at === 0) return false;
  for (const letter of short.slice(at)) {
    at = long.indexOf(letter, at) + 1;
    if (at === 0 || 'aeiou'.includes(letter)) return false;
  }
  return true;
}

/** Word for word, as far as the shorter name goes. */
export function areAlikeAbbreviated(one: readonly string[], other: readonly string[]): boolean {
  return one.every((word, index) => {
    const twin = other[index] ?? word;
    return word === twin || abbreviates(word, twin) || abbreviates(twin, word);
  });
}
