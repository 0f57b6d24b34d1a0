import { amlModule } from '../modules/compliance/due-diligence/index.js';
import { auditModule } from '../modules/parties/audit/index.js';
import { monitoringModule } from '../modules/compliance/monitoring/index.js';
import { regulatoryModule } from '../modules/compliance/regulatory/index.js';
import { screeningModule, type Downloader } from '../modules/compliance/screening/index.js';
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
