import type { DemoArea } from '../area.js';

export const complianceDemo: DemoArea = {};
