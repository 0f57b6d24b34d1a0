import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { screeningRefusals } from '#shared/modules/compliance/screening/contract';
import type { ListSource } from '#shared/modules/compliance/screening/match';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Reader } from '#gateway/platform/http/route';
import { tenantOf } from '../../parties/tenants/index.js';
import { editionOf, unpack, type Edition } from './edition.js';
import type { ListFile } from './formats/tables.js';
import { readEdition } from './reader.js';
import { contentOf, currentVersions, LIST_CHANGED, SCREEN_AGAIN, type ListInForce } from './store.js';

const SMALL_LIST = 100;
const ODD_ROWS_KEPT = 200;

/** Loads of one list take turns, so that each is compared with the one before it. */
export async function lockList({ tx }: CommandContext, source: ListSource) {
  return tx
    .insertInto('lists')
    .values({ source })
    .onConflict((conflict) =>
      conflict.columns(['tenantId', 'source']).doUpdateSet({ source: sql`excluded.source` }),
    )
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function previousOf(context: ReadContext, source: ListSource) {
  const current = (await currentVersions(context)).find((each) => each.source === source);
  return { current, previous: current && (await contentOf(context, current.id)) };
}

export function requirePlausible(
  { counts, publishedOn }: Edition,
  current: ListInForce | undefined,
  shrinkPercent: number,
): void {
  if (!current) return;
  const { entries } = counts;
  // A file that lost as many entries as it gained is another list, so what it keeps is what counts.
  const measures = [
    ['entries', entries, current.counts.entries],
    ['names', counts.names, current.counts.names],
    [
      'of the same entries',
      entries - counts.added,
      current.counts.entries < SMALL_LIST ? 0 : current.counts.entries,
    ],
  ] as const;
  for (const [what, now, before] of measures) {
    if (now * 100 < before * (100 - shrinkPercent))
      throw screeningRefusals.listShrunk({ what, now, before, entries });
  }
  if (publishedOn && current.publishedOn && publishedOn < current.publishedOn)
    throw screeningRefusals.listOlder({ now: publishedOn, before: current.publishedOn, entries });
}

/** Puts an edition in force. One that changes nothing only shows that the list is current. The caller locks the list. */
export async function install(
  context: CommandContext,
  source: ListSource,
  edition: Edition,
  current: ListInForce | undefined,
  origin: string,
): Promise<void> {
  const { tx, now, actor, tenantId } = context;
  const { counts, changes, publishedOn, contentHash, oddRows } = edition;
  const oddRowCount = oddRows.length;
  const list = tx
    .updateTable('lists')
    .where('source', '=', source)
    .set({
      checkedAt: now,
      lastError: null,
      oddRowCount,
      oddRows: JSON.stringify(oddRows.slice(0, ODD_ROWS_KEPT)),
    });
  if (current && counts.added + counts.changed + counts.removed === 0) {
    await list.execute();
    return context.changed({
      type: 'list.checked',
      id: current.id,
      staffOnly: true,
      after: { source, origin, oddRowCount },
    });
  }
  const summary = {
    id: randomUUID(),
    source,
    version: (current?.version ?? 0) + 1,
    contentHash,
    publishedOn,
    origin,
  };
  await tx
    .insertInto('listVersions')
    .values({
      ...summary,
      content: Buffer.from(edition.content),
      counts: JSON.stringify(counts),
      changes: JSON.stringify(changes),
      loadedBy: actor.name,
      createdAt: now,
    })
    .execute();
  await list.set({ versionId: summary.id }).execute();
  context.changed({
    type: LIST_CHANGED,
    id: summary.id,
    staffOnly: true,
    before: current,
    after: { ...summary, counts, oddRowCount },
  });
  context.changed({ type: SCREEN_AGAIN, id: tenantId, staffOnly: true });
}

export interface UploadedList {
  readonly edition: Edition;
  /** The version from which its differences were worked out. */
  readonly comparedWith: string | undefined;
  readonly names: string;
}

/** The slow work, which no transaction waits for. A watchlist's file adds to the list, so it is compared with nothing. */
export async function receiveList(
  { read }: Reader,
  source: ListSource,
  files: readonly ListFile[],
): Promise<UploadedList> {
  const before = source === 'watchlist' ? undefined : await read((context) => previousOf(context, source));
  const edition = await readEdition({ source, files, previous: before?.previous });
  return { edition, comparedWith: before?.current?.id, names: files.map(({ name }) => name).join(', ') };
}

export async function loadList(
  context: CommandContext,
  source: ListSource,
  { edition: read, comparedWith, names }: UploadedList,
  confirmEntries?: number,
): Promise<void> {
  await lockList(context, source);
  const { current, previous } = await previousOf(context, source);
  // Another load may have come first.
  const edition =
    current?.id === comparedWith ? read : editionOf({ ...read, entries: unpack(read.content) }, previous);
  const isConfirmed = confirmEntries === edition.counts.entries;
  if (!isConfirmed)
    requirePlausible(edition, current, (await tenantOf(context)).settings.compliance.listShrinkPercent);
  await install(
    context,
    source,
    edition,
    current,
    `Uploaded ${names}${isConfirmed ? ', with its size confirmed' : ''}`,
  );
}
