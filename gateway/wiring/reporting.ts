import type { Module, Platform } from '../platform/module.js';

export function reportingModules(_platform: Platform, _adapters: object): Module[] {
  return [];
}
