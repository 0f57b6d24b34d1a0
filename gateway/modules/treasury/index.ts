import * as contract from '#shared/treasury/contract';
import { commandOn, readList } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import type { LiveMarket } from '../pricing/index.js';
import { addProvider, providerRows } from './providers.js';
import { positionRows } from './queries.js';

export { recordProviderCover } from './commands/record-cover.js';
export { addProvider } from './providers.js';
export { recordClientDeal, recordTrade } from './trades.js';

export interface TreasuryAdapters {
  readonly provider?: undefined;
}

export function treasuryModule(
  _platform: Platform,
  _market: LiveMarket,
  _adapters: TreasuryAdapters,
): Module {
  return {
    feeds: [positionRows, providerRows],
    routes: [
      readList(positionRows, contract.listPositions),
      readList(providerRows, contract.listProviders),
      commandOn(providerRows, contract.addProvider, (context, { body }) => addProvider(context, body.name)),
    ],
  };
}
