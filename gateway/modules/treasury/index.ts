import { listPositions } from '#shared/treasury/contract';
import { readList } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import type { LiveMarket } from '../pricing/index.js';
import { positionRows } from './queries.js';

export { recordClientDeal } from './trades.js';

export interface TreasuryAdapters {
  readonly provider?: undefined;
}

export function treasuryModule(
  _platform: Platform,
  _market: LiveMarket,
  _adapters: TreasuryAdapters,
): Module {
  return { feeds: [positionRows], routes: [readList(positionRows, listPositions)] };
}
