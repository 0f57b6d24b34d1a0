import { helpModule } from '../modules/services/help/index.js';
import { supportModule } from '../modules/services/support/index.js';
import type { Module, Platform } from '../platform/module.js';
import { tenantOperation } from '../workflows/operate-tenants.js';

export function supportModules(platform: Platform): Module[] {
  return [helpModule, supportModule(platform), tenantOperation(platform)];
}
