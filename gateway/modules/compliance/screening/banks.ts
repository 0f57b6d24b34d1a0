import { uniqBy } from 'es-toolkit/array';
import { compact } from '#shared/identifiers/check';
import type { Match } from '#shared/modules/compliance/screening/match';
import type { Party } from '#shared/modules/compliance/screening/party';
import { isBic, shortBicOf } from './matcher/identity.js';

/** A branch is its bank, as in `Karsovia Bank, Lima Branch` or `Lima Branch of Karsovia Bank`. */
const BRANCH =
  /^.*\bbranch of\s(?:the\s)?|(?:\s*[,(]|\s-\s)[^,(]*\b(?:branch|office)\b.*|(?<=银行|銀行).*[分支]行$/i;
const LAST_WORDS_OF_BRANCH = /^(.+?)(?:\s(\S+))?\s(?:sub-?)?branch$/i;
const BANK = /ban[ckq]/i;
const UNFINISHED = /^(the )?(bank|banc[ao]|banque)$|\s(of|for|and|&|de|del|di|do|du)$/i;
const CONTINUES = /^(of|for|and|&|de|del|di|do|du)$/i;
const MOST_WORDS_OF_PLACE = 3;
/** What is left of a name must be a listed one, but for a legal form or the order of its words. */
const LEAST_SCORE_WHEN_CUT = 0.98;
const CUT = { text: 'The last words are read as the place of a branch', effect: 0 };

/** The word before `Branch` is a town, unless the bank's name needs it, as in `Bank Karsovia Branch`. */
function withoutBranch(written: string): string {
  const name = written.replace(BRANCH, '').trim();
  const [, start = name, last] = LAST_WORDS_OF_BRANCH.exec(name) ?? [];
  return last && (UNFINISHED.test(start) || UNFINISHED.test(last)) ? `${start} ${last}` : start;
}

/** The bank of a payee or a payer, as a party of its own, if its name or its BIC is known. */
export function bankOf({ role, bankName, bankCode, account }: Party): Party | undefined {
  const code = compact(account?.bankCode ?? bankCode ?? '');
  const idNumber = isBic(code) ? shortBicOf(code) : null;
  const name = withoutBranch(bankName ?? '') || idNumber;
  if (role === 'bank' || !name) return undefined;
  return {
    role: 'bank',
    name,
    idNumber,
    countryCode: idNumber?.slice(4, 6) ?? account?.countryCode,
    account,
  };
}

/** A branch is often written with only its place, as in `Karsovia Bank Buenos Aires`, so a bank is also tried without. */
export function shorterNamesOf(party: Party): Party[] {
  if (party.role !== 'bank') return [];
  const words = party.name.split(/[\s,()]+/).filter((word) => /[\p{L}\p{N}&]/u.test(word));
  return words.flatMap((next, at) => {
    const name = words.slice(0, at).join(' ');
    const isWhole = BANK.test(name) && !UNFINISHED.test(name) && !CONTINUES.test(next);
    return isWhole && words.length - at <= MOST_WORDS_OF_PLACE ? { ...party, name, idNumber: null } : [];
  });
}

/** A party's own matches, and any other entry that one of its shorter names is. */
export function withShorterNames<Found extends Pick<Match, 'score' | 'reasons' | 'entryHash'>>(
  party: Party,
  matchesOf: (subject: Party) => Found[],
): Found[] {
  const whenCut = shorterNamesOf(party)
    .flatMap((shorter) => matchesOf(shorter))
    .filter(({ score }) => score >= LEAST_SCORE_WHEN_CUT)
    .map((match) => ({ ...match, reasons: [...match.reasons, CUT] }));
  const own = matchesOf(party);
  const others = whenCut.filter((match) => !own.some(({ entryHash }) => entryHash === match.entryHash));
  return [...own, ...uniqBy(others, ({ entryHash }) => entryHash)];
}
