import type { Module, Platform } from '../platform/module.js';

export function partnersModules(_platform: Platform, _adapters: object): Module[] {
  return [];
}
