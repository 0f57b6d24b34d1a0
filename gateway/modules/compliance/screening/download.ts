import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { Refusal } from '#shared/contract/refusal';
import { screeningRefusals, type setListDownload } from '#shared/modules/compliance/screening/contract';
import { LIST_NAMES, type ListSource } from '#shared/modules/compliance/screening/match';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import { versionsOf } from '#gateway/platform/records/versions';
import { tenantOf } from '../../parties/tenants/index.js';
import type { Edition } from './edition.js';
import { install, lockList, previousOf, requirePlausible } from './load.js';
import { tellListKeepers } from './outages.js';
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
  const { urls, everyHours } = await lockList(context, source);
  await downloadVersions.advance(context, source, expectedVersion);
  await context.tx
    .updateTable('lists')
    .set({ ...after, attemptedAt: null, lastError: null })
    .where('source', '=', source)
    .execute();
  context.changed({
    type: 'list.configured',
    id: source,
    staffOnly: true,
    before: { urls, everyHours },
    after,
  });
}

export async function requestDownload(context: CommandContext, source: ListSource): Promise<void> {
  if ((await lockList(context, source)).urls.length === 0) throw screeningRefusals.noDownloadAddress();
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
      sql<boolean>`cardinality(urls) > 0 and (attempted_at is null or attempted_at + make_interval(hours => ${hours}) <= ${now})`,
    )
    .returning(['source', 'urls'])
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
  // Someone uploaded the list meanwhile, so this download's differences are from the wrong version.
  if (((await lockList(context, source)).versionId ?? undefined) !== comparedWith)
    return requestDownload(context, source);
  const { current } = await previousOf(context, source);
  requirePlausible(edition, current, (await tenantOf(context)).settings.compliance.listShrinkPercent);
  await install(context, source, edition, current, origin);
}

class DownloadFailure extends Error {}

async function fetchFile(download: Downloader | undefined, url: string) {
  const { host, pathname } = new URL(url);
  if (!download) throw new DownloadFailure('This gateway does not download lists.');
  const content = await download(url).catch((error: unknown) => {
    throw new DownloadFailure(
      `${host}${pathname} could not be downloaded: ${error instanceof Error ? error.message : 'unknown cause'}.`,
    );
  });
  return { name: pathname.split('/').at(-1) || host, content };
}

export async function downloadDueLists(
  runner: Runner,
  tenantId: string,
  download: Downloader | undefined,
): Promise<void> {
  for (const { source, urls } of await runner.runAsSystem(tenantId, 'download lists', claimDue)) {
    try {
      const files = await Promise.all(urls.map((url) => fetchFile(download, url)));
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
