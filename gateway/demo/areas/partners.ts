import type { DemoArea } from '../area.js';

export const partnersDemo: DemoArea = {};
