import anyAscii from 'any-ascii';
import editDistance from 'damerau-levenshtein';
import type { EntityType } from '#shared/screening/party';

export const MATCH_THRESHOLD = 0.85;

const LEGAL_FORMS = new Set(
  'ab ag bv co company corp corporation fze gmbh inc incorporated jsc limited llc llp ltd nv oao ooo plc pte pty sa sarl spa srl the'.split(
    ' ',
  ),
);

/** What each word that only the longer name has takes off the score. People drop middle names; firms rarely drop words. */
const EXTRA_WORD_PENALTY: Record<EntityType, number> = { person: 0.04, organisation: 0.12 };

function wordsOf(name: string, entityType: EntityType): string[] {
  const words = anyAscii(name)
    .toLowerCase()
    .replace(/['`]/g, '')
    .replace(/\b([a-z])\.(?=[a-z]\b)/g, '$1')
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
  const distinctive = entityType === 'organisation' ? words.filter((word) => !LEGAL_FORMS.has(word)) : words;
  return distinctive.length > 0 ? distinctive : words;
}

function likeness(one: string, other: string): number {
  if (one === other) return 1;
  if (/\d/.test(one + other)) return 0;
  if (Math.min(one.length, other.length) === 1) return one[0] === other[0] ? 0.75 : 0;
  const [edits, length] = [editDistance(one, other).steps, Math.max(one.length, other.length)];
  if (edits === 1 && length >= 4) return 0.9;
  return edits === 2 && length >= 8 ? 0.8 : 0;
}

/** Pairs words off in any order, the most alike first, and sums their likeness. */
function alignedLikeness(shorter: readonly string[], longer: readonly string[]): number {
  const candidates = shorter.flatMap((one, row) =>
    longer.map((other, column) => ({ row, column, value: likeness(one, other) })),
  );
  const [rows, columns] = [new Set<number>(), new Set<number>()];
  let total = 0;
  for (const { row, column, value } of candidates.sort((a, b) => b.value - a.value)) {
    if (rows.has(row) || columns.has(column)) continue;
    rows.add(row);
    columns.add(column);
    total += value;
  }
  return total;
}

/** From 0 to 1. `Tomas Verano` against `VERANO QUILES, Tomas` pairs two words exactly and leaves one over: 0.96. */
export function scoreNames(query: string, candidate: string, entityType: EntityType): number {
  const [one, other] = [wordsOf(query, entityType), wordsOf(candidate, entityType)];
  const [shorter, longer] = one.length <= other.length ? [one, other] : [other, one];
  if (shorter.length === 0) return 0;
  if (shorter.join('') === longer.join('')) return 1;

  // One word in common with a longer name says too little.
  const penalty =
    (longer.length - shorter.length) * (shorter.length === 1 ? 0.4 : EXTRA_WORD_PENALTY[entityType]);
  const score = alignedLikeness(shorter, longer) / shorter.length - penalty;
  return Math.max(0, Math.round(score * 100) / 100);
}
