import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { ListChange, ListCounts, OddRow } from '#shared/modules/compliance/screening/contract';
import type { ListEntry } from '#shared/modules/compliance/screening/match';
import type { ParsedList } from './formats/fields.js';

/** A list, packed for storing, with how it differs from the one before. */
export interface Edition {
  readonly content: Uint8Array;
  readonly contentHash: string;
  readonly counts: ListCounts;
  readonly changes: ListChange[];
  readonly oddRows: OddRow[];
  readonly publishedOn: string | null;
}

const CHANGES_KEPT = 1000;

const FIELD_NAMES: Record<Exclude<keyof ListEntry, 'id'>, string> = {
  kind: 'Type',
  name: 'Name',
  aliases: 'Aliases',
  weakAliases: 'Weak aliases',
  births: 'Birth dates',
  countryCodes: 'Countries',
  idNumbers: 'ID numbers',
  programme: 'Programme',
  remarks: 'Remarks',
  isPep: 'Only politically exposed',
};

export const unpack = (content: Uint8Array) => JSON.parse(gunzipSync(content).toString()) as ListEntry[];

function describeChange(before: ListEntry, after: ListEntry): string {
  return (Object.keys(FIELD_NAMES) as (keyof typeof FIELD_NAMES)[])
    .filter((field) => String(before[field]) !== String(after[field]))
    .map((field) => {
      if (field === 'remarks') return 'Remarks changed';
      if (field === 'isPep') return after.isPep ? `Now ${FIELD_NAMES.isPep.toLowerCase()}` : 'Now sanctioned';
      const [was, is] = [[before[field]].flat(), [after[field]].flat()];
      const moves = [
        ...is.filter((each) => !was.includes(each)).map((each) => `+ ${each}`),
        ...was.filter((each) => !is.includes(each)).map((each) => `− ${each}`),
      ];
      return `${FIELD_NAMES[field]}: ${moves.join(', ') || 'reordered'}`;
    })
    .join('. ');
}

export function editionOf(
  { entries, oddRows = [], publishedOn = null }: Pick<ParsedList, 'entries'> & Partial<ParsedList>,
  previous?: Uint8Array,
): Edition {
  const before = new Map((previous ? unpack(previous) : []).map((entry) => [entry.id, entry]));
  const ids = new Set(entries.map(({ id }) => id));
  const row = (change: ListChange['change'], { id, name, programme }: ListEntry, detail = programme) => ({
    change,
    id,
    name,
    detail,
  });
  const added = entries.filter(({ id }) => !before.has(id)).map((entry) => row('added', entry));
  const removed = [...before.values()].filter(({ id }) => !ids.has(id)).map((entry) => row('removed', entry));
  const changed = entries.flatMap((entry) => {
    const old = before.get(entry.id);
    const detail = old ? describeChange(old, entry) : '';
    return detail ? [row('changed', entry, detail)] : [];
  });

  const json = JSON.stringify(entries);
  const countOf = (kind: ListEntry['kind']) => entries.filter((entry) => entry.kind === kind).length;
  return {
    content: gzipSync(json),
    contentHash: createHash('sha256').update(json).digest('hex'),
    counts: {
      entries: entries.length,
      names: entries.reduce((sum, entry) => sum + 1 + entry.aliases.length, 0),
      person: countOf('person'),
      organisation: countOf('organisation'),
      vessel: countOf('vessel'),
      aircraft: countOf('aircraft'),
      peps: entries.filter(({ isPep }) => isPep).length,
      added: added.length,
      changed: changed.length,
      removed: removed.length,
    },
    changes: [removed, changed, added].flatMap((rows) => rows.slice(0, CHANGES_KEPT)),
    oddRows,
    publishedOn,
  };
}
