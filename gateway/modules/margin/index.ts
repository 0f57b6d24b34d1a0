import type { Module, Platform } from '#gateway/platform/module';
import type { LiveMarket } from '../pricing/index.js';

export function marginModule(_platform: Platform, _market: LiveMarket): Module {
  return {};
}
