import { randomUUID } from 'node:crypto';
import { chunk } from 'es-toolkit/array';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import {
  MAX_WATCHLIST_ENTRIES,
  screeningRefusals,
  type addToWatchlist as addCall,
} from '#shared/modules/compliance/screening/contract';
import type { ListEntry } from '#shared/modules/compliance/screening/match';
import type { CommandContext } from '#gateway/platform/commands/context';
import { editionOf, unpack } from './edition.js';
import { entryOf } from './formats/fields.js';
import { install, lockList, previousOf, type UploadedList } from './load.js';

const ROWS_PER_INSERT = 1000;

/** Two entries with this in common are one. */
const identityOf = ({ name, kind, births }: ListEntry) => JSON.stringify([name.toLowerCase(), kind, births]);

/** Saying something new of a name adds to its entry, and takes nothing away. */
function merged(known: ListEntry, given: ListEntry): ListEntry {
  const both = (field: 'aliases' | 'countryCodes' | 'idNumbers') => [
    ...new Set([...known[field], ...given[field]]),
  ];
  return entryOf({
    ...known,
    aliases: both('aliases'),
    countryCodes: both('countryCodes'),
    idNumbers: both('idNumbers'),
    remarks: given.remarks || known.remarks,
  });
}

/** Returns the ids of the entries. */
async function addEntries(
  context: CommandContext,
  given: readonly ListEntry[],
  origin: string,
): Promise<string[]> {
  await lockList(context, 'watchlist');
  const { current, previous } = await previousOf(context, 'watchlist');
  const all = new Map((previous ? unpack(previous) : []).map((entry) => [identityOf(entry), entry]));
  const touched = new Map<string, ListEntry>();
  for (const entry of given) {
    const known = all.get(identityOf(entry));
    const next = known ? merged(known, entry) : entryOf({ ...entry, id: randomUUID() });
    all.set(identityOf(entry), next);
    touched.set(next.id, next);
  }
  if (all.size > MAX_WATCHLIST_ENTRIES)
    throw screeningRefusals.watchlistFull({ limit: MAX_WATCHLIST_ENTRIES });

  const rows = [...touched.values()].map((entry) => ({
    id: entry.id,
    name: entry.name,
    entry: JSON.stringify(entry),
    createdAt: context.now,
  }));
  for (const some of chunk(rows, ROWS_PER_INSERT)) {
    await context.tx
      .insertInto('watchlistEntries')
      .values(some)
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet((row) => ({ entry: row.ref('excluded.entry').$castTo<string>() })),
      )
      .execute();
  }
  await install(context, 'watchlist', editionOf({ entries: [...all.values()] }, previous), current, origin);
  return [...touched.keys()];
}

export async function addToWatchlist(
  context: CommandContext,
  input: BodyOf<typeof addCall>,
): Promise<{ id: string }> {
  const { name, entityType, aliases, birthDate = '', countryCode = '', idNumber = '', note } = input;
  const entry = entryOf({
    id: '',
    kind: entityType,
    name,
    aliases,
    births: [birthDate],
    countryCodes: [countryCode],
    idNumbers: [idNumber],
    remarks: note,
  });
  const [id = ''] = await addEntries(context, [entry], `Added ${name}`);
  return { id };
}

export async function uploadWatchlist(
  context: CommandContext,
  { edition, names }: UploadedList,
): Promise<void> {
  const { content, counts } = edition;
  if (counts.entries > MAX_WATCHLIST_ENTRIES)
    throw screeningRefusals.watchlistFull({ limit: MAX_WATCHLIST_ENTRIES });
  await addEntries(context, unpack(content), `Uploaded ${names}`);
}

export async function removeFromWatchlist(
  context: CommandContext,
  id: string,
  reason: string,
): Promise<null> {
  await lockList(context, 'watchlist');
  const removed = await context.tx
    .deleteFrom('watchlistEntries')
    .where('id', '=', id)
    .returning('name')
    .executeTakeFirst();
  const { current, previous } = await previousOf(context, 'watchlist');
  if (!removed || !previous) throw refusals.notFound();
  const rest = unpack(previous).filter((entry) => entry.id !== id);
  await install(
    context,
    'watchlist',
    editionOf({ entries: rest }, previous),
    current,
    `Removed ${removed.name}: ${reason}`,
  );
  return null;
}
