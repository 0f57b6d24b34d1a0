// Publishers make slips, and none of them may keep a list out. Every format gathers its entries here, where an odd
// row is screened in the way that is likeliest to alert, and is noted for compliance.
import { createHash } from 'node:crypto';
import type { OddRow } from '#shared/modules/compliance/screening/contract';
import { UNCLEAR_BIRTH, type ListEntry } from '#shared/modules/compliance/screening/match';
import { Unreadable } from '#gateway/platform/files/table/table';
import { birthsIn, entryOf, hasUnclearBirth, type ParsedList } from './fields.js';

type Kind = ListEntry['kind'];
type Given = Omit<Partial<ListEntry>, 'id'> & { readonly id: string; readonly kind: Kind };

const KINDS: readonly (readonly [RegExp, Kind])[] = [
  [/^(individual|person)$/i, 'person'],
  [/^(entity|organi[sz]ation|company|bank|publicbody)$/i, 'organisation'],
  [/^(vessel|ship)$/i, 'vessel'],
  [/^(aircraft|airplane)$/i, 'aircraft'],
];

/** A file with more odd rows than both of these is damaged, or is not this list. */
const SLIPS = { rows: 50, shareOfEntries: 0.25 };
const LONGEST_QUOTE = 100;

export const kindNamed = (type: string) => KINDS.find(([pattern]) => pattern.test(type))?.[1];
export const quoted = (text: string) => `"${text.slice(0, LONGEST_QUOTE)}"`;
const isName = (text: string) => /[\p{L}\p{N}]/u.test(text);

export class Listing {
  private readonly entries = new Map<string, { entry: ListEntry; where: string }>();
  private readonly oddRows: OddRow[] = [];

  note(where: string, problem: string, treatment: string): void {
    this.oddRows.push({ where, problem, treatment });
  }

  get(id: string): ListEntry | undefined {
    return this.entries.get(id)?.entry;
  }

  kindOf(where: string, type: string): Kind {
    const kind = kindNamed(type);
    if (!kind) {
      const problem = type === '' ? 'It has no type' : `Its type, ${quoted(type)}, is not known`;
      this.note(where, problem, 'Screened both as a person and as an organisation');
    }
    return kind ?? 'unknown';
  }

  birthsOf(where: string, ...texts: string[]): string[] {
    const unclear = texts.find(hasUnclearBirth);
    if (unclear !== undefined)
      this.note(where, `Its birth date, ${quoted(unclear)}, is not clear`, 'No birth date clears a match');
    return [...texts.flatMap(birthsIn), ...(unclear === undefined ? [] : [UNCLEAR_BIRTH])];
  }

  /** Gives the entry, to which later rows can add. One with no reference, or with another's, gets one from its name. */
  add(where: string, given: Given): ListEntry {
    const entry = entryOf({ name: '', ...given });
    if (entry.id === '' || this.entries.has(entry.id)) {
      const problem = entry.id === '' ? 'It has no reference' : `It repeats the reference ${entry.id}`;
      this.note(where, problem, 'Screened as an entry of its own');
      entry.id += `#${createHash('sha256').update(entry.name).digest('hex').slice(0, 6)}`;
      while (this.entries.has(entry.id)) entry.id += '+';
    }
    this.entries.set(entry.id, { entry, where });
    return entry;
  }

  /** For a row that gives another name of an entry. */
  addAlias(where: string, entry: ListEntry, name: string, isWeak = false): void {
    if (isName(name)) (isWeak ? entry.weakAliases : entry.aliases).push(name);
    else this.note(where, 'It has no name', `The rest of entry ${entry.id} is screened`);
  }

  private named(entry: ListEntry, where: string): ListEntry | undefined {
    if (isName(entry.name)) return entry;
    const problem = `Entry ${entry.id} has no primary name`;
    const [name, ...aliases] = [...entry.aliases, ...entry.weakAliases].filter(isName);
    if (name !== undefined) {
      this.note(where, problem, `Screened under its other names, such as ${quoted(name)}`);
      return { ...entry, name, aliases, weakAliases: [] };
    }
    const hasNumber = entry.idNumbers.length > 0;
    this.note(
      where,
      problem,
      hasNumber ? 'Screened by its ID numbers' : 'Left out: it has nothing to screen',
    );
    return hasNumber ? { ...entry, name: `Unnamed entry ${entry.id}` } : undefined;
  }

  finish(publishedOn: string | null = null): ParsedList {
    const entries = [...this.entries.values()].flatMap(({ entry, where }) => this.named(entry, where) ?? []);
    const { oddRows } = this;
    const [first] = oddRows;
    if (first && oddRows.length > Math.max(SLIPS.rows, entries.length * SLIPS.shareOfEntries))
      throw new Unreadable(
        `it has ${oddRows.length} odd rows, so it is damaged or in another layout (${first.where}: ${first.problem})`,
      );
    return { entries: entries.map(entryOf), oddRows, publishedOn };
  }
}
