import type { Module, Platform } from '../platform/module.js';

export function optionsModules(_platform: Platform, _adapters: object): Module[] {
  return [];
}
