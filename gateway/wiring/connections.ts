import type { Module, Platform } from '../platform/module.js';

export function connectionsModules(_platform: Platform, _adapters: object): Module[] {
  return [];
}
