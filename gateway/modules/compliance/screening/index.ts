import * as contract from '#shared/modules/compliance/screening/contract';
import { findRow } from '#gateway/platform/feeds/selection';
import { command, commandOn, preparedCommand, read, readList } from '#gateway/platform/http/route';
import type { Module, Platform, Service } from '#gateway/platform/module';
import { answers } from './answers.js';
import { forgetClearance } from './clearances.js';
import {
  downloadDueLists,
  requestDownload,
  setDownload,
  switchUpdates,
  type Downloader,
} from './download.js';
import { loadList, receiveList } from './load.js';
import { resumeAfterOutage } from './outages.js';
import { changesOf, clearanceRows, listIdOf, listRows, versionRows, watchlistRows } from './queries.js';
import { scorePair, screenParties, tryName, warmMatcher } from './screen.js';
import { addToWatchlist, removeFromWatchlist, uploadWatchlist } from './watchlist.js';

export { clearHits, copyClearances, unclearHits, withoutCleared } from './clearances.js';
export type { Downloader } from './download.js';
export { isSameName } from './matcher/same-name.js';
export { missingLists } from './publishers.js';
export { isAtSameAccount, mayBeSameParty, questionIn } from './question.js';
export { listedNamesIn, screenParties, warmMatcher } from './screen.js';
export {
  ACCOUNT_STOPPED,
  keepStopsStill,
  liftStops,
  resemblesStop,
  STOP_LIFTED,
  stopAccount,
  stopHitsOn,
  stopOn,
} from './stops.js';
export { LIST_CHANGED, listsInForce, SCREEN_AGAIN } from './store.js';
export { addToWatchlist } from './watchlist.js';

const routes = [
  readList(listRows, contract.listLists),
  readList(versionRows, contract.listListVersions),
  read(contract.getListChanges, (context, { params }) => changesOf(context, params.id)),
  preparedCommand(
    contract.uploadList,
    (reader, { params, files }) => receiveList(reader, params.source, files),
    async (context, list, { params: { source }, query }) => {
      await (source === 'watchlist'
        ? uploadWatchlist(context, list)
        : loadList(context, source, list, query.confirmEntries));
      return findRow(context, listRows, listIdOf(source).id);
    },
  ),
  commandOn(listRows, contract.setListDownload, (context, { params: { source }, body }) =>
    setDownload(context, source, body).then(() => listIdOf(source)),
  ),
  command(contract.switchListUpdates, (context, { body }) => switchUpdates(context, body.enabled)),
  commandOn(listRows, contract.downloadListNow, (context, { params: { source } }) =>
    requestDownload(context, source).then(() => listIdOf(source)),
  ),
  readList(watchlistRows, contract.listWatchlist),
  commandOn(watchlistRows, contract.addToWatchlist, (context, { body }) => addToWatchlist(context, body)),
  command(contract.removeFromWatchlist, (context, { params, body }) =>
    removeFromWatchlist(context, params.id, body.reason),
  ),
  read(contract.compareNames, (_, { body }) => scorePair(body)),
  read(contract.searchLists, (context, { body }) => tryName(context, body)),
  readList(clearanceRows, contract.listClearances),
  command(contract.forgetClearance, (context, { params }) => forgetClearance(context, params.id)),
];

function warmAtStart(platform: Platform): Service {
  let warming = Promise.resolve();
  async function warm(): Promise<void> {
    for (const tenantId of await platform.tenantIds()) await warmMatcher(platform.runner, tenantId);
  }
  return {
    start() {
      warming = warm().catch((err: unknown) =>
        platform.log.warn({ err }, 'The sanctions lists could not be indexed ahead of use'),
      );
    },
    stop: () => warming,
  };
}

export function screeningModule(platform: Platform, download: Downloader | undefined): Module {
  return {
    answers,
    routes,
    feeds: [listRows, versionRows, watchlistRows, clearanceRows],
    services: [warmAtStart(platform)],
    schedules: [
      {
        name: 'download lists',
        everyMs: 10_000,
        run: (runner, tenantId) => downloadDueLists(runner, tenantId, download),
      },
      {
        name: 'resume screening',
        everyMs: 30_000,
        run: (runner, tenantId) =>
          runner.runAsSystem(tenantId, 'resume screening', (context) =>
            resumeAfterOutage(context, async () => (await screenParties(context, [])) !== undefined),
          ),
      },
    ],
  };
}
