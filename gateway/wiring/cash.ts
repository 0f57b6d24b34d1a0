import type { Module, Platform } from '../platform/module.js';

export function cashModules(_platform: Platform, _adapters: object): Module[] {
  return [];
}
