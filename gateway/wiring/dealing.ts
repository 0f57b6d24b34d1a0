import { conversionsModule } from '../modules/dealing/conversions/index.js';
import { derivativeTermsModule } from '../modules/dealing/derivative-terms/index.js';
import { hedgingModule, type HedgingAdapters } from '../modules/dealing/hedging/index.js';
import { marginModule } from '../modules/dealing/margin/index.js';
import { optionsModule } from '../modules/dealing/options/index.js';
import { ordersModule } from '../modules/dealing/orders/index.js';
import { replayModule } from '../modules/dealing/replay/index.js';
import type { LiveMarket } from '../modules/market/pricing/index.js';
import type { Module, Platform } from '../platform/module.js';
import { conversionWorkflows } from '../workflows/conversions.js';

export type DealingAdapters = HedgingAdapters;

export function dealingModules(platform: Platform, market: LiveMarket, adapters: DealingAdapters): Module[] {
  return [
    derivativeTermsModule,
    conversionsModule,
    marginModule(platform),
    ordersModule(platform, market),
    hedgingModule(platform, adapters),
    optionsModule(platform, market),
    replayModule,
    conversionWorkflows,
  ];
}
