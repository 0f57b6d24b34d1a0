import type { Module, Platform } from '#gateway/platform/module';
import { answers } from './answers.js';
import { markProfit } from './book.js';
import { coverModeRows } from './cover-modes.js';
import type { Liquidity } from './liquidity.js';
import { positionLimitRows, watchPositionLimits } from './position-limits.js';
import { providerRows } from './providers.js';
import { coverRows, datedPositionRows, positionRows } from './queries.js';
import { coverJobs, coverSchedules } from './reactions.js';
import { hedgingRoutes } from './routes.js';

export { bookOf, FACTOR_DECIMALS, forwardFactorOf, profitsOf } from './book.js';
export { coverPosition } from './commands/cover-position.js';
export { recordProviderCover } from './commands/record-cover.js';
export { setCoverMode } from './cover-modes.js';
export { isCoverClosed } from './cover-store.js';
export { collateralDueMinor, providerExposures } from './exposures.js';
export { planRestatement, recordCancellation, restate, type Restatement } from './follow.js';
export type { Execution, Liquidity, LiquidityProvider, ProviderOrder } from './liquidity.js';
export { alertDesk, alertOfDispute } from './notices.js';
export { setPositionLimit } from './position-limits.js';
export { addProvider, findProvider, providerNamed, setProviderTerms } from './providers.js';
export { collateralPosted } from './questions.js';
export { houseSideOf, insertTrade, recordClientDeal, recordTrade } from './trades.js';

export interface HedgingAdapters {
  readonly provider?: Liquidity;
}

export function hedgingModule(platform: Platform, { provider }: HedgingAdapters): Module {
  return {
    answers,
    feeds: [positionRows, datedPositionRows, positionLimitRows, providerRows, coverRows, coverModeRows],
    routes: hedgingRoutes(provider),
    jobs: coverJobs(platform, provider),
    schedules: [
      ...coverSchedules(platform, provider),
      watchPositionLimits,
      {
        name: 'mark profit',
        everyMs: 300_000,
        run: (runner, tenantId) => runner.runAsSystem(tenantId, 'mark profit', markProfit),
      },
    ],
  };
}
