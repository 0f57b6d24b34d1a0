import { monitoringModule } from '../modules/monitoring/index.js';
import { screeningModule } from '../modules/screening/index.js';
import type { Module } from '../platform/module.js';

export function complianceModules(): Module[] {
  return [monitoringModule, screeningModule];
}
