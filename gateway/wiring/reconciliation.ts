import type { Module, Platform } from '../platform/module.js';

export function reconciliationModules(_platform: Platform, _adapters: object): Module[] {
  return [];
}
