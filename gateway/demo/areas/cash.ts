import type { DemoArea } from '../area.js';

export const cashDemo: DemoArea = {};
