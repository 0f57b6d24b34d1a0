// Which of a statement's lines are new, when files repeat, overlap, or give the same days in another format.
import type { Line, Span } from './store.js';

export type Given = Pick<
  Line,
  'format' | 'day' | 'valueDate' | 'minor' | 'reference' | 'bankReference' | 'counterparty' | 'description'
>;

const textOf = (line: Given) => `${line.reference}\n${line.description}`;

/** From the surest sign that two lines of one day and amount are the same, to the least. Each gives a key, or none. */
const SIGNS: readonly ((line: Given, format: string, isKnown: boolean) => string | undefined)[] = [
  (line) => line.bankReference || undefined,
  // The same text, where one of the two files leaves the bank's reference out.
  (line, format, isKnown) =>
    line.format === format && !(isKnown && line.bankReference) ? textOf(line) : undefined,
  (line, format, isKnown) =>
    line.format === format && (isKnown || !line.bankReference) ? textOf(line) : undefined,
  // Another format words the same line differently.
  (line, format, isKnown) => (isKnown && line.format === format ? undefined : 'any'),
];

/**
 * Each known line accounts for at most one given line, so two identical fees stay two, and a later file with three adds one.
 * A statement that `continues` the last one repeats nothing, unless the bank's own reference says so.
 */
export function newLines(given: readonly Given[], known: readonly Given[], continues: boolean): Given[] {
  const format = given[0]?.format ?? '';
  let [left, unclaimed] = [[...given], [...known]];
  for (const sign of continues ? SIGNS.slice(0, 1) : SIGNS) {
    const keyOf = (line: Given, isKnown: boolean) => {
      const key = sign(line, format, isKnown);
      return key === undefined ? undefined : `${line.day} ${line.minor} ${key}`;
    };
    const waiting = new Map<string | undefined, Given[]>();
    for (const line of unclaimed) {
      const key = keyOf(line, true);
      if (!waiting.get(key)?.push(line)) waiting.set(key, [line]);
    }
    left = left.filter((line) => {
      const key = keyOf(line, false);
      return key === undefined || !waiting.get(key)?.pop();
    });
    unclaimed = [...waiting.values()].flat();
  }
  return left;
}

/** It starts on the balance at which the latest statement ended, and no statement of its days started there too. */
export function continuesFrom(spans: readonly Span[], next: Span): boolean {
  const latest = spans.at(-1);
  if (!latest || next.openingMinor === null) return false;
  if (spans.some(({ openingMinor, toDay }) => openingMinor === next.openingMinor && toDay >= next.fromDay))
    return false;
  return latest.closingMinor === next.openingMinor && latest.toDay <= next.fromDay;
}
