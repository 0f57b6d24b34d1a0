const MOST_WORDS = 40;
const LONGEST_NAME = 6;

/** What banks write around a name. */
const BANK_WORDS =
  /\b(?:transfer|tfr|payment|deposit|direct credit|osko|npp|from|ref|reference|invoice|inv)\b/giu;
/** References, dates and amounts. */
const CODES = /\S*\d\S*|\b[A-Z]{2}-\w{8}\b/gu;

/** The runs of words in a statement's text that could be a name. A lone word counts only where it stands alone. */
export function phrasesIn(text: string): string[] {
  const words = text
    .replace(/[/|:;]/g, ' | ')
    .replace(CODES, '|')
    .replace(BANK_WORDS, '|')
    .split(/\s+/u);
  const runs = words
    .slice(0, MOST_WORDS)
    .join(' ')
    .split('|')
    .map((run) => run.trim().split(' '));
  const phrases = runs.flatMap((run) => [
    run,
    ...run.flatMap((_, from) =>
      Array.from({ length: LONGEST_NAME - 1 }, (__, more) => run.slice(from, from + more + 2)).filter(
        ({ length }) => length > 1,
      ),
    ),
  ]);
  return [...new Set(phrases.map((phrase) => phrase.join(' ')))].filter((phrase) => /\p{L}/u.test(phrase));
}
