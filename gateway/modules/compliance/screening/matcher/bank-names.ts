// Banks' names are short, and much alike: Maybank is one letter from a listed Waybank, and many countries have an
// Industrial Bank. So the further a bank is from the listed one, the closer its name must be.
import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { isOfTrade } from './abbreviations.js';
import type { Subject } from './identity.js';
import type { Word } from './name.js';
import type { Comparison } from './score.js';

/** In hundredths. Abroad, that allows other spellings of a sound and another legal form, but no typo. */
const MOST_COST = { whereUnknown: 10, abroad: 6 };

function isOwnWord({ role, text }: Word, isAlone: boolean): boolean {
  const stem = text.replace(/^bank|bank$/, '');
  return role === 'name' && stem.length >= (isAlone && stem === text ? 5 : 3) && !isOfTrade(stem);
}

export function mayBeBank(
  { countryCode }: Subject,
  { entry, isWeak }: { entry: ListEntry; isWeak: boolean },
  { ours, cost }: Comparison,
): boolean {
  if (entry.kind === 'vessel' || entry.kind === 'aircraft') return false;
  if (countryCode && entry.countryCodes.includes(countryCode)) return true;
  if (isWeak) return false;
  if (!countryCode || entry.countryCodes.length === 0) return cost <= MOST_COST.whereUnknown;
  const { words, tones } = ours;
  return (
    cost <= MOST_COST.abroad && (tones !== null || words.some((word) => isOwnWord(word, words.length === 1)))
  );
}
