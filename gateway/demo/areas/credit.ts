import type { DemoArea } from '../area.js';

export const creditDemo: DemoArea = {};
