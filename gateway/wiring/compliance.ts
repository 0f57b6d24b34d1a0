import { amlModule } from '../modules/aml/index.js';
import { auditModule } from '../modules/audit/index.js';
import { monitoringModule } from '../modules/monitoring/index.js';
import { regulatoryModule } from '../modules/regulatory/index.js';
import { screeningModule, type Downloader } from '../modules/screening/index.js';
import type { Module, Platform } from '../platform/module.js';

export interface ComplianceAdapters {
  readonly downloadList?: Downloader;
}

export function complianceModules(platform: Platform, { downloadList }: ComplianceAdapters): Module[] {
  return [
    amlModule,
    auditModule,
    monitoringModule,
    regulatoryModule(),
    screeningModule(platform, downloadList),
  ];
}
