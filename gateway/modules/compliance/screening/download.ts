import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { Refusal } from '#shared/contract/refusal';
import { screeningRefusals, type setListDownload } from '#shared/modules/compliance/screening/contract';
import { LIST_NAMES, LIST_SOURCES, type ListSource } from '#shared/modules/compliance/screening/match';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import { versionsOf } from '#gateway/platform/records/versions';
import { tenantOf } from '../../parties/tenants/index.js';
import type { Edition } from './edition.js';
import type { ListFile } from './formats/tables.js';
import { install, lockList, previousOf, requirePlausible } from './load.js';
import { tellListKeepers } from './outages.js';
import { addressesOf, keptCurrentIn, linkedFileOf, PUBLISHERS_ADDRESSES } from './publishers.js';
import { readEdition } from './reader.js';

/** Rejects with a cause that an officer can read. */
export type Downloader = (url: string) => Promise<Buffer>;

/** A failed download is tried again within the hour, however seldom the list is due. */
const RETRY_AFTER_HOURS = 1;

export const downloadVersions = versionsOf('listDownload');

export async function setDownload(
  context: CommandContext,
  source: ListSource,
  { expectedVersion, ...after }: BodyOf<typeof setListDownload>,
): Promise<void> {
  const list = await lockList(context, source);
  await downloadVersions.advance(context, source, expectedVersion);
  // The publisher's own addresses are not stored, so that they follow the product's when a publisher moves.
  const isFromPublisher = after.urls.join() === PUBLISHERS_ADDRESSES[source]?.join();
  await context.tx
    .updateTable('lists')
    .set({
      ...after,
      urls: isFromPublisher ? [] : after.urls,
      isFromPublisher,
      attemptedAt: null,
      lastError: null,
    })
    .where('source', '=', source)
    .execute();
  context.changed({
    type: 'list.configured',
    id: source,
    staffOnly: true,
    before: { urls: addressesOf(list), everyHours: list.everyHours },
    after,
  });
}

/** A list that has addresses of the tenant's own keeps them either way. */
export async function switchUpdates(context: CommandContext, isOn: boolean): Promise<null> {
  const kept = keptCurrentIn((await tenantOf(context)).countryCode);
  for (const source of LIST_SOURCES.filter(
    (each) => PUBLISHERS_ADDRESSES[each] && (!isOn || kept.includes(each)),
  )) {
    const { urls, isFromPublisher, everyHours } = await lockList(context, source);
    if (urls.length === 0 && isFromPublisher !== isOn)
      await setDownload(context, source, {
        urls: addressesOf({ source, urls, isFromPublisher: isOn }),
        everyHours,
      });
  }
  return null;
}

export async function requestDownload(context: CommandContext, source: ListSource): Promise<void> {
  if (addressesOf(await lockList(context, source)).length === 0) throw screeningRefusals.noDownloadAddress();
  await context.tx.updateTable('lists').set({ attemptedAt: null }).where('source', '=', source).execute();
  context.changed({ type: 'list.requested', id: source, staffOnly: true });
}

/** Marking the attempt first keeps two gateways from making the same download. */
function claimDue({ tx, now }: CommandContext) {
  const hours = sql`case when last_error is null then every_hours else ${sql.lit(RETRY_AFTER_HOURS)} end`;
  return tx
    .updateTable('lists')
    .set({ attemptedAt: now })
    .where(
      sql<boolean>`(is_from_publisher or cardinality(urls) > 0) and (attempted_at is null or attempted_at + make_interval(hours => ${hours}) <= ${now})`,
    )
    .returning(['source', 'urls', 'isFromPublisher'])
    .execute();
}

async function recordFailure(context: CommandContext, source: ListSource, lastError: string): Promise<void> {
  const list = await lockList(context, source);
  if (list.lastError === lastError) return;
  await context.tx.updateTable('lists').set({ lastError }).where('source', '=', source).execute();
  context.changed({ type: 'list.downloadFailed', id: source, staffOnly: true, after: { lastError } });
  await tellListKeepers(context, `The ${LIST_NAMES[source]} list was not updated. {{cause}}`, lastError);
}

async function installDownload(
  context: CommandContext,
  source: ListSource,
  edition: Edition,
  comparedWith: string | undefined,
  origin: string,
) {
  const list = await lockList(context, source);
  // Someone uploaded the list meanwhile, so this download's differences are from the wrong version.
  if ((list.versionId ?? undefined) !== comparedWith) return requestDownload(context, source);
  const { current } = await previousOf(context, source);
  requirePlausible(edition, current, (await tenantOf(context)).settings.compliance.listShrinkPercent);
  await install(context, source, edition, current, origin);
  const { length } = edition.oddRows;
  if (length > list.oddRowCount)
    await tellListKeepers(
      context,
      `The ${LIST_NAMES[source]} list was updated. Odd rows to look at: {{cause}}`,
      String(length),
    );
}

class DownloadFailure extends Error {}

async function fetchFile(download: Downloader | undefined, url: string): Promise<ListFile> {
  const { host, pathname } = new URL(url);
  if (!download) throw new DownloadFailure('This gateway does not download lists.');
  const content = await download(url).catch((error: unknown) => {
    throw new DownloadFailure(
      `${host}${pathname} could not be downloaded: ${error instanceof Error ? error.message : 'unknown cause'}.`,
    );
  });
  return { name: pathname.split('/').at(-1) || host, content };
}

async function fetchListed(download: Downloader | undefined, source: ListSource, url: string) {
  const file = await fetchFile(download, url);
  const linked = linkedFileOf(source, url, file.content);
  return linked ? fetchFile(download, linked) : file;
}

export async function downloadDueLists(
  runner: Runner,
  tenantId: string,
  download: Downloader | undefined,
): Promise<void> {
  for (const list of await runner.runAsSystem(tenantId, 'download lists', claimDue)) {
    const [{ source }, urls] = [list, addressesOf(list)];
    try {
      const files = await Promise.all(urls.map((url) => fetchListed(download, source, url)));
      const { current, previous } = await runner.read(tenantId, SYSTEM, (context) =>
        previousOf(context, source),
      );
      const edition = await readEdition({ source, files, previous });
      const origin = `Downloaded from ${[...new Set(urls.map((url) => new URL(url).host))].join(', ')}`;
      await runner.runAsSystem(tenantId, 'load list', (context) =>
        installDownload(context, source, edition, current?.id, origin),
      );
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof DownloadFailure)) throw error;
      await runner.runAsSystem(tenantId, 'load list', (context) =>
        recordFailure(context, source, error.message),
      );
    }
  }
}
