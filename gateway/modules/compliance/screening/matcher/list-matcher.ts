import { createHash } from 'node:crypto';
import { MATCH_THRESHOLD, type ListEntry, type Match } from '#shared/modules/compliance/screening/match';
import { entityType, type EntityType } from '#shared/modules/compliance/screening/party';
import { mayBeBank } from './bank-names.js';
import { explain, scoreOf } from './explain.js';
import { compareIdentity, idKeysOf, listedKeysOf, type Subject } from './identity.js';
import { NameIndex } from './name-index.js';
import type { Name } from './name.js';
import { compare, type Comparison } from './score.js';
import { screenedReadingsOf } from './screened-name.js';

export type Found = Omit<Match, 'source'>;

interface Listed {
  readonly entry: ListEntry;
  readonly written: string;
  readonly reading: Name;
  readonly type: EntityType;
  readonly isWeak: boolean;
}

const WEAK_ALIAS = { text: 'The list gives this as a weak alias', cost: 13 };
/** The same ID number alerts whatever the name, which may have been changed. */
const MOST_COST_WITH_SAME_ID = 10;

const typesOf = ({ kind }: ListEntry): readonly EntityType[] =>
  kind === 'unknown' ? entityType.options : [kind === 'person' ? 'person' : 'organisation'];
const hashOf = (entry: ListEntry) =>
  createHash('sha256').update(JSON.stringify(entry)).digest('base64url').slice(0, 16);

function namesOf(entry: ListEntry): Listed[] {
  const listed = (isWeak: boolean) => (written: string) =>
    typesOf(entry).flatMap((type) =>
      screenedReadingsOf(written, type).map((reading) => ({ entry, written, reading, type, isWeak })),
    );
  return [
    ...[...new Set([entry.name, ...entry.aliases])].flatMap(listed(false)),
    ...entry.weakAliases.flatMap(listed(true)),
  ];
}

function judge(
  subject: Subject,
  { entry, written, isWeak }: Listed,
  comparison: Comparison,
  threshold: number,
): Found | undefined {
  const { factors, ...agreements } = compareIdentity(subject, entry);
  if (isWeak) factors.push(WEAK_ALIAS);
  let cost = factors.reduce((sum, factor) => sum + factor.cost, comparison.cost);
  if (agreements.idNumber === 'same') {
    const lift = Math.max(cost - MOST_COST_WITH_SAME_ID, Math.min(Math.max(cost, 0), MOST_COST_WITH_SAME_ID));
    factors.push({ text: 'The ID number is the same', cost: -lift });
    cost -= lift;
  }
  if (scoreOf(cost) < threshold) return undefined;
  const { reasons, ourWords, listedWords } = explain(comparison);
  return {
    score: scoreOf(cost),
    reasons: [...reasons, ...factors.map((factor) => ({ text: factor.text, effect: -factor.cost / 100 }))],
    ourWords,
    listedWords,
    listedName: written,
    entry,
    entryHash: hashOf(entry),
    ...agreements,
  };
}

let lastQuery: { name: string; readings: Record<EntityType, Name[]> } | undefined;

/** A name goes to one list after another, and is read once for all of them. */
function readingsOfQuery(name: string): Record<EntityType, Name[]> {
  if (lastQuery?.name !== name)
    lastQuery = {
      name,
      readings: {
        person: screenedReadingsOf(name, 'person'),
        organisation: screenedReadingsOf(name, 'organisation'),
      },
    };
  return lastQuery.readings;
}

/** One list, ready to screen against. An entry's own type decides the rules, since a client can declare any type. */
export class ListMatcher {
  private readonly parts;
  private readonly byId = new Map<string, Listed[]>();

  constructor(entries: readonly ListEntry[]) {
    const byEntry = entries.map(namesOf);
    const all = byEntry.flat();
    this.parts = entityType.options.map((type) => {
      const names = all.filter((listed) => listed.type === type);
      return {
        type,
        names,
        index: new NameIndex(
          names.map(({ reading }) => reading),
          type === 'person',
        ),
      };
    });
    for (const names of byEntry) {
      for (const key of names[0] ? listedKeysOf(names[0].entry) : [])
        this.byId.set(key, [...(this.byId.get(key) ?? []), ...names]);
    }
  }

  /** Each entry that the subject resembles, the closest first. `everyEntry` is the baseline that the index is checked against. */
  screen(subject: Subject, { threshold = MATCH_THRESHOLD, everyEntry = false } = {}): Found[] {
    const best = new Map<ListEntry, Found>();
    const sameId = idKeysOf(subject).flatMap((key) => this.byId.get(key) ?? []);
    const isBank = subject.role === 'bank';
    for (const { type, names, index } of this.parts) {
      if (isBank && type === 'person') continue;
      for (const ours of readingsOfQuery(subject.name)[type]) {
        const candidates = everyEntry
          ? names
          : [...index.candidatesFor(ours)].flatMap((id) => names[id] ?? []);
        for (const listed of [...candidates, ...sameId.filter((each) => each.type === type)]) {
          const comparison = compare(ours, listed.reading, type);
          // No birth date or country lifts a score by more than a tenth.
          const isNear =
            scoreOf(comparison.cost - 10) >= threshold && (!isBank || mayBeBank(subject, listed, comparison));
          if (!isNear && !sameId.includes(listed)) continue;
          const found = judge(subject, listed, comparison, threshold);
          if (found && found.score > (best.get(listed.entry)?.score ?? 0)) best.set(listed.entry, found);
        }
      }
    }
    return [...best.values()].sort((one, other) => other.score - one.score);
  }
}
