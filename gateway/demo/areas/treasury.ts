import type { DemoArea } from '../area.js';

export const treasuryDemo: DemoArea = {};
