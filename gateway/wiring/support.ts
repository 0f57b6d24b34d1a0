import { helpModule } from '../modules/help/index.js';
import { supportModule } from '../modules/support/index.js';
import type { Module, Platform } from '../platform/module.js';
import { tenantOperation } from '../workflows/operate-tenants.js';

export function supportModules(platform: Platform): Module[] {
  return [helpModule, supportModule(platform), tenantOperation(platform)];
}
