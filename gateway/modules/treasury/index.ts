import { listPositions } from '#shared/treasury/contract';
import { readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { positionRows } from './queries.js';

export { recordClientDeal } from './trades.js';

export const treasuryModule: Module = {
  feeds: [positionRows],
  routes: [readList(positionRows, listPositions)],
};
