import type { DemoArea } from '../area.js';

export const conversionsDemo: DemoArea = {};
