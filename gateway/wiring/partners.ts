import type { Connections } from '../modules/connections/index.js';
import type { Module, Platform } from '../platform/module.js';

export function partnersModules(_platform: Platform, _connections: Connections): Module[] {
  return [];
}
