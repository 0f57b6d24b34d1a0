import type { Module, Platform } from '../platform/module.js';

export function reportingModules(_platform: Platform, _all: () => readonly Module[]): Module[] {
  return [];
}
