import type { DemoArea } from '../area.js';

export const reportingDemo: DemoArea = {};
