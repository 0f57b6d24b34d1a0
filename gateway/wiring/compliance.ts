import { dueDiligenceModule } from '../modules/compliance/due-diligence/index.js';
import { monitoringModule } from '../modules/compliance/monitoring/index.js';
import { onboardingModule } from '../modules/compliance/onboarding/index.js';
import { screeningModule, type Downloader } from '../modules/compliance/screening/index.js';
import type { Module, Platform } from '../platform/module.js';

export interface ComplianceAdapters {
  readonly downloadList?: Downloader;
}

export function complianceModules(platform: Platform, { downloadList }: ComplianceAdapters): Module[] {
  return [dueDiligenceModule, monitoringModule, onboardingModule, screeningModule(platform, downloadList)];
}
