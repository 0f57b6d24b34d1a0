import type { Module, Platform } from '../platform/module.js';

export function creditModules(_platform: Platform, _adapters: object): Module[] {
  return [];
}
