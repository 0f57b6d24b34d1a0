import type { DemoArea } from '../area.js';

export const reconciliationDemo: DemoArea = {};
