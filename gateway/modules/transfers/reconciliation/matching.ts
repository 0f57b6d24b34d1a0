// The rules of automatic matching. Each needs the same currency and the exact amount, and says why it matched.
import { DAY_MS } from '#shared/calendar/date';
import { nameKeyOf } from '#shared/text/fold';
import { referencesIn } from '#gateway/platform/records/reference';
import type { Entry, Line } from './store.js';

export type OpenLine = Pick<
  Line,
  'id' | 'currency' | 'minor' | 'day' | 'reference' | 'description' | 'counterparty' | 'creditReference'
>;
export type OpenEntry = Pick<
  Entry,
  | 'id'
  | 'currency'
  | 'minor'
  | 'day'
  | 'reference'
  | 'counterparty'
  | 'creditReference'
  | 'fileReference'
  | 'causeKind'
  | 'causeStep'
>;

export interface Pairing {
  readonly lines: readonly OpenLine[];
  readonly entries: readonly OpenEntry[];
  readonly reason: string;
}

const [RECORD_PREFIXES, FILE_PREFIXES] = [
  ['PY', 'DP', 'RF', 'CT'],
  ['BF', 'DF'],
];
const NEAR_DAYS = 3;

export function quotedOn(
  line: Pick<Line, 'reference' | 'description'>,
  prefixes: readonly string[] = [...RECORD_PREFIXES, ...FILE_PREFIXES],
): string[] {
  const text = `${line.reference} ${line.description}`;
  return [...new Set(prefixes.flatMap((prefix) => referencesIn(text, prefix)))];
}

export const totalOf = (items: readonly { minor: bigint }[]) =>
  items.reduce((sum, { minor }) => sum + minor, 0n);
export const daysBetween = (one: string, other: string) =>
  Math.abs(Date.parse(one) - Date.parse(other)) / DAY_MS;

interface Rule {
  /** The keys that it may have. Letters can spell a reference by chance, so only those that an entry has count. */
  ofLine(line: OpenLine): readonly (string | null)[];
  ofEntry(entry: OpenEntry): string | null | undefined;
  pair(lines: OpenLine[], entries: OpenEntry[], key: string): Pairing[];
}

/** Items that share a reference: one line for all the entries, equal amounts one to one, or one item for the rest on the other side. */
function byReference(says: (key: string) => string): Rule['pair'] {
  return (lines, entries, key) => {
    const summed = (some: OpenLine[], others: OpenEntry[]): Pairing[] => {
      if (Math.min(some.length, others.length) !== 1 || totalOf(some) !== totalOf(others)) return [];
      const count = some.length + others.length - 1;
      return [
        {
          lines: some,
          entries: others,
          reason: `${says(key)}, and ${count === 1 ? 'the amounts are equal' : `${count} items add up to it`}`,
        },
      ];
    };
    const whole = summed(lines, entries);
    if (whole.length > 0) return whole;

    const left = [...entries];
    const pairs: Pairing[] = [];
    const unpaired = lines.filter((line) => {
      const at = left.findIndex((entry) => entry.minor === line.minor);
      return at === -1 || !pairs.push(...summed([line], left.splice(at, 1)));
    });
    const ofSign = (sign: bigint) =>
      summed(
        unpaired.filter(({ minor }) => minor * sign > 0n),
        left.filter(({ minor }) => minor * sign > 0n),
      );
    return [...pairs, ...ofSign(1n), ...ofSign(-1n)];
  };
}

const RULES: readonly Rule[] = [
  {
    ofLine: (line) => [line.creditReference],
    ofEntry: (entry) => entry.creditReference,
    pair: byReference(() => "The bank's reference is the same"),
  },
  {
    ofLine: (line) => quotedOn(line, RECORD_PREFIXES),
    ofEntry: (entry) => entry.reference,
    pair: byReference((key) => `The line quotes ${key}`),
  },
  {
    ofLine: (line) => quotedOn(line, FILE_PREFIXES),
    // What comes back later does not belong to the file's total.
    ofEntry: ({ causeStep, fileReference }) =>
      causeStep === 'returned' || causeStep === 'dishonoured' ? undefined : fileReference,
    pair: byReference((key) => `The line quotes the file ${key}`),
  },
  {
    ofLine: (line) =>
      line.creditReference === null && quotedOn(line).length === 0 && nameKeyOf(line.counterparty)
        ? [`${line.minor} ${nameKeyOf(line.counterparty)}`]
        : [],
    ofEntry: (entry) => `${entry.minor} ${nameKeyOf(entry.counterparty)}`,
    pair: ([line, ...moreLines], [entry, ...moreEntries]) =>
      line &&
      entry &&
      moreLines.length + moreEntries.length === 0 &&
      daysBetween(line.day, entry.day) <= NEAR_DAYS
        ? [
            {
              lines: [line],
              entries: [entry],
              reason: `The amount and the name are the same, within ${NEAR_DAYS} days, and nothing else is like them`,
            },
          ]
        : [],
  },
  {
    ofLine: (line) => quotedOn(line, ['PY']),
    ofEntry: ({ causeKind, causeStep, reference }) =>
      causeKind === 'payment' && (causeStep === 'completed' || causeStep === 'reversed')
        ? reference
        : undefined,
    pair: (lines, entries, key) =>
      lines.length === 0 && totalOf(entries) === 0n
        ? [{ lines, entries, reason: `The completion of ${key} was reversed, and the bank shows neither` }]
        : [],
  },
];

export function pairUp(openLines: readonly OpenLine[], openEntries: readonly OpenEntry[]): Pairing[] {
  const [lines, entries] = [new Set(openLines), new Set(openEntries)];
  const pairings: Pairing[] = [];
  for (const rule of RULES) {
    const groups = new Map<string, { key: string; lines: OpenLine[]; entries: OpenEntry[] }>();
    for (const entry of entries) {
      const key = rule.ofEntry(entry);
      if (key && !groups.get(entry.currency + key)?.entries.push(entry))
        groups.set(entry.currency + key, { key, lines: [], entries: [entry] });
    }
    for (const line of lines) {
      const [group, another] = rule
        .ofLine(line)
        .flatMap((key) => groups.get(line.currency + (key ?? '')) ?? []);
      // A line that quotes two open records is for a person to read.
      if (!another) group?.lines.push(line);
    }
    for (const group of groups.values()) {
      for (const pairing of rule.pair(group.lines, group.entries, group.key)) {
        pairings.push(pairing);
        for (const line of pairing.lines) lines.delete(line);
        for (const entry of pairing.entries) entries.delete(entry);
      }
    }
  }
  return pairings;
}
